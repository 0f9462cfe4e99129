"""Plain puzzles of play: blasts, teamwork, scarce things, caution, fog and stalling."""

import pytest
from attrs import evolve

from scripts import matches
from scripts.rivals import RIVALS
from tests.story import Story
from tracker.engine.advice import Advisor
from tracker.engine.mechanics import terrain
from tracker.missions.victory import winner
from tracker.model.facts import Outcome
from tracker.tactics.auto_command import play_npcs, play_one_turn
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.plan import suggest
from tracker.tactics.playout import Tally, play_out
from tracker.tactics.policy import choose_quickly

WALL = "wall 3,-9..3,0 3,2..3,9"  # with a gap at 3,1
GUN = "combat=2 held=blaster"


def ship(*lines, seed=1):
    return Story("battlestations", "house preset=recommended", *lines, seed=seed)


def plan(story):
    return list(suggest(story.state, story.rules).lines)


def played(story):
    """Play the turn, and return the fight and the verbs of its actions."""
    fight = story.fight
    play_one_turn(fight)
    outcomes = (fact for fact in fight.recorder.facts if isinstance(fact, Outcome))
    return fight, [outcome.verb for outcome in outcomes if outcome.is_action]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("square", ["8,1", "7,0", "8,0"])
def test_a_blast_is_left_and_not_peeked_back_into(square, seed):
    people = f"add K pc hp=30 at=0,0 {GUN}", f"add G hp=5 at=8,0 {GUN}"
    fight, _ = played(ship(*people, "start", "next", f"grenade {square}", seed=seed))
    assert fight.named("G").hp == 5


BUNCH = [f"add P{n} pc hp=5 at={at} {GUN}" for n, at in enumerate(["0,0", "0,1", "1,0"])]
BOMBER = "add G hp=9 combat=2 at=8,0 held=blaster,grenade"


def test_a_grenade_is_thrown_at_those_who_cannot_get_away():
    assert plan(ship(*BUNCH, BOMBER, "start", "next side"))[0].startswith("throw-grenade")


@pytest.mark.parametrize(
    "reason",
    [
        ["add H hp=3 at=1,1 held=sword"],
        ["add Cook hp=3 side=crew at=1,1", "orders Cook bystander"],
        ["feature module Engine 0,0..1,1", "goal party wreck Engine"],
    ],
    ids=["friend", "bystander", "engine"],
)
def test_no_grenade_is_thrown_at_what_must_be_spared(reason):
    lines = plan(ship(*BUNCH, BOMBER, *reason, "start", "next side"))
    assert lines
    assert not any(line.startswith("throw-grenade") for line in lines)


def test_a_grenade_is_kept_from_those_who_would_walk_away():
    foes = [line.replace(" pc ", " ") for line in BUNCH]
    assert plan(ship(BOMBER + " side=party", *foes, "start"))[0].startswith("attack")


def test_a_breath_does_not_catch_a_friend():
    wyrm = "add Wyrm 50 init=9 at=0,0", "weapon Wyrm bite +4 1d4"
    breath = "weapon Wyrm breath damage=4d6 save=dex dc=15 area=cone range=15"
    heroes = "add A 20 pc init=1 at=1,0", "add B 20 pc init=1 at=2,1", "set Wyrm speed=0"
    story = Story("d20", *wyrm, breath, *heroes, "start")
    assert plan(story) == ["attack A,B"]
    story.do("add Imp 5 init=1 at=2,0")
    assert "Imp" not in " ".join(plan(story))
    assert "A,B" not in " ".join(plan(story))


def test_the_friends_of_a_doomed_hero_are_saved_by_a_dive_at_the_last():
    heroes = [line.replace("hp=5", "hp=2") for line in BUNCH]
    story = ship(*heroes, "add G hp=9 at=20,0", "start", "next side", "grenade 0,0")
    fight, verbs = played(story)
    assert "dive-on-grenade" in verbs
    assert sum(who.down for who in fight.everyone) == 1


def test_friends_spread_out_before_an_enemy_with_a_grenade():
    heroes = f"add A pc hp=7 at=0,0 {GUN}", f"add B pc hp=7 at=0,1 {GUN}"
    fight, _ = played(ship(*heroes, BOMBER.replace("hp=9", "hp=40"), "start"))
    at = fight.named("A").at
    assert abs(at.x) + abs(at.y - 1) > 2


def test_of_two_alike_the_more_dangerous_is_attacked():
    for first, second in (("1d4", "3d6"), ("3d6", "1d4")):
        foes = f"add A 20 pc init=2 damage={first}", f"add B 20 pc init=1 damage={second}"
        story = Story("freeform", "add G 30 init=9 damage=1d8", *foes, "start")
        assert plan(story) == ["attack A" if first == "3d6" else "attack B"]


def played_as_in_a_forecast(story):
    player = AutoPlayer(story.fight, choose_quickly)
    player.play_turn()
    return [played.command for played in player.played]


def test_a_forecast_too_attacks_the_more_dangerous():
    for first, second in (("1d4", "3d6"), ("3d6", "1d4")):
        foes = f"add A 20 pc init=2 damage={first}", f"add B 20 pc init=1 damage={second}"
        story = Story("freeform", "add G 30 init=9 damage=1d8", *foes, "start")
        dangerous = story.fight.named("A" if first == "3d6" else "B")
        assert played_as_in_a_forecast(story)[0].args["target"] == dangerous.id


@pytest.mark.parametrize("friends", [0, 2])
def test_a_forecast_too_throws_no_grenade_at_friends(friends):
    among = [f"add H{n} hp=3 at={at} held=sword" for n, at in enumerate(["1,1", "0,-1"][:friends])]
    story = ship(*BUNCH, BOMBER, *among, "start", "next side")
    verbs = [command.verb for command in played_as_in_a_forecast(story)]
    assert ("throw-grenade" in verbs) == (not friends)


def test_the_cautious_take_cover_where_the_others_take_a_shot():
    def lines(style):
        own = f"add G side=party hp=7 at=0,4 {GUN} tactics={style}"
        return plan(ship(own, WALL, f"add K side=foes hp=9 at=12,1 {GUN}", "start"))

    assert "attack K" in lines("best")
    assert "attack K" not in lines("cautious")


def test_nobody_peeks_when_no_enemy_could_hit_them():
    story = ship(f"add G side=party at=0,0 {GUN}", "add K side=foes hp=30 at=30,0", "start")
    assert plan(story) == ["attack K"]


def test_a_gunner_does_not_walk_up_to_the_enemy():
    story = ship(f"add G side=party at=-9,5 {GUN}", WALL, "add K side=foes hp=90 at=8,1", "start")
    story.do("set K tactics=hold")
    fight = story.fight
    for _ in range(12):
        fight.begin_next_command()
        play_one_turn(fight)
    assert fight.named("K").hp < 90
    assert fight.named("G").at.x < 6


def test_someone_under_fire_with_only_a_blade_does_not_dawdle():
    people = "add G init=9 at=0,0 held=axe", "add K pc init=1 at=20,0 held=bow"
    assert plan(Story("momentum", "house preset=recommended", *people, "start")) == ["move 6,0"]


DOOM = (
    "add Mage 40 side=party init=20 at=0,0",
    "weapon Mage dagger +6 1d4+2 piercing",
    "weapon Mage doom bonus=9 damage=10d6+40 type=force range=60 uses=1",
)


@pytest.mark.parametrize(
    ("foes", "is_used"),
    [
        (["add Rat 1 ac=10 init=1 at=1,0"], False),
        (["add Rat 1 ac=10 init=1 at=1,0", "add Ogre 200 init=1 at=40,0"], False),
        (["add Rat 1 ac=10 init=1 at=1,0", "add Ogre 90 init=1 damage=2d8 at=5,0"], True),
    ],
)
def test_a_once_a_day_blast_is_kept_for_what_is_worth_it(foes, is_used):
    assert ("doom" in " ".join(plan(Story("d20", *DOOM, *foes, "start")))) == is_used


@pytest.mark.parametrize("rules", ["battlestations", "d20", "momentum", "freeform"])
def test_someone_in_a_wall_still_has_a_turn(rules):
    people = "add G 20 side=party init=9 at=3,0", "add K 20 side=foes init=1 at=0,0"
    fight, _ = played(Story(rules, *people, "wall 3,0", "start"))
    assert fight.active.name == "K"


ROOMS = ("room West 1,1..5,5", "room East 7,1..11,5", "feature door Hatch 6,3", "scene fog=on")


def test_under_fog_the_plan_does_not_depend_on_where_the_unseen_are():
    def lines(square):
        people = f"add K pc hp=9 at={square} {GUN}", f"add G hp=9 at=9,3 {GUN}"
        return tuple(plan(ship(*ROOMS, *people, "start", "next")))

    assert len({lines(square) for square in ("5,3", "1,1", "5,5")}) == 1


def test_a_foe_goes_after_someone_who_was_seen_to_go():
    people = "add K pc hp=30 at=7,3", f"add G hp=9 at=11,3 {GUN}"
    story = ship(*ROOMS, *people, "start", "move 5,5", "next")
    assert not terrain.in_sight(story.fight, *(who.at for who in story.fight.everyone))
    assert played(story)[0].named("G").at.x <= 7


@pytest.mark.parametrize("square", ["1,1", "5,5", "1,5"])
def test_nobody_can_hide_in_the_fog_for_ever(square):
    people = f"add K side=party hp=3 at={square} tactics=hold", f"add G hp=9 at=11,5 {GUN}"
    fight = ship(*ROOMS, *people, "start").fight
    play_npcs(fight, lambda: None)
    assert winner(fight) == "foes"


def test_a_foes_overwatch_is_no_part_of_the_heroes_plan():
    people = f"add K pc hp=3 at=0,4 {GUN}", f"add G hp=9 at=12,1 {GUN}"
    story = ship(WALL, *people, "start", "next")
    watched = ship(WALL, *people, "start", "next", "overwatch sight attack", "next")
    assert plan(watched) == plan(story.do("next") or story)


@pytest.mark.parametrize("ruling", ["guard_reward=3", "guard_bonus=30", "guard_reward=9"])
def test_guards_however_good_do_not_stall_a_bout(ruling):
    story = Story("gladiator", "house preset=recommended", f"house {ruling}", "add A pc", "add B")
    tally = Tally()
    for seed in range(5):
        play_out(evolve(story.state, seed=seed), story.rules, tally)
    assert tally.wins.total() == 5


@pytest.mark.parametrize("rules", RIVALS)
def test_the_rivals_of_the_benchmark_fight_to_a_finish(rules):
    match = next(iter(matches.ARENAS[rules].values()))
    for script in RIVALS[rules].values():
        tally = matches.play(match, 12, matches.QUICK, matches.Player.of(script))
        assert tally.wins.total() == 12
        assert tally.wins[matches.OURS]


def test_an_advisor_has_a_handful_of_hooks():
    assert len([name for name in vars(Advisor) if not name.startswith("_")]) <= 8
