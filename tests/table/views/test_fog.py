"""Fog of war: what is seen, what is remembered, and that nothing else gets out."""

import pytest

from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.table.views.test_player_view import all_that_players_get
from tests.tables import play
from tracker.table.loading import read_save
from tracker.table.views.player_json import players_json


@pytest.fixture
def ship(new_table):
    return new_table(
        *(
            "room Hold 1,1..5,5",
            "room Vault 7,1..11,5",
            "feature door Hatch 6,3",
            "feature item idol 9,1",
        ),
        *("add Kara pc at=5,3", "add Lurker 9 at=9,3", "scene fog=on", "start"),
        rules="battlestations",
    )


def known(table):
    seen = players_json(table.fight(), table.history)
    return {one["name"] for one in [*seen["combatants"], *seen["features"]]}


def is_where_they_belong(who):
    is_in_the_vault = bool(who.at and 61 <= min(who.at) <= max(who.at) <= 63)
    if who.at and not is_in_the_vault and 60 <= min(who.at) <= max(who.at) <= 64:
        return False  # They stand in its wall.
    return is_in_the_vault == who.name.startswith("SECRET") and not (
        is_in_the_vault and (who.pc or who.side == "party")
    )


def test_a_room_is_remembered_and_a_foe_is_not(ship):
    assert known(ship) == {"Kara", "Hold", "Hatch"}
    assert known(play(ship, "open! Hatch", "place Kara 6,3")) >= {"Lurker", "Vault", "idol"}
    assert known(play(ship, "place Kara 5,3", "close! Hatch")) == {
        "Kara",
        "Hold",
        "Hatch",
        "Vault",
        "idol",
    }
    assert "Lurker comes into view" in all_that_players_get(ship)


def test_what_changes_out_of_sight_stays_as_it_was_last_seen(ship):
    before = players_json(play(ship, "place Kara 9,2", "place Kara 1,1").fight(), ship.history)
    play(
        ship,
        "hand Lurker idol",
        "erase 12,3",
        "feature item coin 8,2",
        "grenade 11,5",
        "damage Lurker 1",
    )
    assert players_json(ship.fight(), ship.history) == before
    assert "idol" not in known(play(ship, "place Kara 9,2"))


def test_an_unseen_turn_and_an_unseen_blast_leave_no_trace(ship):
    play(ship, "grenade 9,3", "next")
    assert players_json(ship.fight(), ship.history)["active"] == "Kara"
    shown = all_that_players_get(play(ship, "next", "end"))
    assert ("Lurker" in shown, "goes off" in shown) == (False, False)


def test_the_unconscious_see_nothing(ship):
    assert "Lurker" in known(play(ship, "place Kara 9,2"))
    assert "Lurker" not in known(play(ship, "set Kara hp=0"))


def test_undo_takes_a_sighting_back_and_a_save_keeps_one(ship):
    before = ship.state
    play(ship, "place Kara 9,2")
    assert read_save(ship.file.path)[0].state == ship.state != before
    assert play(ship, "undo").state == before


def test_from_outside_the_hull_only_the_hull_is_seen(new_table):
    table = new_table(
        "map load Frigate",
        "add Kara pc at=-3,9",
        "add Pirate at=3,9",
        "scene fog=on",
        rules="battlestations",
    )
    assert known(table) == {"Kara", "Cargo lock"}


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_nothing_of_a_sealed_room_gets_out_in_any_random_fight(tmp_path, rules):
    with example_table(tmp_path, rules, 2) as table:
        play(
            table,
            "add Scout 900 pc at=2,2",
            "scene fog=on",
            "room SECRET-Vault 61,61..63,63",
            "feature item SECRET-idol 62,62",
        )
        play(table, "add SECRET-Lurker 77777 x2 side=secret-side at=61,61 init=15")
        gremlin, walls = Gremlin(table, 2), table.state.walls
        for turn in range(120):
            gremlin.play()
            is_sealed = walls <= table.state.walls and all(
                map(is_where_they_belong, table.fight().everyone)
            )
            is_sealed &= any(it.name == "SECRET-idol" for it in table.state.features.values())
            if not is_sealed or not table.state.scene.get("fog"):
                play(table, "undo")
            if turn % 10 == 0:
                shown = all_that_players_get(table)
                assert not [
                    word
                    for word in ("SECRET", "secret", "777", "[62, ", "[60, 62")
                    if word in shown
                ], shown


def test_a_feature_that_is_partly_seen_is_shown_only_in_part(new_table):
    table = new_table("add Kara pc at=0,0", "wall 2,-9..2,9", "feature module Hall 0,0..5,0")
    [hall] = players_json(play(table, "scene fog=on").fight(), table.history)["features"]
    assert hall["at"] == [[0, 0], [1, 0], [2, 0]]


def test_what_an_unseen_foe_carries_is_not_seen_even_on_a_square_in_view(new_table):
    table = new_table(
        *("add Spy hidden at=1,0", "feature heavy-weapon Mortar 1,0", "start"),
        *("carry-the-fallen Mortar", "add Kara pc at=0,0", "scene fog=on"),
        rules="battlestations",
    )
    assert "Mortar" not in all_that_players_get(table)
    assert "Mortar" in all_that_players_get(play(table, "reveal Spy"))


def test_a_foe_who_hacks_an_unexplored_module_does_not_give_away_its_name(new_table):
    table = new_table(
        *("room Vault 21,1..23,3", "add Spy at=1,0 init=9", "add Kara pc at=0,0 init=1"),
        *("scene fog=on", "start", "next", "password-hack! Vault roll=12"),
        rules="battlestations",
    )
    assert "Spy fails to hack the unseen module" in all_that_players_get(table)
    assert "Vault" not in all_that_players_get(table)
