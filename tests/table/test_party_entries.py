import pytest

from tests.tables import people, play, refusal
from tracker.storage import library_store
from tracker.table.entries import to_entry


def test_a_hidden_member_is_still_hidden_in_the_next_fight(new_table):
    new_table("add Spy 5 pc hidden", "add Ann 5 pc", "party save Crew")
    found = people(new_table("party load Crew"))
    assert (found["Spy"]["hidden"], found["Ann"]["hidden"]) == (True, False)


def test_a_creature_kept_while_it_hides_does_not_come_back_hidden(new_table):
    table = new_table("add Lurker 5 hidden", "library save Lurker", "remove Lurker")
    assert not people(play(table, "add Lurker"))["Lurker"]["hidden"]


@pytest.mark.parametrize("hidden", [True, False])
def test_a_lasting_status_goes_through_a_party_file_as_secret_as_it_was(new_table, hidden):
    first = new_table("add Ann 5 pc", "status Ann prone")
    play(first, "status Ann dead hidden=on" if hidden else "status Ann dead")
    entry = to_entry(first.fight().named("Ann"))
    library_store.parties().put({"Crew": {"name": "Crew", "combatants": [entry]}})
    [ann] = new_table("party load Crew").state.combatants.values()
    assert [(one.name, one.hidden) for one in ann.statuses] == [("dead", hidden)]


def test_a_misspelt_hidden_is_refused_and_reveals_nothing(new_table, file):
    path = file("a.toml", '[[combatants]]\nname = "Ann"\nstatuses = [{name="dead", hiden=true}]')
    assert "did you mean hidden" in refusal(new_table(), f"import {path}")
