"""The manual is current, and its examples work."""

import re
import sys
import types

import pytest

from scripts import manual
from tests.screen import Screen
from tests.tables import ROOT, people, play, refusal
from tracker import rules
from tracker.table import importing

PAGES = [ROOT / "README.md", *manual.pages()]


def example(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_fresh_and_its_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert manual.fresh(text) == text, "run python -m scripts.manual"
    for path, _, heading in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", text)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert (
            not heading or f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
        )


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r".*bin/pytest.*", (ROOT / "README.md").read_text("utf-8"))
    assert command in (ROOT / ".ci/run").read_text()


def test_the_example_ruleset_plays(monkeypatch, new_table):
    module = types.ModuleType("brawl")
    module.__file__ = "brawl.py"
    monkeypatch.setitem(sys.modules, "brawl", module)
    monkeypatch.setitem(rules.REGISTRY, "brawl", "brawl")
    exec(example("writing-a-ruleset.md", "python"), vars(module))
    table = new_table("add Ann init=2", "add Bob init=1", "start", rules="brawl+battle-moves")
    Screen(table).shows("Nerve").press("f").shows(r"Haymaker +42%")
    play(table, "haymaker Bob roll=8", "next", "haymaker Ann roll=9", "next round", "next")
    assert (people(table)["Bob"]["hp"], people(table)["Ann"]["hp"]) == (4, 6)
    assert "no nerve" in refusal(table, "haymaker Ann")


def test_the_example_encounter_and_spreadsheet_open(file):
    brig = importing.begin_from(file("brig.toml", example("preparation.md", "toml")), seed=1)
    assert [one.at for one in brig.combatants.values()] == [(1, 1), (4, 1), (4, 2)]
    sheet = importing.begin_from(file("sheet.csv", example("importing.md", "csv")), seed=1)
    assert len(sheet.combatants) == 5


def test_the_python_example_runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    exec(example("commands.md", "python"), {})
    assert (tmp_path / "ford.toml").exists()
