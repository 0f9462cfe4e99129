import pytest

from tests.screen import Screen
from tests.storage.imports.test_pages import BOOK_2014, EXPECTED, MARKDOWN
from tests.tables import people


@pytest.mark.parametrize("opening", ["a", " ", " add⏎", "i"])
@pytest.mark.parametrize("text", [BOOK_2014, MARKDOWN], ids=["text", "markdown"])
def test_a_pasted_stat_block_is_shown_before_it_joins(new_table, opening, text):
    screen = Screen(new_table(rules="d20")).press(opening).paste(text)
    screen.shows("Add Marsh Warden, read like this").shows("52 HP, AC 15").shows("2 × gaff")
    assert not people(screen.table)
    assert people(screen.press("⏎").table)["Marsh Warden"]["weapons"] == EXPECTED["weapons"]
    assert len(screen.router.modes) == 1
    assert not people(screen.press("u").table)


def test_what_was_not_read_is_shown_and_escape_adds_nobody(new_table):
    text = BOOK_2014.replace("+5 to hit", "your bonus to hit")
    screen = Screen(new_table(rules="d20")).press("a").paste(text)
    screen.shows("Not read +Gaff and Multiattack")
    assert not people(screen.press("⎋⎋").table)


def test_under_other_rules_it_gives_a_name_and_hp(new_table):
    screen = Screen(new_table()).press("a").paste(BOOK_2014).press("⏎")
    assert people(screen.table)["Marsh Warden"]["hp"] == 52


def test_a_long_row_is_wrapped_so_that_a_recharge_shows(new_table):
    Screen(new_table(rules="d20")).press("a").paste(BOOK_2014).shows("recharge 5")
