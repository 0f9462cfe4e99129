"""Saves written by a release must open in every later one. Never regenerate these fixtures."""

import json
import shutil

import pytest

from tests.tables import ROOT, people, play
from tracker import rules
from tracker.table.table import Table
from tracker.table.views.snapshot import snapshot

FIXTURES = sorted((ROOT / "tests/fixtures").glob("format*/*.toml"))


def brief(table):
    return {
        name: [one["hp"], one["at"], one["held"], [status["name"] for status in one["statuses"]]]
        for name, one in people(table).items()
    }


def test_every_ruleset_has_one():
    assert {path.stem for path in FIXTURES} >= rules.REGISTRY.keys()


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_whole_with_its_undo_and_redo(fixture, tmp_path):
    expected = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    with Table.open(tmp_path / shutil.copy(fixture, tmp_path)) as table:
        assert brief(table) == expected["now"]
        assert brief(play(table, *["undo"] * expected["commands"])) == expected["first"]
        assert brief(play(table, *["redo"] * expected["commands"])) == expected["now"]
        play(table, "redo", "next")


@pytest.mark.parametrize("fixture", sorted((ROOT / "tests/fixtures/format2").glob("*.toml")))
def test_its_triggers_and_clocks_are_there_and_each_branch_leads_where_it_did(fixture, tmp_path):
    expected = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    with Table.open(tmp_path / shutil.copy(fixture, tmp_path)) as table:
        assert table.submit("when").report["triggers"] == expected["triggers"]
        assert snapshot(table.fight())["clocks"] == expected["clocks"]
    for number, end in enumerate(expected["branches"], 1):
        with Table.open(tmp_path / shutil.copy(fixture, tmp_path / f"{number}.toml")) as table:
            assert brief(play(table, f"branches {number}")) == end
