"""A wrong key is an error, to mypy and at run time."""

import re
import subprocess
import sys

import pytest

from tests.story import Story
from tests.tables import ROOT
from tracker.engine.preconditions import bind
from tracker.engine.state.command import Command
from tracker.engine.state.keys import Memo
from tracker.rules.battlestations import house
from tracker.rules.battlestations.values import LUCK
from tracker.rules.gladiator.strikes import SECOND_ZONE


@pytest.fixture
def arena():
    return Story("gladiator", "add Ash init=2", "add Bo init=1", "range Ash Bo melee", "start")


def test_a_key_that_these_rules_do_not_declare_is_an_error(arena):
    fight = arena.fight
    with pytest.raises(KeyError):
        fight.active[LUCK]
    with pytest.raises(KeyError):
        fight.active[LUCK] = 1
    with pytest.raises(KeyError):
        fight[house.DIAGONALS]
    with pytest.raises(KeyError):
        bind(fight, Command("sunder"))[SECOND_ZONE]


def test_split_strike_names_both_zones(arena):
    arena.refuses("split-strike Bo high low", "The zones high and low are not neighbouring")


def test_a_memo_at_its_default_is_not_saved_and_one_of_the_wrong_type_is_not_believed(arena):
    who, memo = arena.fight.active, Memo("tally", 0)
    who[memo] += 2
    assert who.record.marks["tally"] == 2
    who[memo] -= 2
    assert "tally" not in who.record.marks
    who.change(marks={"tally": "many"})
    assert who[memo] == 0


MISTAKES = [
    'who["luck"]',
    'who.has("peeking")',
    'call["with"]',
    "who[house.DIAGONALS]",
    "who.fight[values.LUCK]",
    "who[values.LUCK].upper()",
    "who[values.PROFESSION].upper()",
    "call[space.RANGE] + 1",
    "who[memos.ORATIONS]",
]


def test_mypy_refuses_strings_keys_of_another_scope_and_a_forgotten_none(file, tmp_path):
    head = [
        "from tracker.engine.actions.call import ActionCall",
        "from tracker.engine.state.fighter import Fighter",
        "from tracker.rules.battlestations import house, memos, space, values",
        "def rule(who: Fighter, call: ActionCall) -> None:",
        "    who[values.LUCK] + 1",
    ]
    path = file("rule.py", "\n".join([*head, *(f"    {line}" for line in MISTAKES)]))
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--cache-dir",
        tmp_path,
        "--follow-imports=silent",
        path,
    ]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    faulted = {int(number) for number in re.findall(r"rule\.py:(\d+): error", said)}
    assert faulted == set(range(len(head) + 1, len(head) + len(MISTAKES) + 1)), said
