import json

from tests.tables import people, play, refusal, said


def test_a_saved_creature_comes_back_unhurt_under_its_common_name(new_table):
    first = new_table(
        "item pike damage=1d10",
        "add Guard 11 x2 ac=16 held=pike",
        "counter g1 bolts 5",
        "damage g1 4",
    )
    play(first, "library save Guard")
    second = new_table("add guard x2", "add Guard 3 ac=9")
    guard, _, weak = people(second).values()
    assert [guard[key] for key in ("name", "hp", "ac", "held", "bolts")] == [
        "Guard 1",
        11,
        16,
        ["pike"],
        5,
    ]
    assert (weak["hp"], weak["ac"], second.state.items["pike"]) == (3, 9, {"damage": "1d10"})


def test_the_library_imports_thousands_and_keeps_hit_dice(new_table, file):
    blocks = [{"Name": f"Beast no.{number}", "HP": {"Value": "9d100"}} for number in range(3000)]
    table = new_table()
    assert "3000 creatures" in said(table, f"library import {file('a.json', json.dumps(blocks))}")
    assert len({one["hp"] for one in people(play(table, "add Beast no.2999 x5")).values()}) > 1


def test_a_hand_written_creature_is_checked_when_it_is_used(new_table, file):
    file("data/library/freeform/Ghoul.toml", "hp = 9\nattak = 2")
    file("data/library/freeform/Wisp.toml", "hp = ")
    table = new_table()
    assert "did you mean attack" in said(table, "add ghoul")
    assert "Wisp.toml is not valid TOML" in refusal(table, "add Wisp")


def test_every_shipped_creature_can_be_added(new_table):
    for rules in ("freeform", "battlestations", "battle-moves", "momentum", "gladiator"):
        table = new_table(rules=rules)
        names = table.library.names()
        assert len(names) >= 4
        assert not any("Left out" in said(table, f"add {name}") for name in names)
        assert all(one["hp"] for one in people(table).values())


def test_a_party_carries_hp_gear_and_luck_and_makes_no_twins(new_table):
    first = new_table(
        'add Kara pc hp=8 at=1,1 hold=2 held="blaster (broken)" slung=knife',
        "add Grunt",
        rules="battlestations",
    )
    play(first, "start", "damage Kara 3", "check science 8 roll=9 luck=2", "party save Crew")
    second = new_table("party load crew", "party load Crew", rules="battlestations+battle-moves")
    [kara] = people(second).values()
    assert [kara[key] for key in ("hp", "max_hp", "luck", "slung", "broken")] == [
        5,
        8,
        4,
        ["knife"],
        ["blaster"],
    ]
    assert (kara["at"], kara["hold"], kara["pc"]) == (None, 0, True)
    assert people(new_table("party load Crew"))["Kara"]["hp"] == 5
    assert "did you mean Crew" in refusal(second, "party load Crwe")
