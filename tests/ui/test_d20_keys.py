"""A d20 table by keys: building heroes, players' totals, and spells."""

import pytest

from tests.screen import Screen
from tests.web.seated import Seated
from tracker.table.views.seat_menu import menu
from tracker.table.views.seat_offers import offers_for

TOTALS = "house preset=recommended", "scene dice=players"
DUEL = "add Wren pc class=ranger level=1 init=20", "add Ogre 59 ac=15 init=1", "start"


def test_four_heroes_take_a_few_keys(new_table):
    keys = "ABrann⏎⏎fi⏎5⏎AWren⏎⏎ro⏎5⏎AOdo⏎⏎cl⏎5⏎ATamsin⏎⏎wi⏎5⏎"
    table = new_table(rules="d20")
    Screen(table).press(keys)
    assert [who.hp for who in table.fight().everyone] == [44, 38, 38, 32]


@pytest.mark.parametrize("keys", ["f19⏎11⏎n", "f⏎⏎19⏎11⏎n", "f⏎⏎n14⏎n8⏎n"])
def test_a_players_totals_are_final(new_table, keys):
    table = new_table(*TOTALS, *DUEL, rules="d20")
    Screen(table).press(keys)
    assert (table.fight().named("Ogre").hp, table.fight().active.name) == (48, "Ogre")


@pytest.mark.parametrize(
    ("ac", "total", "is_asked"), [(15, 24, False), (15, 25, True), (15, 6, False), (6, 6, True)]
)
def test_a_natural_is_asked_about_only_where_it_matters(new_table, ac, total, is_asked):
    screen = Screen(new_table(*TOTALS, *DUEL, f"set Ogre ac={ac}", rules="d20")).press(f"f{total}⏎")
    assert ("natural" in screen.text) == is_asked


def test_a_foes_fireball_is_found_by_name_and_starts_well_aimed(new_table):
    heroes = "add Ana 99 pc init=2 at=9,0", "add Bo 99 pc init=1 at=15,0"
    table = new_table('add "Hedge Mage" init=9 at=0,0', *heroes, "start", rules="d20")
    screen = Screen(table).press(" fireb⏎").shows("catches Ana, Bo").press("⏎")
    screen.shows("Bo (makes|fails) the Dex save")
    assert all(who.hp < 99 for who in table.fight().everyone)


def test_a_seat_casts_and_calls_its_total(new_table):
    orcs = "add Orc 30 init=2 at=9,0", "add Orc 30 init=1 at=10,0"
    wizard = "add Tamsin pc class=wizard level=5 init=20 at=0,0"
    seated = Seated(new_table(*TOTALS, wizard, *orcs, "start", rules="d20"))
    seated.send("Tamsin", "cast fire-bolt Orc")
    assert "your total" in seated.question("Tamsin")["dice"]["text"]
    seated.send("Tamsin", "22")
    seated.send("Tamsin", "9")
    assert seated.table.fight().named("Orc").hp == 21
    assert any(line.startswith("cast fireball") for line in seated.lines("Tamsin"))


def test_a_seat_is_told_what_each_spell_does(new_table):
    table = new_table("add Tamsin pc class=wizard level=1 init=20", *DUEL[1:], rules="d20")
    actions = menu(offers_for(table.fight(), table.history, table.fight().active.id))
    [cast] = (action for action in actions if action["name"] == "Cast")
    spells = {way["picks"][0]["label"]: way["picks"][0]["detail"] for way in cast["ways"]}
    assert spells["fire bolt"] == "cantrip, 1d10 fire"
