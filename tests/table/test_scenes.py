"""Going on to the next scene, and writing a scene out so that it opens again."""

import pytest

from tests.missions.ships import GUARD, KARA, TWO_ROOMS
from tests.tables import people, play, refusal, said
from tracker.table import importing, saves
from tracker.table.table import Table
from tracker.table.views.player_json import players_json
from tracker.table.views.recap import recap
from tracker.table.views.snapshot import snapshot

BRIDGE = """
name = "The Bridge"
rules = "battlestations"
setup = ["goal party defeat Captain", "orders Captain guard 5,1"]
[map]
rows = '''
#######
#@@..C#
#######
'''
[map.legend]
"@" = { kind = "start" }
C = "Captain"
[[combatants]]
name = "Captain"
"""


@pytest.fixture
def boarding(new_table):
    party = KARA, "add Dax pc at=1,1"
    return lambda *lines: new_table(*TWO_ROOMS, *party, GUARD, *lines, rules="battlestations")


@pytest.fixture
def reopened(tmp_path):
    """Exports the table's encounter, and begins a fight from what was written."""
    tables = []

    def reopen(table, words=""):
        said(table, f"export encounter {words}")
        [written] = tmp_path.glob("*-encounter.toml")
        tables.append(saves.begin(tmp_path, importing.begin_from(written, 1)))
        return tables[-1]

    yield reopen
    for table in tables:
        table.close()


def test_the_party_goes_on_as_it_is_and_everything_else_is_cleared(boarding, file):
    table = boarding("goal party wreck Engine", "clock Jump 3", "when round 4 do add Marine")
    play(table, "when half Kara do note Ouch", "start", "damage Kara 1", "status Dax cursed")
    before, hp = table.state, people(table)["Kara"]["hp"]
    play(table, f"next-scene {file('bridge.toml', BRIDGE)}")
    state, cast = snapshot(table.fight()), people(table)
    assert (state["name"], state["round"], state["clocks"]) == ("The Bridge", 0, {})
    assert {name: who["at"] for name, who in cast.items()} == {
        "Kara": [1, 1],
        "Dax": [2, 1],
        "Captain": [5, 1],
    }
    assert (cast["Kara"]["hp"], cast["Dax"]["statuses"][0]["name"]) == (hp, "cursed")
    assert [goal["name"] for goal in state["goals"]] == ["Defeat Captain"]
    assert [trigger.when for trigger in table.state.triggers.values()] == ["half"]
    assert play(table, "undo").state == before


def test_a_files_player_characters_only_mark_squares_for_the_real_ones(boarding, file):
    entries = (
        f'[[combatants]]\nname = "{name}"\npc = true\nhp = 99\nat = "{at}"\n'
        for name, at in (("Dax", "4,1"), ("Zed", "3,1"))
    )
    table = boarding()
    log = said(table, f"next-scene {file('bridge.toml', BRIDGE + ''.join(entries))}")
    assert "not in the party: Zed" in log
    assert (people(table)["Dax"]["at"], "Zed" in people(table)) == ([4, 1], False)
    assert people(table)["Dax"]["hp"] != 99


def test_the_fallen_who_are_carried_stay_carried(boarding, file):
    table = boarding("start", "hp Dax =0", "place Dax 1,2", "carry-the-fallen Dax")
    play(table, f"next-scene {file('bridge.toml', BRIDGE)}", "start", "move 3,1")
    assert people(table)["Dax"]["at"] == [3, 1]


def test_next_is_found_beside_its_file_and_outlasts_a_restart(file, tmp_path):
    file("mission/bridge.toml", BRIDGE)
    opening = (
        'rules = "battlestations"\nnext = "bridge.toml"\n[[combatants]]\nname = "Kara"\npc = true'
    )
    table = saves.begin(tmp_path, importing.begin_from(file("mission/dock.toml", opening), 1))
    table.close()
    table = Table.open(table.file.path)
    assert list(people(play(table, "next-scene"))) == ["Kara", "Captain"]
    table.close()


@pytest.mark.parametrize("verb", ["next-scene", "link-scene"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BRIDGE.replace('"battlestations"', '"d20"'), "for the d20 rules"),
        (BRIDGE.replace("defeat Captain", "reach Moon"), 'No place is called "Moon"'),
        ("name = ", "bridge.toml"),
    ],
    ids=["other rules", "a bad goal", "not TOML"],
)
def test_a_scene_that_will_not_open_changes_nothing(boarding, file, verb, text, reason):
    assert reason in refusal(boarding("start"), f"{verb} {file('bridge.toml', text)}")


def test_one_recap_tells_of_both_scenes_and_keeps_the_gms_secrets(boarding, file):
    table = boarding("goal party wreck Engine", "goal party manual Quux hidden optional", "start")
    play(table, "damage Guard 3", "goal done 1", f"next-scene {file('bridge.toml', BRIDGE)}")
    play(table, "start", "hp Captain =0", "end")
    told = recap(table.fight(), table.history)
    assert [result.heading for result in told.results] == [
        "Scene 1, Test: won by the party",
        "Scene 2, The Bridge: won by the party",
    ]
    assert {tally.name: tally.taken for tally in told.tallies}["Guard"] == 3
    assert "Quux" in str(told.results)
    assert "Quux" not in str(players_json(table.fight(), table.history))


def test_goals_orders_markers_and_phases_are_written_out(boarding, reopened):
    table = boarding(
        *("goal party wreck Engine name=Boom", "goal foes protect Guard optional hidden"),
        *("goal! party defeat Marine*", "orders Guard guard Dock", "add Alarm marker=on"),
        *("clock Jump 4 phases", "when phase 2 do add Marine", "when won Boom do clock Jump none"),
    )
    second = reopened(table)
    assert said(second, "goal") == said(table, "goal")
    assert said(second, "when") == said(table, "when")
    assert (people(second)["Guard"]["orders"], people(second)["Alarm"]["marker"]) == (
        "guard Dock",
        True,
    )
    assert second.state.clocks["Jump"].in_phases


def test_without_the_party_a_start_is_left_where_it_stood(boarding, reopened):
    second = reopened(boarding("orders Guard protect Kara"), "without-party")
    assert list(people(second)) == ["Guard"]
    [start] = [part for part in snapshot(second.fight())["features"] if part["kind"] == "start"]
    assert sorted(start["at"]) == [[1, 1], [2, 2]]


@pytest.mark.parametrize(
    "lines",
    [
        ("clock Jump 3", "when clock Jump do note Gone", "clock Jump none"),
        ("clock Jump 3", "when round 2 do clock Jump -1", "clock Jump none"),
        ("goal party reach Dock", "when won 1 do note Out", "erase 6,0..10,4"),
        ("when enters Dock do note In", "erase 6,0..10,4"),
        ("add Cook", "goal party protect Cook", "remove Cook"),
    ],
)
def test_what_is_written_opens_again_after_a_subject_is_removed(boarding, reopened, lines):
    assert "Guard" in people(reopened(boarding(*lines)))
