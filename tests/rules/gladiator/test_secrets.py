"""A guard is a secret, and nobody runs away for ever."""

from itertools import product

import pytest

from tests.screen import Screen
from tests.story import Story
from tests.tables import people
from tracker.engine.state.command import Command
from tracker.rules.gladiator.values import MOMENTUM
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.candidates import Decision

CAST = ("add Vala pc init=9", "add Rook pc init=5 side=foes", "range Vala Rook melee")
# All that a GM might do before a strike, with the keys that close it again.
LOOKS = (
    "",
    "⇥",
    "⎋j⏎",
    "⎋e",
    "⎋f",
    "⏎",
    "⎋⎋ ↑",
    "⎋l",
    "⎋R",
    "⎋y",
    " odds ls Rook high⏎",
    "⎋u",
    "U",
)


def screens_with(new_table, first, second):
    screen = Screen(new_table("house preset=recommended", *CAST, rules="gladiator")).press("n")
    seen = [screen.press(keys).text for keys in (first, "⏎", second, "⏎", " guard⏎", first, *LOOKS)]
    return seen, [who["values"]["guards"] for who in people(screen.table).values()]


def test_the_screen_is_the_same_whatever_the_players_guard(new_table):
    usual, guards = screens_with(new_table, "h", "l")
    assert guards == [["high", "high"], ["low"]]
    for keys in (("m", "h"), ("r", "r")):
        assert screens_with(new_table, *keys)[0] == usual


@pytest.mark.parametrize("line", ["ls Rook high", "feint Rook high", "sunder Rook", "tackle Rook"])
def test_asking_for_the_dice_gives_no_guard_away(new_table, line):
    def asking(zone):
        table = new_table(*CAST, "start", "scene dice=ask", rules="gladiator")
        screen = Screen(table).press(f" Rook: guard⏎{zone} {line}⏎")
        return screen.shows("d20").text, screen.press("⎋").text

    assert asking("h") == asking("l")


def test_setting_guards_shows_neither_the_old_nor_the_new():
    story = Story("gladiator", *CAST, "set Rook guards=low", "set Rook guards=mid flow=2")
    assert story.log == "Rook: flow 0 → 2, guards set in secret"


def test_a_strike_reveals_a_guard_and_the_gm_may_ask_to_see(new_table):
    screen = Screen(new_table(*CAST, rules="gladiator")).press("n⏎lm⏎")
    screen.press(" show-guards⏎").shows("Rook: low then mid")
    screen.press(" ls Rook high⏎").shows("Rook's low guard is used up")


@pytest.mark.parametrize(("way", "is_contested"), [("withdraw", True), ("advance", False)])
def test_an_npc_contests_a_withdrawal_unasked(way, is_contested):
    lines = ("house preset=recommended", "add Vala pc init=9", "add Brute init=1")
    story = Story("gladiator", *lines, "range Vala Brute melee", "start", f"maneuver Brute {way}")
    assert ("contest" in story.log) == is_contested


def test_the_one_being_withdrawn_from_decides_when_the_tracker_plays():
    story = Story(
        "gladiator", "add Brute init=9", "add Imp init=1", "range Imp Brute melee", "start"
    )
    fight, away = story.fight, Command("maneuver", {"target": "c2", "choice": "withdraw"})
    AutoPlayer(fight, lambda turn: None if turn.actor[MOMENTUM] < 4 else Decision(away)).act()
    assert fight.named("Imp")[MOMENTUM] == 3


@pytest.mark.parametrize(("seed", "initiative"), list(product(range(3), (1, 20))))
def test_running_away_for_ever_does_not_work(new_table, seed, initiative):
    lines = (f"add Vala pc init={initiative}", "add Brute init=9", *["roll d6"] * seed, "start")
    table = new_table("house preset=recommended", *lines, rules="gladiator")
    for _ in range(40):
        table.submit("auto npcs")
        for line in [*["maneuver Brute withdraw"] * 4, "next"]:
            table.submit(line)
    assert table.fight().named("Vala").down


def test_a_taunted_fighter_is_told_on_the_screen(new_table):
    table = new_table(*CAST, "start", "taunt Rook vs=1", "next round", rules="gladiator")
    screen = Screen(table).press("n").shows("Rook is taunted, and must spend")
    assert "passes with 4 momentum left" in screen.press("n⏎⏎").lines()[-2]
