"""Whole stat blocks, in every format, for the d20 rules. All the creatures are our own."""

import json

import pytest

from tests.tables import people, play, refusal, said
from tracker.rules.d20.weapons import read_weapon

BITE = (
    "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 11 (2d6 +"
    " 4) piercing damage plus 3 (1d6) acid damage."
)
CLAW = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage."
SPRAY = (
    "The hulk sprays bog in a 15-foot cone. Each creature there must make a "
    "DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed "
    "save, or half as much damage on a successful one."
)
MULTI = "The hulk makes three attacks: one with its bite and two with its claws."
REEK, SWIPE = "It smells of peat.", "The hulk makes one claw attack."
ACTIONS = {"Multiattack": MULTI, "Bite": BITE, "Claw": CLAW, "Bog Spray (Recharge 5-6)": SPRAY}
SCORES = {
    "strength": 18,
    "dexterity": 8,
    "constitution": 16,
    "intelligence": 5,
    "wisdom": 10,
    "charisma": 7,
}
SHORT = {name[:3]: score for name, score in SCORES.items()}
MUNDANE = "bludgeoning, piercing, and slashing from nonmagical weapons"


def passages(texts, name="name", text="desc"):
    return [{name: key, text: value} for key, value in texts.items()]


DATABASE = {
    "name": "Bog Hulk",
    "hit_points": 59,
    "armor_class": [{"value": 14}],
    **SCORES,
    "speed": {"walk": "25 ft.", "swim": "40 ft."},
    "proficiencies": [
        {"value": 5, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 9, "proficiency": {"name": "Skill: Intimidation"}},
    ],
    "damage_resistances": ["cold", MUNDANE],
    "damage_immunities": ["acid"],
    "damage_vulnerabilities": ["fire"],
    "condition_immunities": [{"index": "prone", "name": "Prone"}],
    "special_abilities": passages({"Reek": REEK}),
    "actions": [
        *passages({"Multiattack": MULTI, "Bite": BITE, "Claw": CLAW}),
        {"name": "Bog Spray", "desc": SPRAY, "usage": {"type": "recharge on roll", "min_value": 5}},
    ],
    "legendary_actions": passages({"Swipe": SWIPE}),
}
OPEN5E = {
    "name": "Bog Hulk",
    "hit_points": 59,
    "armor_class": 14,
    **SCORES,
    "constitution_save": 5,
    "wisdom_save": None,
    "speed": {"swim": 40, "walk": 25},
    "damage_resistances": f"cold; {MUNDANE}",
    "damage_immunities": "acid",
    "damage_vulnerabilities": "fire",
    "condition_immunities": "prone",
    "special_abilities": passages({"Reek": REEK}),
    "actions_json": json.dumps(passages(ACTIONS)),
    "legendary_actions": passages({"Swipe": SWIPE}),
}
OPEN5E_2 = {
    "name": "Bog Hulk",
    "hit_points": 59,
    "armor_class": 14,
    "ability_scores": SCORES,
    "saving_throws": {"constitution": 5},
    "speed": {"walk": 25.0, "unit": "feet"},
    "resistances_and_immunities": {
        "damage_resistances_display": f"cold; {MUNDANE}",
        "damage_resistances": [{"name": "Cold"}, {"name": "Slashing"}],
        "damage_immunities": [{"name": "Acid", "key": "acid"}],
        "damage_vulnerabilities": [{"name": "Fire"}],
        "condition_immunities": [{"name": "Prone"}],
    },
    "traits": passages({"Reek": REEK}),
    "actions": [
        *passages({"Multiattack": MULTI, "Bite": BITE, "Claw": CLAW}),
        {
            "name": "Bog Spray",
            "desc": SPRAY,
            "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5},
        },
        {"name": "Swipe", "desc": SWIPE, "action_type": "LEGENDARY_ACTION"},
    ],
}
TOOLS = {
    "name": "Bog Hulk",
    "hp": {"average": 59},
    "ac": [14],
    **SHORT,
    "save": {"con": "+5"},
    "speed": {"walk": 25, "fly": {"number": 10, "condition": "(hover)"}, "canHover": True},
    "resist": [
        "cold",
        {"resist": ["bludgeoning", "piercing", "slashing"], "note": "from nonmagical attacks"},
    ],
    "immune": ["acid"],
    "vulnerable": ["fire"],
    "conditionImmune": ["prone"],
    "trait": [{"name": "Reek", "entries": ["It smells of {@item peat|PHB}."]}],
    "action": [
        {"name": "Multiattack", "entries": [MULTI]},
        {
            "name": "Bite",
            "entries": [
                (
                    "{@atk mw} {@hit 6} to hit, reach 10 ft., one target. {@h}11 ({@damage "
                    "2d6 + 4}) piercing damage plus 3 ({@damage 1d6}) acid damage."
                )
            ],
        },
        {
            "name": "Claw",
            "entries": [
                "{@atkr m} {@hit 6}, reach 5 ft. {@h}7 ({@damage 1d6 + 4}) Slashing damage."
            ],
        },
        {
            "name": "Bog Spray {@recharge 5}",
            "entries": [
                (
                    "{@actSave dex} {@dc 13}, each creature in a 15-foot {@variantrule Cone "
                    "[Area of Effect]|XPHB|Cone}. {@actSaveFail} 14 ({@damage 4d6}) Acid "
                    "damage. {@actSaveSuccess} Half damage."
                )
            ],
        },
    ],
    "legendary": [{"name": "Swipe", "entries": [SWIPE]}],
}
IMPROVED = {
    "Name": "Bog Hulk",
    "HP": {"Value": 59},
    "AC": {"Value": 14},
    "Speed": ["25 ft.", "swim 40 ft."],
    "Abilities": {name.title(): score for name, score in SHORT.items()},
    "Saves": [{"Name": "Con", "Modifier": 5}],
    "DamageResistances": [
        "cold",
        "bludgeoning",
        "piercing",
        "and slashing from nonmagical weapons",
    ],
    "DamageImmunities": ["acid"],
    "DamageVulnerabilities": ["fire"],
    "ConditionImmunities": ["prone"],
    "Traits": passages({"Reek": REEK}, "Name", "Content"),
    "Actions": passages(ACTIONS, "Name", "Content"),
    "LegendaryActions": passages({"Swipe": SWIPE}, "Name", "Content"),
}


def foundry(bite, claw, spray, key="system"):
    def item(name, kind, fields):
        return {"name": name, "type": kind, key: fields}

    def feat(name, text, activation):
        return item(
            name,
            "feat",
            {"description": {"value": f"<p>{text}</p>"}, "activation": {"type": activation}},
        )

    abilities = {
        name: {"value": score, "proficient": name == "con"} for name, score in SHORT.items()
    }
    system = {
        "abilities": abilities,
        "details": {"cr": 4},
        "resources": {"legact": {"max": 3}},
        "attributes": {
            "hp": {"value": 59, "max": 59},
            "ac": {"value": 14},
            "movement": {"walk": 25},
        },
        "traits": {
            "dr": {"value": ["cold", "bludgeoning", "piercing", "slashing"], "bypasses": ["mgc"]},
            "di": {"value": ["acid"]},
            "dv": {"value": ["fire"]},
            "ci": {"value": ["prone"]},
        },
    }
    feats = [
        feat("Reek", REEK, ""),
        feat("Multiattack", MULTI, "action"),
        feat("Swipe", SWIPE, "legendary"),
    ]
    weapons = [
        item("Bite", "weapon", bite),
        item("Claw", "weapon", claw),
        item("Bog Spray", "feat", spray),
    ]
    return {"name": "Bog Hulk", "type": "npc", key: system, "items": feats + weapons}


OLD_FOUNDRY = foundry(
    {
        "actionType": "mwak",
        "range": {"value": 10},
        "damage": {"parts": [["2d6 + @mod", "piercing"], ["1d6", "acid"]]},
    },
    {"actionType": "mwak", "ability": "str", "damage": {"parts": [["1d6 + @mod", "slashing"]]}},
    {
        "actionType": "save",
        "activation": {"type": "action"},
        "recharge": {"value": 5},
        "save": {"ability": "dex", "dc": 13, "scaling": "flat"},
        "target": {"value": 15, "type": "cone"},
        "damage": {"parts": [["4d6", "acid"]]},
    },
    key="data",
)


def dice(number, kind):
    return {"number": number, "denomination": 6, "types": [kind]}


def attack(*parts):
    return {
        "a": {
            "type": "attack",
            "attack": {"type": {"value": "melee"}},
            "damage": {"parts": list(parts)},
        }
    }


NEW_FOUNDRY = foundry(
    {
        "range": {"reach": 10},
        "damage": {"base": dice(2, "piercing")},
        "activities": attack(dice(1, "acid")),
    },
    {"damage": {"base": dice(1, "slashing")}, "activities": attack()},
    {
        "uses": {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        "activities": {
            "a": {
                "type": "save",
                "activation": {"type": "action"},
                "save": {"ability": ["dex"], "dc": {"calculation": "con"}},
                "damage": {"onSave": "half", "parts": [dice(4, "acid")]},
                "target": {"template": {"type": "cone", "size": "15"}},
            }
        },
    },
)


def note(quote):
    def listed(texts):
        return "".join(
            f"  - name: {key}\n    desc: {quote}{text}{quote}\n" for key, text in texts.items()
        )

    return (
        "```statblock\nname: Bog Hulk\nhp: 59\nac: 14\nspeed: 25 ft., swim 40 ft.\n"
        "stats: [18, 8, 16, 5, 10, 7]\nsaves:\n  - constitution: 5\n"
        f"damage_resistances: cold; {MUNDANE}\ndamage_immunities: acid\n"
        "damage_vulnerabilities: fire\ncondition_immunities: [[Prone|prone]]\n"
        f"traits:\n{listed({'Reek': REEK})}actions:\n{listed(ACTIONS)}"
        f"legendary_actions:\n{listed({'Swipe': SWIPE})}```\n"
    )


SHEET = (
    "Name,HP,AC,Speed,STR,DEX,CON,Intelligence,WIS,CHA,Saving Throws,Damage Resistances,Immunities,"
    "Vulnerable,Traits,Actions,Legendary Actions\n"
    f'Bog Hulk,59,14,25 ft.,18 (+4),8,16,5,10,7,Con +5,"Cold; {MUNDANE}",'
    f'"acid, prone",Fire,Reek. {REEK},'
    f'"{chr(10).join(f"{key}. {text}" for key, text in ACTIONS.items())}",Swipe. {SWIPE}\n'
)
FILES = {
    "database.json": json.dumps([DATABASE]),
    "open5e.json": json.dumps({"results": [OPEN5E]}),
    "open5e-2.json": json.dumps({"results": [OPEN5E_2]}),
    "5etools.json": json.dumps({"monster": [TOOLS]}),
    "improved.json": json.dumps([IMPROVED]),
    "encounter.json": json.dumps({"Combatants": [{"StatBlock": IMPROVED}]}),
    "old-foundry.json": json.dumps(OLD_FOUNDRY),
    "foundry.json": json.dumps(NEW_FOUNDRY),
    "quoted.md": note('"'),
    "unquoted.md": note(""),
    "encounter.md": note('"') + "```encounter\ncreatures:\n  - Bog Hulk\n```\n",
    "sheet.csv": SHEET,
}
EXPECTED = {
    "hp": 59,
    "ac": 14,
    "speed": 25,
    **SHORT,
    "con_save": 5,
    "int_save": -3,
    "init_bonus": -1,
    "resist": ["cold", "nonmagical-bludgeoning", "nonmagical-piercing", "nonmagical-slashing"],
    "immune": ["acid"],
    "vulnerable": ["fire"],
    "condition_immune": ["prone"],
    "multiattack": ["bite", "claw", "claw"],
    "legendary": 3,
    "maxima": {"legendary": 3},
    "weapons": [
        "bite bonus=6 damage=2d6+4 type=piercing damage2=1d6 type2=acid reach=10",
        "claw bonus=6 damage=1d6+4 type=slashing legendary=1",
        "bog spray damage=4d6 type=acid range=15 save=dex dc=13 area=cone recharge=5",
    ],
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("by_way_of_the_library", [False, True])
def test_a_whole_stat_block_comes_in(name, by_way_of_the_library, new_table, file):
    table, path = new_table(rules="d20"), file(name, FILES[name])
    log = said(table, f"{'library ' if by_way_of_the_library else ''}import {path}")
    hulk = people(play(table, "add Bog Hulk") if by_way_of_the_library else table)["Bog Hulk"]
    assert {key: hulk[key] for key in EXPECTED} == EXPECTED
    assert f"Reek: {REEK}" in hulk["text"]
    assert "Attacks read: 3. Not read, and kept as text: 0" in log
    assert "Left out" not in log


def test_other_rules_still_take_only_the_figures(new_table, file):
    table = new_table()
    assert "Left out: stat block text" in said(
        table, f"import {file('a.json', FILES['database.json'])}"
    )
    assert "weapons" not in people(table)["Bog Hulk"]


def test_an_attack_that_cannot_be_read_is_counted_named_and_kept(new_table, file):
    odd = "Melee Weapon Attack: your spell attack modifier to hit. Hit: plenty."
    table, path = (
        new_table(rules="d20"),
        file("a.json", json.dumps(DATABASE | {"actions": passages({"Maul": odd})})),
    )
    assert "Not read, and kept as text: 1 (Bog Hulk's Maul)" in said(table, f"import {path}")
    assert f"Maul: {odd}" in people(table)["Bog Hulk"]["text"]


def test_an_attack_with_no_usable_text_comes_from_its_fields(new_table, file):
    slam = {
        "name": "Slam",
        "attack_bonus": 4,
        "damage": [{"damage_dice": "1d8+2", "damage_type": {"name": "Cold"}}],
    }
    table = new_table(
        f"import {file('a.json', json.dumps(DATABASE | {'actions': [slam]}))}", rules="d20"
    )
    assert people(table)["Bog Hulk"]["weapons"] == ["slam bonus=4 damage=1d8+2 type=cold"]


ODD = [
    None,
    True,
    7,
    -1e300,
    "x" * 30_000,
    [[]],
    [None, 3, [4]],
    {"a": {"b": []}},
    [{"name": {}, "desc": [7]}],
    "9" * 30,
]


@pytest.mark.parametrize(
    "entry", [DATABASE, TOOLS, IMPROVED, OPEN5E_2], ids=["database", "tools", "improved", "open5e"]
)
def test_a_part_of_an_unexpected_shape_never_spoils_the_rest(entry, new_table, file):
    figures = (
        "name",
        "hp",
        "hit_points",
        "ac",
        "armor_class",
        "dex",
        "dexterity",
        "abilities",
        "ability_scores",
    )
    spoilt = [entry | {key: odd} for key in entry if key.lower() not in figures for odd in ODD]
    log = said(new_table(rules="d20"), f"library import {file('a.json', json.dumps(spoilt))}")
    assert "Not kept" not in log


def test_a_mistake_in_a_cell_is_still_named(new_table, file):
    path = file("a.csv", "name,str\nOrc,strong\n")
    assert "str must be a whole number" in refusal(new_table(rules="d20"), f"import {path}")


def test_a_defence_that_holds_only_sometimes_is_kept_as_text(new_table, file):
    words = "piercing from blessed weapons"
    path = file("a.json", json.dumps(DATABASE | {"damage_vulnerabilities": ["fire", words]}))
    hulk = people(new_table(f"import {path}", rules="d20"))["Bog Hulk"]
    assert (hulk["vulnerable"], f"Weak to: fire; {words}" in hulk["text"]) == (["fire"], True)


def test_traits_make_weapons_magical_and_give_resistances(new_table, file):
    traits = {
        "Magic Weapons": "Its weapon attacks are magical.",
        "Legendary Resistance (2/Day)": "",
        "Magic Resistance": "",
    }
    path = file("a.json", json.dumps(DATABASE | {"special_abilities": passages(traits)}))
    hulk = people(new_table(f"import {path}", rules="d20"))["Bog Hulk"]
    assert [read_weapon(line).magical for line in hulk["weapons"]] == [True, True, False]
    assert (hulk["legendary_resistance"], hulk["magic_resistance"]) == (2, True)


@pytest.mark.parametrize(
    "dice", ["7 (`1d6 + 4`)", "`dice:1d6+4|noform|avg|text(7)` (`1d6 + 4`)", "`dice: 1d6+4`"]
)
def test_dice_as_obsidian_writes_them(dice, new_table, file):
    path = file("a.md", note('"').replace("7 (1d6 + 4)", dice))
    assert (
        people(new_table(f"import {path}", rules="d20"))["Bog Hulk"]["weapons"]
        == EXPECTED["weapons"]
    )


def test_a_damage_type_in_fullwidth_letters_is_read(new_table, file):
    path = file("a.json", json.dumps(DATABASE | {"damage_immunities": ["ａｃｉｄ"]}))
    assert people(new_table(f"import {path}", rules="d20"))["Bog Hulk"]["immune"] == ["acid"]
