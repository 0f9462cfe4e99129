"""The tactics and the forecast pursue goals and follow orders."""

import pytest

import tracker as api
from tests.missions.ships import TWO_ROOMS
from tests.tables import play, recorded
from tracker.model.facts import Outcome
from tracker.table.views.snapshot import snapshot

HERO = "add Kara pc hp=30 combat=4 science=4 athletics=4 held=blaster at=8,2"
TOUGH = "add Guard hp=900 armour=30 at=10,4", "orders Guard guard Dock"
WITH_SQUARES = ["battlestations", "momentum", "d20"]
EVERY_RULESET = [*WITH_SQUARES, "freeform", "battle-moves", "gladiator"]


def played(table, turns=80):
    """Let the tracker play everyone until a side wins, and return the state."""
    for _ in range(turns):
        if snapshot(table.fight())["winner"]:
            break
        play(table, "auto")
    return snapshot(table.fight())


def actions_of(table, name):
    return [fact.verb for fact in recorded(table, Outcome) if fact.who and fact.who.name == name]


@pytest.mark.parametrize(
    ("lines", "verb"),
    [
        (["goal party wreck Engine"], "sabotage-module"),
        (["goal party hack Engine"], "password-hack"),
        (["feature item codes 1,1", "goal party bring codes Dock"], "pick-up"),
        (
            ["add Ilse hp=0 max_hp=5 side=crew at=1,1", "goal party bring Ilse Dock"],
            "carry-the-fallen",
        ),
        (["erase 5,2", "feature airlock Lock 5,2", "goal party reach Engine"], "enter-by-force"),
    ],
)
def test_a_hero_does_the_job_rather_than_fight_a_guard_who_cannot_be_beaten(new_table, lines, verb):
    table = new_table(*TWO_ROOMS, HERO, *TOUGH, *lines, "start", rules="battlestations")
    assert played(table)["winner"] == "party"
    assert verb in actions_of(table, "Kara")


def test_a_prisoner_waits_to_be_fetched_and_walks_out_without_a_blow(new_table):
    prisoner = "add Ilse side=crew held=sword at=0,0", "orders Ilse bystander"
    goal = "goal party bring Ilse Dock"
    table = new_table(*TWO_ROOMS, HERO, *TOUGH, *prisoner, goal, "start", rules="battlestations")
    assert played(table)["winner"] == "party"
    assert set(actions_of(table, "Ilse")) <= {"move", "run"}


def test_an_optional_goal_is_done_before_the_goal_that_ends_the_mission(new_table):
    goals = "goal party reach 10,0", "goal party wreck Engine optional"
    table = new_table(*TWO_ROOMS, HERO, *goals, "start", rules="battlestations")
    assert [goal["state"] for goal in played(table)["goals"]] == ["done", "done"]


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_a_side_reaches_its_place_in_every_ruleset(new_table, rules):
    where = ("place Kara 1,1", "place Orc 3,1") if rules in WITH_SQUARES else ()
    place = "20,1" if where else "Gate"
    table = new_table("add Kara pc hp=30", "add Orc hp=1", *where, rules=rules)
    play(table, f"goal! party reach {place}", "start", "hp Orc =0")
    assert played(table)["winner"] == "party"


@pytest.mark.parametrize("rules", EVERY_RULESET)
@pytest.mark.parametrize("orders", ["bystander", "flee Gate"])
def test_bystanders_and_the_fleeing_never_attack(new_table, rules, orders):
    table = new_table("add Kara pc hp=30", "add Cook hp=30", rules=rules)
    play(table, "set Cook damage=1d6" if rules == "freeform" else "note -")
    play(table, f"orders! Cook {orders}", "add Orc hp=30 tactics=manual", "start")
    for _ in range(12):
        play(table, "auto" if table.fight().active.name == "Cook" else "next")
    struck = [fact for fact in recorded(table, Outcome) if fact.target]
    assert not struck


def test_nobody_goes_for_a_bystander_or_a_marker(new_table):
    people = (
        "add Orc 9 init=9 damage=1d6",
        "add Cook 1 side=party",
        "add Lair marker=on side=party init=1",
    )
    table = new_table(
        *people, "add Kara 90 pc", "orders Cook bystander", "set party init=1", "start"
    )
    assert table.submit("suggest").report["plan"] == ["attack Kara"]


@pytest.mark.parametrize(
    "line", ["goal foes defeat Bo", "orders Orc protect Imp"], ids=["quarry", "threat"]
)
def test_a_goal_or_a_ward_decides_whom_to_attack(new_table, line):
    heroes = "add Al 9 pc init=2 at=1,0", "add Bo 14 pc init=1 at=0,1"
    foes = "add Orc 9 init=20 at=0,0", "add Imp 3 init=0 at=0,2"
    weapons = [f"weapon {name} club +4 1d6" for name in ("Al", "Bo", "Orc")]
    table = new_table(*heroes, *foes, *weapons, "set Al speed=0", "start", rules="d20")
    assert "attack Al" in table.submit("suggest").report["plan"][0]
    assert "attack Bo" in " ".join(play(table, line).submit("suggest").report["plan"])


@pytest.mark.parametrize("rules", WITH_SQUARES)
def test_a_guard_goes_to_the_post_and_is_not_lured_from_it(new_table, rules):
    people = "add Kara pc hp=30 at=0,0", "add Orc hp=30 at=6,0"
    table = new_table(*people, "orders Orc guard 9,0..10,1", "start", rules=rules)
    for _ in range(10):
        play(table, "auto" if table.fight().active.name == "Orc" else "next")
    assert table.fight().named("Orc").at.x in (9, 10)


def test_the_foes_turns_stop_for_a_marker(new_table):
    table = new_table("add Orc 9 init=20", "add Lair init=15 marker=on", "add Kara 9 pc init=1")
    assert play(table, "start", "auto npcs").fight().active.name == "Lair"


def test_a_forecast_gives_each_goals_chance(new_table):
    goals = "goal party wreck Engine", "goal party manual Parley optional"
    table = new_table(*TWO_ROOMS, HERO, *TOUGH, *goals, "start", rules="battlestations")
    forecast = api.simulate(table.file.path, fights=20, seed=1, jobs=1)
    assert [(goal["name"], goal["done"]) for goal in forecast["goals"]] == [
        ("Wreck the Engine", forecast["wins"]["party"]),
        ("Parley", 0),
    ]
    assert forecast["wins"]["party"] > 0.8
    assert "Parley" in " ".join(forecast["warnings"])
