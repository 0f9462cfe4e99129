"""`when`: setting triggers, their firing, and their going along with a creature."""

import pytest

from tests.gremlin import EVERY_RULESET
from tests.story import Story
from tests.table.views.test_player_view import all_that_players_get
from tests.tables import people, play, refusal, said
from tracker.model.facts import Fall, PassStart, TurnStart
from tracker.table import importing
from tracker.table.table import Table

CAST = ("add Ash 20 pc init=20", "add Bo 20 init=15", "add Cy 20 init=10")


def fight(*lines):
    return Story("freeform", *CAST, "start", *lines)


def hit_points(story):
    return [story[name].hp for name in story.order]


def listed(story):
    return story.do("when").last.report["triggers"]


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_reinforcements_act_in_the_round_of_their_coming_in_every_ruleset(rules):
    story = Story(rules, "add Ash 20 pc", "add Bo 20", "when round 2 do add Wolf 11 init=99")
    story.do("start", "next round")
    assert "» round 2: add Wolf 11 init=99" in story.log
    assert story.active == story.order[0]
    assert story.do("next round").order.count("Wolf") == len(story.order) - 2 == 1


@pytest.mark.parametrize(
    ("moment", "lines", "times"),
    [
        ("round 3", ["next round"] * 3, 1),
        ("every round", ["next round"] * 3, 3),
        ("turn Bo", ["next", "turn Cy", "turn Bo", "next round", "next round"], 2),
        ("turn foes", ["next", "next"], 2),
        ("turn Bo", ["damage Bo 20", "next round"], 0),
        ("down Bo", ["damage Bo 20", "hp Bo +5", "damage Bo 5"], 1),
        ("down Bo,Cy", ["damage foes 20"], 1),
        ("down Bo", ["status Bo dead"], 1),
        ("down Bo", ["damage Cy 20", "damage Bo 19"], 0),
        ("down Rat*", ["add Rat 2 x2", "damage r2 2"], 1),
        ("half Bo", ["damage Bo 9"], 0),
        ("half Bo", ["damage Bo 9", "damage Bo 1", "damage Bo 1"], 1),
        ("half Bo", ["status Bo burning damage=10", "next"], 1),
        ("enters Old Vault", ["place Bo Old Vault"], 0),
        ("enters old vault", ["place Ash Old Vault", "place Ash Hall", "place Ash Old Vault"], 1),
        ("enters Hold", ["place Ash 1,1"], 1),
        ("enters Hold", ["place Ash 3,3"], 0),
        ("clock Tide", ["next round"], 0),
        ("clock Tide", ["next round"] * 3, 1),
        ("clock Tide", ["clock Tide -5"], 1),
    ],
)
def test_each_moment(moment, lines, times):
    story = fight("clock Tide 2", "feature module Hold 0,0..2,2", "counter Ash fired 0")
    assert story.do(f"when {moment} do counter Ash fired +1", *lines)["Ash"].fired == times


def test_a_room_is_entered_by_walking_through_it_and_not_by_moving_within_it():
    story = Story("battlestations", "add Al 9 pc at=0,0", "add Bea 9 pc at=2,1", "start")
    story.do("feature module Hold 2,0..2,3", "when enters Hold do hp {who} -4", "Bea: move 2,3")
    assert hit_points(story.do("Al: move 4,0")) == [5, 9]


def test_a_side_or_pattern_is_whoever_is_in_it_by_then_and_a_list_stays_a_list():
    story = Story("freeform", "add Big Rat 9 x3", "when round 1 do damage party 5")
    assert "Nobody is in party yet" in story.log
    story.do("when round 1 do damage Big Rat* 1", "when round 1 do damage b1,b2,b3 2")
    story.do("add Al 9 pc", "add Big Rat 9", "remove Big Rat 1", "start")
    assert [story[name].hp for name in ("Al", "Big Rat 2", "Big Rat 4")] == [4, 6, 8]


@pytest.mark.parametrize("name", ["Orc 1", 'The "Do"', "do", "a:b,c", "{c1}", "party*"])
def test_a_trigger_follows_people_through_any_new_name(name):
    story = fight(
        "when down Cy do status Bo marked until=end:Bo", "when down Cy do note {who} fell"
    )
    quoted = '"{}"'.format(name.replace('"', '""'))
    story.do(f"rename Bo {quoted}", "add Bo 5", "damage Cy 20")
    assert (story[name].statuses, story["Bo"].statuses) == ({"marked": None}, {})
    assert story.log.endswith("» down Cy: Cy fell")


def test_the_recalled_line_sets_the_same_trigger():
    story = fight('when half b,c do set b,party notes="a b" ac=3')
    assert story.line == 'when half Bo,Cy do set Bo,party notes="a b" ac=3'
    assert fight(story.line).state == story.state


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("when dwn Bo do note x", "will not do for moment"),
        ("when down Nobody do note x", "Nobody is called"),
        ("when down Bo reveal Cy", 'Put "do"'),
        ("when every round reveal Cy", 'Put "do"'),
        ("when down Bo do", "needs its do"),
        ("when round 1 do note x", "already begun"),
        ("when round x do note x", "whole number"),
        ("when clock Tide do note x", "No clock"),
        ("when round 2 do damage Nobody 5", "Nobody is called"),
        ("when round 2 do damage Bo", "needs its amount"),
        ("when round 2 do damage Bo -5", "never heals"),
        ("when round 2 do set Bo hpp=3", "did you mean hp"),
        ("when round 2 do add Wolf 5 ac=high", "whole number"),
        ("when round 2 do turn foes", "one person"),
        ("when round 2 do attack Bo", "Say who"),
        ("when round 2 do damage {who} 5", "nobody sets off"),
        ("when round 2 do house", "only reports"),
        ("when round 2 do " * 4 + "note x", "At most 3"),
        ("when remove 1", "No trigger"),
        *(
            (f"when round 2 do {one}", "files or history")
            for one in ("undo", "import a.csv", "export")
        ),
    ],
)
def test_it_is_checked_when_it_is_set(line, reason):
    fight().refuses(line, reason)


def test_what_might_work_by_then_is_set_with_a_warning_and_a_refusal_changes_nothing():
    story = fight(
        "counter Cy ammo 0/3", "counter Bo ammo 3/3", "when round 2 do counter Bo,Cy ammo -1"
    )
    assert "it would be refused: Cy has only 0" in story.log
    story.do("next round")
    assert "The trigger was refused: Cy has only 0" in story.log
    assert (story["Bo"].ammo, story.active, listed(story)) == (3, "Ash", [])


def test_they_are_listed_and_removed_and_go_with_whom_they_wait_for():
    story = fight(
        "when round 2 do reveal Bo", "when down Cy do note Hm", "when every round do roll d6"
    )
    assert listed(story.do("when remove 1")) == ["down Cy: note Hm", "every round: roll d6"]
    assert listed(story.do("remove Cy")) == ["every round: roll d6"]


def test_triggers_set_off_and_set_others():
    story = fight("when down Bo do clock Fuse 1", "when clock Fuse do damage Cy 20")
    story.do("when down Cy do when every round do hp Ash -1", "damage Bo 20", *["next"] * 3)
    assert hit_points(story) == [19, 0, 0]


def test_a_rule_action_is_by_whoever_is_named_or_has_the_turn():
    story = fight(
        "when turn Bo do attack Ash roll=19 dmg=3", "when down Cy do Bo: attack! Ash roll=19 dmg=1"
    )
    assert story.do("next", "next", "damage Cy 20")["Ash"].hp == 16
    assert "attack! overrides" in story.do("when round 2 do Bo: attack Ash").log


def test_a_turn_passes_on_if_its_trigger_puts_them_out_or_removes_them():
    assert fight("when turn Bo do damage Bo 20", "next").active == "Cy"
    assert fight("when turn Bo do remove Bo", "next").active == "Cy"


def test_dice_typed_for_the_cause_are_not_the_triggers_too_and_the_line_repeats_both():
    story = fight("when down Bo do damage Cy 1d1+1", "set Bo hp=1", "damage Bo 1d1 dmg==7")
    assert story["Cy"].hp == 18
    lines = ("when round 2 do damage Cy 2d6", "status Ash burning damage=1d6")
    story = fight(*lines, "next round")
    again = Story("freeform", *CAST, "start", *lines, story.line, seed=9)
    assert hit_points(again) == hit_points(story)


@pytest.mark.parametrize(
    "lines",
    [
        ["when turn party,foes do next", "next"],
        ["when every round do next round"] * 9 + ["next round"],
        ["when turn Bo do turn Cy", "when turn party,foes do next side", "next"],
    ],
)
def test_a_loop_ends_with_a_message_and_a_sound_fight(new_table, lines):
    table = new_table(*CAST, "start", *lines[:-1])
    before = table.state
    assert "keep setting each other off" in said(table, lines[-1])
    assert table.fight().active is not None
    assert play(table, "undo").state == before


def test_it_is_one_undo_with_its_cause_and_a_secret_until_it_shows(new_table):
    with new_table(*CAST, "add Witch 9 hidden", "start", "when down Bo do reveal Witch") as table:
        play(table, "when down Bo do note SECRET", "when round 9 do add Dragon 99")
        before = table.state
        assert "Witch" not in all_that_players_get(table)
    with Table.open(table.file.path) as table:
        shown = all_that_players_get(play(table, "damage Bo 20"))
        assert ["Witch" in shown, "SECRET" in shown, "Dragon" in shown] == [True, False, False]
        assert play(table, "undo").state == before


def test_a_creature_to_be_added_is_taken_from_the_library_when_the_trigger_is_set(new_table):
    table = new_table("add Imp 7 ac=13", "library save Imp", "remove Imp", *CAST)
    play(table, "when round 1 do add Imp x2", "library remove Imp", "start")
    assert (people(table)["Imp 2"]["hp"], people(table)["Imp 2"]["ac"]) == (7, 13)


TROLL = (
    "status Troll regenerating heal=5",
    "status Troll prone",
    "counter Troll roars 1/3 refill=round",
    "when half Troll do status Troll enraged",
    "when down Troll do add Hand x2",
    "when down Troll do damage Ash 1",
)


@pytest.mark.parametrize(
    ("keep", "bring", "roars"),
    [
        ("library save Troll", "add Troll", 3),
        ("library save Troll", "import {names}", 3),
        ("party save Crew", "party load Crew", 1),
    ],
)
def test_the_library_and_a_party_carry_what_is_a_creatures_own(new_table, file, keep, bring, roars):
    new_table(
        "add Hand 4", "library save Hand", "add Ash 9", "add Troll 40 side=party", *TROLL, keep
    )
    table = new_table(bring.format(names=file("names.csv", "name\nTroll")))
    assert [people(table)["Troll"][key] for key in ("roars", "maxima")] == [roars, {"roars": 3}]
    troll = people(play(table, "damage Troll 20", "start"))["Troll"]
    assert [one["name"] for one in troll["statuses"]] == ["regenerating", "enraged"]
    assert (troll["hp"], troll["roars"]) == (25, 3)
    assert people(play(table, "damage Troll 99"))["Hand 2"]["hp"] == 4


PREPARED = """
setup = ["clock Tide 1", "when clock Tide do add Marsh Troll", "start"]
[[combatants]]
name = "Imp"
count = 2
hp = 8
counters = { darts = "2/2 refill=turn" }
statuses = [{ name = "burning", damage = 1 }]
triggers = ["half {who} do remove {who}"]
"""


def test_a_prepared_encounter_has_all_of_it(file, tmp_path, new_table):
    path = file("imps.toml", PREPARED)
    with Table.create(tmp_path / "a.toml", importing.begin_from(path, 1)) as table:
        cast = people(play(table, "next round", "damage i1 3"))
        assert (set(cast), cast["Imp 2"]["maxima"]) == ({"Imp 2", "Marsh Troll"}, {"darts": 2})
        assert cast["Marsh Troll"]["hp"] > 0
    imp = people(new_table(f"library import {path}", "add Imp", "add Al 5", "start", "next"))["Imp"]
    assert (imp["hp"], imp["darts"]) == (7, 2)
    bad = file("bad.toml", PREPARED.replace("damage = 1", 'damage = "x"'))
    assert "combatant 1 (Imp)" in refusal(new_table(), f"import {bad}")
    odd = file("odd.toml", PREPARED.replace("do remove", "do undo"))
    assert "left without the trigger" in said(new_table(), f"import {odd}")


def test_a_tables_own_action_sets_clocks_and_triggers_and_delays(new_table, file):
    ours = """[actions.doom]
effects = ["clock Doom 1", "when clock Doom do damage {target} 6", "delay {target}"]"""
    table = new_table(*CAST, "rename Bo Orc 1", f"rules {file('ours.toml', ours)}", "start")
    cast = people(play(table, "doom Orc 1", "next round"))
    assert (list(cast), cast["Orc 1"]["hp"]) == (["Orc 1", "Ash", "Cy"], 14)


def test_the_screen_is_asked_for_each_part():
    story = fight()
    asked = story.on_screen("when", "down", "Bo,Cy", "add Wolf 11 init=5")
    assert [one.key for one in asked] == ["moment", "about", "do"]
    story.on_screen("when half", "Cy", 'note a "b" c=d')
    assert story.line == 'when half Cy do note "a ""b"" c=d"'
    assert listed(story)[0] == "down Bo,Cy: add Wolf 11 init=5"


def test_a_tables_own_action_may_set_itself_up_again_but_not_take_itself(new_table, file):
    ours = """[actions.nag]
effects = ["hp {target} -1", "when half {target} do {actor}: nag! {target}"]
[actions.delay]
effects = ["delay"]"""
    table = new_table(*CAST, f"rules {file('ours.toml', ours)}", "start", "nag Bo", "damage Bo 9")
    assert people(table)["Bo"]["hp"] == 0
    assert "has taken that verb" in refusal(table, "delay! Cy")


@pytest.mark.parametrize(
    ("consequence", "active", "left"),
    [("next", "Ash", 10), ("clock Doom none", "Ash", 20), ("end", None, 20)],
)
def test_a_fall_as_a_turn_begins_fires_before_the_fight_moves_on(consequence, active, left):
    story = fight("status Cy burning damage=20", "clock Doom 1", "when clock Doom do hp Ash -10")
    story.do(f"when down Cy do {consequence}", "next", "next")
    assert (story.active, story["Ash"].hp) == (active, left)
    first = story.facts(Fall | PassStart)[0]
    assert (type(first), str(first.who)) == (Fall, "Cy")


@pytest.mark.parametrize("line", ["next round", "next side"])
def test_turns_that_are_passed_over_fire_in_their_own_time(line):
    story = Story(
        "freeform", "add A 9 init=9", "add B 9 init=8", "add C 9 init=7", "add D 9 init=6"
    )
    story.do(
        "start", "when turn B do damage C 9", "when turn C do hp A -1", "when turn D do hp A -2"
    )
    story.do("when turn B do delay D", line)
    assert (story.active, story["A"].hp, story.order) == ("A", 7, ["A", "C", "D", "B"])
    *_, new_round, turn = story.last.facts
    assert (new_round, type(turn), turn.who.name) == (PassStart(None, "Round 2"), TurnStart, "A")


def test_ones_own_damage_roll_is_not_taken_for_damage_that_one_takes_first():
    story = fight("set Bo damage=1d6", "when turn Bo do damage Bo 1", "scene dice=ask")
    story.do("when turn Bo do attack Ash roll=20")
    [question] = story.on_screen("next", "4")
    assert (question.key, hit_points(story)) == ("dmg@bo", [16, 19, 20])


@pytest.mark.parametrize("text", ["{c3}", "a {c3} b", "{{c3}}", "{c3},{c2}", "{"])
def test_braces_in_a_triggers_text_are_only_text(text):
    story = fight(f'when round 2 do add "Cultist {text}" 5', f'when round 2 do clock "{text}" 3')
    story.do(f'when round 2 do when round 3 do add "Imp {text}" 5', "remove Cy")
    story.do("next round", "next round")
    assert {f"Cultist {text}", f"Imp {text}"} <= set(story.order)
    assert list(story.json["clocks"]) == [text]


def test_half_is_set_off_by_damage_and_not_by_healing():
    story = fight("hp Bo =2", "when half Bo do add Imp 5", "hp Bo +3")
    assert "Imp" not in story.order
    assert "Imp" in story.do("damage Bo 1").order
