"""The tracker's own play: suggest, auto, and what it knows."""

import pytest
from attrs import evolve

from scripts import matches
from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.screen import Screen
from tests.story import Story
from tests.tables import people, play, recorded, refusal, said, told
from tracker.engine.state.command import Command
from tracker.engine.state.questions import Question, StepContext
from tracker.engine.step import Done
from tracker.missions.victory import winner
from tracker.model.facts import MoraleChange, Outcome
from tracker.narration.account import account
from tracker.tactics.auto_command import play_one_turn
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.plan import suggest

SURE = "attack=30 damage=3"
FORD = (
    f"add Wolf 9 init=20 {SURE}",
    f"add Rat 9 init=15 {SURE}",
    "add Kara 20 pc init=10",
    "start",
)
WALL = "wall 3,-9..3,0 3,2..3,9"  # with a gap at 3,1


def plan(rules, *lines):
    story = Story(rules, *lines)
    return list(suggest(story.state, story.rules).lines)


def deck(own, *lines, rules="battlestations"):
    """The plan of G, who goes first."""
    return plan(rules, f"add G side=party hp=8 at=0,0 {own}", *lines, "start")


def test_a_suggestion_says_what_and_why_and_changes_nothing(new_table):
    table = new_table(*FORD)
    before, done = table.state, table.submit("suggest")
    assert done.report["plan"] == ["attack Kara"]
    assert "Attack Kara, 100%, about 3 damage. Why: Kara is the only" in done.log[0].text
    assert table.state == before


def test_auto_npcs_is_one_step_that_stops_for_a_player_or_someone_manual(new_table):
    table = new_table(*FORD)
    before = table.state
    assert "Wolf hits Kara. Kara takes 3 damage." in told(table, "auto npcs")
    assert (people(table)["Kara"]["hp"], table.history.last_line) == (14, "auto npcs")
    assert "Kara is up" in said(table, "auto npcs")
    assert play(table, "undo").state == before
    assert play(table, "set Rat tactics=manual", "auto npcs").fight().active.name == "Rat"


def test_auto_plays_only_the_rest_of_a_turn(new_table):
    assert people(new_table(*FORD, "attack Kara", "auto"))["Kara"]["hp"] == 17


def test_before_the_start_there_is_nothing_to_play(new_table):
    table = new_table("add Wolf 9")
    assert all("not started" in refusal(table, line) for line in ("auto", "auto npcs", "suggest"))


def test_a_fight_that_cannot_end_is_stopped(new_table):
    table = new_table("add A 9", "add B 9 side=rivals", "start")
    assert "getting nowhere" in said(table, "auto npcs")


def test_it_picks_the_blow_that_fells_and_spares_the_fallen_and_the_hidden():
    others = (
        "add Down 5 pc init=3",
        "hp Down =0",
        "add Lurker 1 pc hidden init=2",
        "add Weak 3 pc init=1",
    )
    assert plan("freeform", *others, *FORD) == ["attack Weak"]


def test_someone_hidden_waits_until_they_can_attack_and_is_then_revealed(new_table):
    hidden = ("add G side=party hidden held=knife at=0,0", "add K 30 at=20,0", "start")
    table = new_table(*hidden, "auto", rules="battlestations")
    assert (people(table)["G"]["at"], people(table)["G"]["hidden"]) == ([0, 0], True)
    assert not people(play(table, "place K 3,0", "next", "auto"))["G"]["hidden"]


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_a_plan_is_the_same_whatever_the_dice_will_be(rules, tmp_path):
    with example_table(tmp_path, rules, 1) as table:
        for _ in range(4):
            state = table.state
            assert len({suggest(evolve(state, seed=seed), table.rules) for seed in range(3)}) == 1
            play(table, "auto")


def test_a_plan_is_the_same_whatever_zone_is_guarded():
    duel = (
        "house preset=recommended",
        "add A pc init=9",
        "add B init=1",
        "range A B melee",
        "start",
    )
    plans = {tuple(plan("gladiator", *duel, f"B: guard {zone}")) for zone in ("high", "mid", "low")}
    assert len(plans) == 1


@pytest.mark.parametrize(
    ("own", "others", "verbs"),
    [
        ("held=knife", ["add K 30 at=4,0"], ["move", "attack"]),
        ("held=knife", ["add K 30 at=30,0 held=laser"], ["move", "move"]),
        ("slung=blaster athletics=9", ["add K 30 at=20,0"], ["quickdraw", "attack"]),
        ("held=blaster", ["add K 30 at=3,0 held=sword"], ["attack", "move"]),
        ("held=blaster at=1,3", [WALL, "add K 30 at=12,1"], ["move", "attack"]),
        ("held=blaster tactics=hold at=1,4", [WALL, "add K 30 at=12,1"], []),
        (
            "held=laser slung=medkit science=5",
            ["add K 30 at=40,0", "add D side=party at=0,1 combat=4 held=blaster", "hp D =0"],
            ["heal"],
        ),
        (
            "held=sword at=2,1",
            [
                WALL,
                "feature airlock Lock 3,1",
                "wall 3,-9..9,-9 3,9..9,9 9,-9..9,9",
                "add K at=6,1",
            ],
            ["enter-by-force"],
        ),
    ],
)
def test_battlestations_plans(own, others, verbs):
    assert [line.split()[0] for line in deck(own, *others)][: len(verbs) or None] == verbs


def test_a_shooter_breaks_the_line_of_fire_where_that_is_possible(new_table):
    people_ = ("add G side=party held=blaster at=2,1", "add K 90 held=blaster at=30,1")
    table = new_table(*people_, WALL, "start", "auto", rules="battlestations")
    assert "line of sight" in refusal(table, "attack G")


def test_a_grapple_won_is_followed_up_even_by_the_defender(new_table):
    table = new_table(
        "add K pc held=blaster",
        "add G",
        "start",
        "grapple G free=no roll=2 vs=12",
        rules="battlestations",
    )
    actions = [fact for fact in table.submit("auto").facts if isinstance(fact, Outcome)]
    assert actions[0].who.name == "G"
    assert "grapple won" not in str(people(table)["G"]["statuses"])


def test_an_empty_gun_is_reloaded():
    assert deck(
        "held=laser", "add K 30 at=9,0", "status G unloaded", rules="battlestations+battle-moves"
    )[0].split()[0] in ("reload", "hit-the-deck")


def test_a_tables_own_action_takes_part(new_table, file):
    own = file("own.toml", '[actions.smite]\neffects = ["damage {target} 9"]')
    assert new_table(f'rules "{own}"', *FORD).submit("suggest").report["plan"] == ["smite Kara"]


def test_morale_is_checked_and_the_broken_flee(new_table):
    table = new_table(
        "add Imp 1 x2 init=1",
        f"add Kara pc init=9 {SURE}",
        "side foes morale=1 pressure=20",
        "start",
    )
    assert [(one.side, one.after) for one in recorded(play(table, "auto"), MoraleChange)] == [
        ("foes", 0)
    ]
    assert winner(play(table, "auto").fight()) == "party"


def test_in_the_battle_moves_the_enemy_fires_and_the_gms_options_are_chosen(new_table):
    table = new_table(
        "add G", "add Vex pc", "add Oru pc", "status Oru exposed", "start", rules="battle-moves"
    )
    assert "Oru is rattled by concentrated fire from G" in told(table, "auto harm_roll=8")
    assert "off balance" in str(people(table)["Oru"]["statuses"])


DUEL = ("house preset=recommended", "add A init=9", "add B side=party init=1")


def test_the_tempo_is_shifted_to_land_the_last_blow_first(new_table):
    table = new_table(
        *DUEL, "set B init=7", "hp A =2", "range A B melee", "start", rules="gladiator"
    )
    shift = recorded(play(table, "auto"), Outcome)[0]
    assert (shift.who.name, shift.verb, shift.arguments) == ("B", "shift-tempo", "+3")


@pytest.mark.parametrize(
    "name", ["Battlestations, 2 swords", "Momentum, 1 with no skills, gear or map", "Gladiator, 1"]
)
def test_the_best_tactics_beat_the_simple(name):
    assert (
        matches.play(matches.MATCHES[name], 60, matches.QUICK, matches.SIMPLE).wins[matches.OURS]
        >= 39
    )


@pytest.mark.parametrize("style", ["best", "simple", "cautious", "hold"])
@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_every_example_is_played_with_legal_commands_and_no_blow_at_the_fallen(
    rules, style, tmp_path
):
    with example_table(tmp_path, rules, 2) as table:
        play(table, f"set * tactics={style}")
        for _ in range(12):
            down = {who.id for who in table.fight().everyone if who.down}
            if winner(table.fight()):
                break
            done = table.submit("auto")
            assert not [line for line in done.log if line.kind == "override"]
            outcomes = (fact for fact in done.facts if isinstance(fact, Outcome) and fact.is_action)
            aimed = [
                action.verb for action in outcomes if action.target and action.target.id in down
            ]
            assert set(aimed) <= {"heal"}


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_any_state_can_be_played_and_the_plan_begins_legally(rules, tmp_path):
    with example_table(tmp_path, rules, 3) as table:
        gremlin = Gremlin(table, 3)
        for _ in range(12):
            for _ in range(8):
                gremlin.play()
            before, advice = table.state, table.submit("suggest")
            if isinstance(advice, Done) and advice.report["plan"]:
                first = gremlin.play(advice.report["plan"][0], StepContext(True))[1]
                assert isinstance(first, Done), (advice.report["plan"], first)
                play(table, "undo")
            if isinstance(gremlin.play("auto")[1], Done):
                assert play(table, "undo").state == before


def test_a_players_own_dice_and_choices_are_still_asked_for(new_table):
    people_ = (
        "add K pc hp=9 held=laser",
        "add G combat=20 held=blaster tactics=simple",
        "scene dice=players",
    )
    table = new_table(*people_, "start", "overwatch attacks attack", "next", rules="battlestations")
    answers, screen = {}, StepContext(interactive=True)
    for reply in ("yes", "9", "1"):
        question = table.submit("auto", answers, screen)
        assert (isinstance(question, Question), question.who) == (True, "c1")
        answers[question.key] = reply
    screen = Screen(table).press("g⏎9⏎1⏎")
    screen.shows("K would take").press("⏎").shows("▶ K")
    assert ("K", "attack") in [(str(fact.who), fact.verb) for fact in recorded(table, Outcome)]


def test_a_plan_names_its_target():
    story = Story(
        "freeform", "add G init=9 damage=5", "add A 50 pc init=1", "add B 2 pc init=1", "start"
    )
    suggestion = suggest(story.state, story.rules)
    assert (suggestion.lines, suggestion.target) == (("attack B",), story.fight.named("B").id)


def test_a_refused_command_leaves_nothing_behind():
    fight = Story("freeform", *FORD).fight
    before = fight.state
    assert not AutoPlayer(fight).take(Command("attack", {"target": "nobody"}))
    assert (fight.state, fight.recorder.facts) == (before, [])


def test_the_screen_shows_an_npcs_plan_with_its_path_and_g_plays_it(new_table):
    people_ = (
        "add G side=party held=knife at=0,0 combat=2",
        "add K pc side=foes hp=30 luck=0 at=4,0",
    )
    screen = Screen(new_table(*people_, "start", rules="battlestations"))
    screen.shows(r"g  Move to 3,0 and attack K, 72%, about 3 damage").shows("G1 *∘ +∘ +◎ ")
    screen.press("g").shows("G moves up to K").shows("▶ K")
    assert screen.press("u").table.fight().named("G").at == (0, 0)


def test_someone_nearly_dead_is_shot_rather_than_disarmed():
    people_ = ("add G side=party held=laser combat=4", "add K side=foes hp=9 held=blaster combat=6")
    assert plan("battlestations", *people_, "hp K =1", "start")[0].startswith("attack K")


def test_the_account_says_when_a_task_fails_and_leaves_out_a_closing_peek():
    people_ = ("add G side=party slung=blaster hp=5 at=0,0", "add K side=foes held=laser at=9,0")
    fight = Story("battlestations", *people_, "start", seed=2).fight
    play_one_turn(fight)
    facts = fight.recorder.facts
    assert "peek" in [fact.verb for fact in facts if isinstance(fact, Outcome)]
    assert account(facts) == ["G fails to quickdraw the blaster.", "G draws the blaster."]


def test_a_mistyped_answer_is_refused_and_does_not_change_the_plan(new_table):
    people_ = ("add K pc hp=9 init=2 damage=1", "add G 9 x2 init=1", "scene dice=players", "start")
    table, screen = new_table(*people_), StepContext(interactive=True)
    question = table.submit("auto", {}, screen)
    assert "not possible" in table.submit("auto", {question.key: "99"}, screen).reason
