"""Saves of release 1.1 that hold rules in notes and weapons as lines. Never regenerate these."""

import shutil

import pytest

from tests.tables import ROOT, people, play, players_log
from tracker.table.table import Table
from tracker.table.views.markdown import markdown
from tracker.table.views.recap import recap

FOLDER = ROOT / "tests/fixtures/migration"


@pytest.fixture
def opened(tmp_path):
    tables = []

    def open_(rules):
        tables.append(Table.open(tmp_path / shutil.copy(FOLDER / f"{rules}.toml", tmp_path)))
        return tables[-1]

    yield open_
    for table in tables:
        table.close()


def status(table, who, name):
    [found] = [one for one in table.fight().named(who).record.statuses if one.name == name]
    return found


@pytest.mark.parametrize("rules", ["d20", "battlestations"])
def test_the_recap_and_the_log_are_as_that_release_exported_them(opened, rules):
    table = opened(rules)
    exported = markdown(recap(table.fight(), table.history))
    assert exported == (FOLDER / f"{rules}.md").read_text("utf-8")


@pytest.mark.parametrize("rules", ["d20", "battlestations"])
def test_it_undoes_to_the_start_and_back_even_once_it_is_of_format_3(opened, rules):
    table = play(opened(rules), "note Saved again")
    latest, commands = table.state, table.history.position
    table.close()
    with Table.open(table.file.path) as again:
        assert again.state == latest
        assert play(again, "rewind 0").state.combatants == {}
        assert play(again, f"redo {commands}").state == latest


def test_a_tie_and_an_ending_save_become_fields_and_the_gms_words_stay_a_note(opened):
    table = opened("d20")
    fear = status(table, "Wyrm", "frightened")
    assert (fear.concentration, fear.save, fear.dc) == (True, "wis", 14)
    assert fear.note == "of the light, and more"
    assert status(table, "Wyrm", "spent").about == "breath"
    play(table, "clear Ann concentrating")
    assert [one["name"] for one in people(table)["Wyrm"]["statuses"]] == ["grappled", "spent"]


def test_weapons_are_typed_in_the_save_and_still_lines_in_the_json(opened):
    table = play(opened("d20"), "note Saved again")
    assert people(table)["Wyrm"]["weapons"][1] == "bite bonus=-1 damage=1d6+2 type=piercing"
    assert table.fight().named("Wyrm").record.values["weapons"][0].recharge == 5


def test_an_old_triggers_text_is_text_and_its_people_are_people(opened):
    assert opened("d20").submit("when").report["triggers"] == [
        "round 9: add Cultist {c3} {{ 5",
        "down Wyrm: damage {who},Spy 1",
    ]


def test_the_players_keep_their_old_log_without_its_secrets(opened):
    log = " ".join(players_log(opened("d20")))
    assert "Wyrm uses Attack on Ann." in log
    assert "Ann takes 3 damage" in log
    assert not [word for word in ("Spy", "curse", "rolls 3 ") if word in log]


def test_overwatch_a_preparation_an_assist_and_a_job_all_go_on(opened):
    table = opened("battlestations")
    watch, job = status(table, "Kara", "overwatch"), status(table, "Bo", "working")
    assert (watch.action, watch.about) == ("attack", "an enemy comes adjacent")
    assert (job.action, job.about) == ("pack", "laser")
    assert status(table, "Dax", "prepared").action == "attack"
    assert status(table, "Kara", "assisted").about == "combat"
    assert people(play(table, "next side", "next", "Bo: pack laser"))["Bo"]["pack"] == ["laser"]
