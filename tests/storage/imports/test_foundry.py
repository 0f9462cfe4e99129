"""What Foundry works out and its exports do not hold. All the creatures are our own."""

import json

import pytest

from tests.tables import people, said
from tracker.storage.imports.foundry.formulas import simplified

SCORES = {"str": 8, "dex": 16, "con": 16, "int": 10, "wis": 10, "cha": 10}


def actor(kind, items, **attributes):
    system = {
        "abilities": {name: {"value": score} for name, score in SCORES.items()},
        "attributes": {"hp": {"value": 6, "max": 30}, "ac": {"calc": "default"}} | attributes,
        "details": {"cr": 5},
    }
    return {"name": "Orla", "type": kind, "system": system, "items": items}


def item(name, kind, text="", effects=(), **system):
    system = {"description": {"value": text}, **system}
    return {
        "_id": f"id{name}",
        "name": name,
        "type": kind,
        "system": system,
        "effects": list(effects),
    }


def effect(key, value, mode=2, **more):
    change = {"key": f"system.{key}", "mode": mode, "value": value}
    return {"name": "Ward", "transfer": True, "changes": [change], **more}


def weapon(name, text="", **system):
    attack = {"type": "attack", "activation": {"type": "action"}, "range": {"override": False}}
    base = {"number": 1, "denomination": 8, "types": ["slashing"]}
    usual = {"type": {"value": "natural"}, "damage": {"base": base}, "activities": {"a": attack}}
    return item(name, "weapon", text, **usual | system)


def breath(text="", **activity):
    save = {
        "type": "save",
        "activation": {"type": "action"},
        "save": {"ability": ["con"], "dc": {"calculation": "con"}},
        "damage": {
            "onSave": "half",
            "parts": [{"number": 3, "denomination": 6, "types": ["cold"]}],
        },
        "range": {"value": "60", "units": "ft"},
    }
    recovery = {"max": "1", "recovery": [{"period": "recharge"}]}
    return item("Cough", "feat", text, activities={"s": save | activity}, uses=recovery)


LEVELS = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}
STRIDE = {"type": "ScaleValue", "title": "Stride", "configuration": {"scale": {"2": {"value": 10}}}}
BRAWLER = item(
    "Brawler", "class", levels=3, hd={"denomination": "d12"}, advancement=[LEVELS, STRIDE]
)
HERO = actor(
    "character",
    [BRAWLER, item("Fenfolk", "race", movement={"walk": 25})],
    hp={"value": 6, "max": None, "bonuses": {"level": "1"}},
)
WELL_EQUIPPED = HERO | {
    "items": [
        *HERO["items"],
        item("Ring", "equipment", effects=[effect("attributes.ac.bonus", "@prof")], equipped=True),
        weapon("Snap", "[[/attack extended]]. [[/damage extended]]. [[/item .idCough]]"),
        breath("[[/save]], [[lookup @range.value activity=s]] feet. Failure: [[/damage 1d6 cold]]"),
    ]
}


@pytest.fixture
def imported(new_table, file):
    def read(entry, *more_items):
        table = new_table(rules="d20")
        path = file("a.json", json.dumps(entry | {"items": [*entry["items"], *more_items]}))
        log = said(table, f"import {path}")
        return people(table)["Orla"] | {"log": log}

    return read


def test_a_wounded_hero_has_the_maximum_of_her_classes_and_her_species_speed(imported):
    orla = imported(HERO)
    assert [orla[key] for key in ("hp", "max_hp", "speed")] == [6, 12 + 7 + 2 + 3 * 3 + 3, 25]


def test_a_maximum_that_cannot_be_worked_out_is_named(imported):
    assert "Orla's maximum HP" in imported(HERO | {"items": []})["log"]


@pytest.mark.parametrize(
    ("state", "ac"),
    [
        ({"equipped": True}, 14),
        ({"equipped": False}, 13),
        ({"equipped": True, "attunement": "required", "attuned": False}, 13),
        ({"equipped": True, "attunement": "required", "attuned": True}, 14),
    ],
)
def test_an_items_effect_holds_while_it_is_in_use(imported, state, ac):
    ring = item("Ring", "equipment", effects=[effect("attributes.ac.bonus", "1")], **state)
    assert imported(HERO, ring)["ac"] == ac


def test_an_effect_that_was_copied_onto_the_actor_counts_once(imported):
    ward = effect("attributes.ac.bonus", "1")
    hero = HERO | {"effects": [ward | {"origin": "Actor.x.Item.idRing"}]}
    assert imported(hero, item("Ring", "equipment", effects=[ward], equipped=True))["ac"] == 14


def test_an_effect_may_refer_to_a_class(imported):
    fleet = item(
        "Fleet", "feat", effects=[effect("attributes.movement.walk", "@scale.brawler.stride")]
    )
    assert imported(HERO, fleet)["speed"] == 35


def test_an_effect_that_only_a_module_can_apply_is_named(imported):
    orla = imported(HERO | {"effects": [effect("attributes.ac.bonus", "1", mode=0)]})
    assert (orla["ac"], "Orla's effect Ward" in orla["log"]) == (13, True)


@pytest.mark.parametrize(
    ("system", "settings"),
    [
        ({}, "bonus=6 damage=1d8+3 type=slashing"),
        ({"properties": ["rch"]}, "bonus=6 damage=1d8+3 type=slashing reach=10"),
        ({"type": {"value": "simpleM"}}, "bonus=2 damage=1d8-1 type=slashing"),
        ({"range": {"reach": 3, "units": "m"}}, "bonus=6 damage=1d8+3 type=slashing reach=10"),
        ({"magicalBonus": 1}, "bonus=7 damage=1d8+4 type=slashing"),
    ],
)
def test_a_weapons_defaults_are_foundrys(imported, system, settings):
    assert imported(actor("npc", [weapon("Snap", **system)]))["weapons"] == [f"snap {settings}"]


def test_an_activity_has_its_own_range_and_recharges_on_a_six(imported):
    assert imported(actor("npc", [breath()]))["weapons"] == [
        "cough damage=3d6 type=cold range=60 save=con dc=14 recharge=6"
    ]


def test_dice_that_the_text_says_are_no_damage_make_no_weapon(imported):
    text = "[[/save]]. Failure: The target subtracts [[/damage]] from its rolls."
    orla = imported(actor("npc", [breath(text)]))
    assert (orla["weapons"], orla["text"][0]) == ([], "Not read: Cough (Recharge 6)")


def test_references_are_followed(imported):
    multiattack = "The [[lookup @name lowercase]]{monster} makes two [[/item .idSnap]] attacks."
    snap = "[[/attack extended]]. [[/damage average extended]], and it is &amp;Reference[Prone]."
    orla = imported(actor("npc", [item("Multiattack", "feat", multiattack), weapon("Snap", snap)]))
    assert orla["multiattack"] == ["snap", "snap"]
    assert orla["text"][-2:] == [
        "Multiattack: The orla makes two Snap attacks.",
        "Snap: Melee Weapon Attack: +6 to hit, reach 5 ft."
        " Hit: 1d8+3 slashing damage, and it is Prone.",
    ]


def test_a_reference_that_leads_nowhere_spoils_the_multiattack_and_is_named(imported):
    text = "It makes one [[/item .idSnap]] attack and two [[/item .idGone]] attacks."
    orla = imported(actor("npc", [item("Multiattack", "feat", text), weapon("Snap")]))
    assert (orla["multiattack"], "Orla's Multiattack" in orla["log"]) == ([], True)


def test_a_custom_note_is_no_immunity(imported):
    entry = actor("npc", [])
    entry["system"]["traits"] = {"ci": {"value": [], "custom": "Advantage against being charmed"}}
    orla = imported(entry)
    assert orla["condition_immune"] == []
    assert "Note on conditions: Advantage against being charmed" in orla["text"]


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("1d6 + @mod + 1d4[fire]", "1d6+1d4+3"),
        ("floor(@mod / 2) - 4", "-3"),
        ("2 * 1d6", None),
        ("(1d6 + 1) * 2", None),
        ("9 ** 9 ** 9", None),
        ("1 / 0", None),
        ("@unknown", None),
    ],
)
def test_a_formula(formula, result):
    assert simplified(formula, {"mod": 3}.get) == result


@pytest.mark.parametrize("spelt", [str, float])
def test_numbers_may_be_text_or_have_a_point(imported, spelt):
    plain, other = (
        imported(json.loads(json.dumps(WELL_EQUIPPED), parse_int=kind)) for kind in (int, spelt)
    )
    assert [other[key] for key in ("max_hp", "ac", "weapons")] == [
        plain[key] for key in ("max_hp", "ac", "weapons")
    ]


def test_the_items_of_another_game_are_named(imported):
    system = {"attributes": {"hp": {"value": 9, "max": 9}, "ac": {"value": 16}}}
    orla = imported(
        {"name": "Orla", "type": "npc", "system": system, "items": [item("Jaws", "melee")]}
    )
    assert (orla["ac"], orla["text"][0]) == (16, "Not read: items of another game")
