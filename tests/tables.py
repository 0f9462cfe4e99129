"""Helpers for tests that play at a table on disk, or through the installed program."""

import subprocess
import sys
from pathlib import Path

from tracker.engine.step import Done, Refusal
from tracker.narration.account import account
from tracker.table.views.player_json import players_json
from tracker.table.views.snapshot import snapshot

ROOT = Path(__file__).resolve().parents[1]
TRACKER = str(Path(sys.executable).with_name("tracker"))


def play(table, *lines):
    for line in lines:
        outcome = table.submit(line)
        assert isinstance(outcome, Done), f"{line}: {outcome}"
    return table


def said(table, line):
    outcome = table.submit(line)
    assert isinstance(outcome, Done), f"{line}: {outcome}"
    return "\n".join(event.text for event in outcome.log)


def told(table, line):
    """Play the line, and return its account."""
    outcome = table.submit(line)
    assert isinstance(outcome, Done), f"{line}: {outcome}"
    return " ".join(account(outcome.facts))


def recorded(table, kind):
    """Return every fact of that kind in the table's history."""
    entries = table.history.oldest_first()
    return [fact for entry in entries for fact in entry.happened if isinstance(fact, kind)]


def players_log(table):
    return players_json(table.fight(), table.history)["log"]


def refusal(table, line):
    before, outcome = table.state, table.submit(line)
    assert isinstance(outcome, Refusal), f"{line} was accepted"
    assert "fault in tracker" not in outcome.reason
    assert table.state == before
    return outcome.reason


def people(table):
    """Each combatant's JSON by name, in turn order, with their values mixed in."""
    return {one["name"]: one["values"] | one for one in snapshot(table.fight())["combatants"]}


def tracker(*words, stdin="", **how):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    done = subprocess.run(
        [TRACKER, *map(str, words)], input=data, capture_output=True, timeout=60, **how
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    assert "fault in tracker" not in done.stderr
    return done
