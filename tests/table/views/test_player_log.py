"""The players' log tells the account, less the secrets."""

import pytest

from tests.story import Story
from tests.table.views.test_player_view import all_that_players_get
from tests.tables import play, players_log

CAST = ("add Odo 40 pc init=9", "add Wyrm 60 init=15", "weapon Wyrm tail +7 1d8", "start")
FOGGY = ("scene fog=on", "add Kara 10 pc at=0,0 init=1", "wall 3,-4..3,4")


def test_they_are_told_which_attack_it_was_and_not_the_foes_dice():
    story = Story("d20", *CAST, "attack Odo roll=15 dmg=3")
    assert story.players_log == "Wyrm hits Odo with the tail. Odo takes 3 damage."


def test_they_are_told_what_their_roll_was_for():
    story = Story("d20", *CAST, "saving-throw Odo dex 27 roll=15")
    assert story.players_log == "Odo rolls 15 for Dex save Odo fails the Dex save."


def test_a_roll_under_fire_is_told_as_the_enemys_fire():
    story = Story("battle-moves", "add Vex pc", "start", "under-fire Vex incidental harm_roll=11")
    assert "comes through incidental fire" in story.players_log
    assert "hit" not in story.players_log


def test_they_are_told_of_luck_spent_but_not_of_a_foes_numbers():
    story = Story("battlestations", "add Kara pc", "add Orc 9 luck=3", "start")
    assert "Kara spends 1 Luck" in story.do("attack Orc roll=3 luck=1").players_log
    assert "Luck" not in story.do("next", "attack Kara roll=3 luck@Orc=1").players_log


def test_an_attack_by_someone_hidden_is_told_without_who_or_what_with():
    story = Story("d20", *CAST, "hide Wyrm", "attack Odo roll=15 dmg=3")
    assert story.players_log == "Someone unseen hits Odo. Odo takes 3 damage."


@pytest.mark.parametrize("fog", ["on", "off"])
def test_an_attack_out_of_hiding_is_told_under_their_name(new_table, fog):
    cast = ("add Kara 30 pc at=0,0 init=1", "add Spy 9 hidden at=1,0 init=9 attack=30 damage=2")
    table = new_table(f"scene fog={fog}", *cast, "start", "auto")
    assert players_log(table)[-1] == "Spy hits Kara. Kara takes 2 damage."


def test_all_that_a_hidden_status_causes_stays_hidden():
    story = Story("d20", *CAST, "status Odo concentrating")
    assert not story.do("status Odo curse hidden=on damage=2d4").players_log
    assert not story.do("status Odo charmed hidden=on tied=Wyrm").players_log
    assert not story.do("next tick=7 concentration=1").players_log
    assert (story["Odo"].hp, "concentrating" in story["Odo"].statuses) == (33, False)
    assert "concentration" not in story.do("damage Wyrm 5").players_log


def test_a_fall_is_seen_whatever_caused_it():
    story = Story("d20", *CAST, "status Odo curse hidden=on damage=40", "next death=10")
    assert "Odo is down." in story.players_log
    assert "40" not in story.players_log


def test_someone_hidden_in_a_blast_is_left_out_of_it():
    cast = ("add Kara pc hp=30 at=0,0", "add Spy 30 hidden at=1,0")
    story = Story("battlestations", *cast, "start", "grenade 0,0", "next", "next dmg=4")
    assert story.players_log.startswith("The grenade goes off. Kara takes 3 damage. Round")


def test_the_past_is_told_under_the_names_that_they_knew(new_table):
    table = new_table(*FOGGY, "add Stranger 7 at=1,0", "start", "damage Stranger 1")
    play(table, "place Stranger 6,0", "rename Stranger Duke", "end")
    assert "Duke" not in all_that_players_get(table)
    play(table, "start", "place Duke 1,0", "damage Duke 1")
    assert [line for line in players_log(table) if "hurt" in line] == [
        "Stranger is hurt.",
        "Duke is hurt.",
    ]


def test_a_name_that_was_changed_before_the_fight_is_never_told(new_table):
    table = new_table("add Kara 9 pc", "add Vampire 9", 'rename Vampire "Old Man"', "start")
    assert "Vampire" not in all_that_players_get(table)


def test_a_move_out_of_sight_does_not_say_where_it_went(new_table):
    table = new_table(
        *FOGGY, "room Vault 4,-2..7,2", "erase 3,2", "add Orc 9 at=2,2 init=9", "start", rules="d20"
    )
    assert players_log(play(table, "move 5,-1"))[-1] == "Orc goes out of sight."


def test_a_door_is_told_only_if_they_see_it(new_table):
    table = new_table(*FOGGY, "feature door Near 1,1", "feature door Far 6,0", "start")
    assert players_log(play(table, "open Near", "open Far"))[-1] == "The Near opens."


def test_the_effects_of_a_tables_own_action_are_not_on_a_heros_sheet(new_table, file):
    rules = file("own.toml", '[actions.hex]\neffects = ["status {target} doomed hidden=on"]\n')
    table = new_table(f'rules "{rules}"', "add Kara 9 pc init=9", "add Orc 9 init=1", "start")
    shown = all_that_players_get(play(table, "hex Orc"))
    assert ("Kara uses Hex on Orc" in shown, "doomed" in shown) == (True, False)


def test_what_someone_hidden_does_to_the_field_in_plain_sight_is_told():
    cast = ("add Kara pc at=0,0", "add Spy hidden at=4,0 held=grenade", "feature door Hatch 3,0")
    story = Story("battlestations", *cast, "start", "next")
    assert story.do("move 3,0").players_log == "The Hatch opens."
    assert story.do("throw-grenade 0,1 roll=12").players_log == "A live grenade lands."


def test_someone_who_is_carried_off_is_not_said_to_move():
    cast = ("add Kara pc at=0,0", "add Dax pc at=0,1", "add Spy hidden at=1,1", "add Orc at=9,0")
    story = Story("battlestations", *cast, "start", "hp Dax =0", "next side")
    assert not story.do("Spy: carry-the-fallen Dax", "move 3,3").players_log
