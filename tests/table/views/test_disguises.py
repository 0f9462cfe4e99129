"""Aliases, blindness and invisibility, as the players find them."""

import pytest

from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.table.views.test_player_view import all_that_players_get
from tests.tables import play, players_log
from tracker.table.views.player_json import players_json


def people(table):
    return {who["name"]: who for who in players_json(table.fight(), table.history)["combatants"]}


@pytest.fixture
def table(new_table):
    return new_table("add Orsa 20 pc init=10 at=0,0", "add Lurk 20 init=5 at=3,0", rules="d20")


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_no_true_name_gets_past_an_alias_in_a_random_fight(tmp_path, rules):
    with example_table(tmp_path, rules, 2) as table:
        for who in table.fight().everyone:
            if not who.pc:
                play(table, f'set "{who.name}" alias=Shape', f'rename "{who.name}" Harrow{who.id}')
        gremlin = Gremlin(table, 2)
        for turn in range(200):
            gremlin.play()
            if turn % 10 == 0:
                assert "Harrow" not in all_that_players_get(table, screen=False)


def test_those_who_share_an_alias_are_told_apart_and_can_be_unmasked(table):
    play(table, "add Duke 9 init=1", 'set Lurk,Duke alias="Hooded man"', "start", "damage Duke 1")
    assert list(people(table)) == ["Orsa", "Hooded man", "Hooded man 2"]
    assert players_log(table)[-1] == "Hooded man 2 is hurt."
    assert "Duke" in people(play(table, 'set Duke alias=""'))


def test_an_alias_holds_in_goals_and_after_they_have_left(table):
    play(table, "goal party defeat Lurk", "start", "damage Lurk 20", "set Lurk alias=Shape")
    assert "Goal done: Defeat Shape." in " ".join(players_log(table))
    assert "Lurk" not in all_that_players_get(play(table, "remove Lurk", "end"), screen=False)


def test_a_counter_called_alias_is_still_a_counter(table):
    assert "Lurk" in people(play(table, "counter Lurk alias 3"))


def test_the_blinded_sight_nobody_until_they_see_again(table):
    play(table, "status Orsa blinded", "scene fog=on", "start")
    assert list(people(table)) == ["Orsa"]
    assert list(people(play(table, "clear Orsa blinded"))) == ["Orsa", "Lurk"]


@pytest.mark.parametrize("fog", ["on", "off"])
def test_the_invisible_are_listed_and_leave_no_track(table, fog):
    play(
        table, f"scene fog={fog}", "start", "status Lurk invisible", "move 1,0", "next", "move 2,0"
    )
    assert people(table)["Lurk"]["at"] is None
    assert not [line for line in players_log(table) if "Lurk" in line and " mov" in line]
    assert people(play(table, "clear Lurk invisible"))["Lurk"]["at"] == [2, 0]


def test_someone_invisible_is_never_sighted_under_fog(table):
    play(table, "status Lurk invisible", "scene fog=on", "start")
    assert list(people(table)) == ["Orsa"]


@pytest.mark.parametrize("way", ["fled", "yielded"])
def test_whoever_gives_up_is_not_down(table, way):
    play(table, "scene foe_health=none", "start", f"status Lurk {way}", "end")
    assert people(table)["Lurk"]["health"] == way
    assert players_json(table.fight(), table.history)["recap"]["fell"] == []
