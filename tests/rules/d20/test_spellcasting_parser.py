"""Spells, traits and saves from a stat block. The wording here is our own."""

import pytest

from tracker.model.statblock import Passage, StatBlock
from tracker.rules.d20.statblock import adopt
from tracker.storage.imports.foundry import stat_block
from tracker.storage.imports.foundry.actor import Actor

OPENING = (
    "The witch is a 5th-level spellcaster. Her spellcasting ability is Wisdom "
    "(spell save DC 13, +5 to hit with spell attacks)."
)
OPENING_2024 = (
    "The witch casts one of these, using Wisdom as the spellcasting ability (spell save DC 13):"
)


def read(*passages, **details):
    listed = [
        Passage(*parts) if len(parts) == 3 else Passage("trait", *parts) for parts in passages
    ]
    return adopt(StatBlock({"wis": 16}, {}, "", {}, details, listed))


@pytest.mark.parametrize(
    "lists",
    [
        (
            "\n- Cantrips (at will): light\n- 1st level (4 slots): bane*, cure wounds\n- "
            "2nd level (2 slots): blindness/deafness\n* She casts it early."
        ),
        (
            "Level 0: light. Level 1 (4 slots): bane, cure wounds. Level 2 (2 slots): "
            "blindness/deafness."
        ),
        (
            "Cantrips (at will): light 1st-level (4 slots): bane cure wounds 2nd-level (2"
            " slots) blindness/deafness"
        ),
    ],
)
def test_slots_in_each_formats_wording(lists):
    values = read(("Spellcasting", f"{OPENING} {lists}")).values
    assert values["spells"] == ["light", "bane", "cure-wounds", "blindness-deafness"]
    figures = [
        values[key] for key in ("spell_slots", "spell_dc", "spell_attack", "spell_mod", "level")
    ]
    assert figures == [[4, 2], 13, 5, 3, 5]


def test_uses_a_day():
    values = read(
        (
            "Spellcasting",
            (
                f"{OPENING_2024} At Will: *Light*, *Sleep* (level 3 version) 2e/Day Each: "
                "Tasha's Hideous Laughter, Ice Knife"
            ),
        ),
        (
            "reaction",
            "Wards (3/Day)",
            "The witch casts Counterspell or Shield, using her spellcasting ability.",
        ),
    ).values
    assert values["spell_uses"] == [
        "light at will",
        "sleep at will level 3",
        "hideous-laughter 2/day",
        "ice-knife 2/day",
        "counterspell or shield 3/day",
    ]
    assert values["spell_attack"] == 5


def test_a_warlocks_slots_are_all_of_one_level():
    values = read(
        ("Spellcasting", f"{OPENING} 1st-3rd level (2 3rd-level slots): fear, sleep")
    ).values
    assert values["spell_slots"] == [0, 0, 2]


def test_spellcasting_that_is_not_understood_is_named():
    assert read(("Spellcasting", f"{OPENING} She knows what the moon tells her.")).unread == [
        "Spellcasting"
    ]


def test_traits_with_their_figures():
    values = read(
        ("Sneak Attack (1/Turn)", "A hit with advantage deals 7 (2d6) more."),
        ("reaction", "Parry", "She adds 3 to its AC against one blow."),
        ("Rage", "When she is angry, the milk turns."),
        Challenge="1/2 (100 XP)",
        Type="Medium fey, neutral",
    ).values
    keys = "traits", "sneak_dice", "parry_bonus", "cr", "creature_type"
    assert [values[key] for key in keys] == [["sneak-attack", "parry"], 2, 3, "1/2", "fey"]


def test_a_save_that_gives_a_condition_is_a_weapon():
    dread = (
        "Each creature of the witch's choice that is within 60 feet of her must succeed on a DC 14"
        " Wisdom saving throw or become frightened for 1 minute. It can repeat the saving throw at"
        " the end of each of its turns. Whoever saves is immune to her Dread for the next 24 hours."
    )
    gust = (
        "Each creature within 10 feet must succeed on a DC 12 Strength saving throw"
        " or be knocked prone."
    )
    assert read(("action", "Dread", dread), ("legendary", "Gust (Costs 2 Actions)", gust)).values[
        "weapons"
    ] == [
        (
            "dread range=60 save=wis dc=14 negates=on area=around status=frightened "
            "rounds=10 repeat=on once=on spares_friends=on"
        ),
        (
            "gust range=10 save=str dc=12 negates=on area=around legendary=2 "
            "cost=legendary status=prone"
        ),
    ]


def test_a_foundry_hero_has_their_prepared_spells_and_their_classs_slots():
    def spell(name, level, prepared):
        return {
            "type": "spell",
            "name": name,
            "system": {"level": level, "method": "spell", "prepared": prepared},
        }

    caster = {
        "levels": 3,
        "hd": {"denomination": "d6"},
        "spellcasting": {"progression": "full", "ability": "int"},
    }
    items = [
        {"type": "class", "name": "Wizard", "system": caster},
        spell("Light", 0, 0),
        spell("Web", 2, 1),
        spell("Sleep", 1, 0),
    ]
    actor = Actor(
        {
            "name": "Zed",
            "type": "character",
            "system": {"abilities": {"int": {"value": 16}}},
            "items": items,
        }
    )
    values = adopt(stat_block.read(actor)).values
    keys = "spells", "spell_slots", "spell_dc", "level", "hit_die"
    assert [values[key] for key in keys] == [["web", "light"], [4, 2], 13, 3, 6]


def test_a_spreadsheets_new_columns_do_no_harm(new_table, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text(
        "Name,HP,Class,Level,CR,Traits,Spells\n"
        'Zed,9,Artificer,5,1/4,Brave and loud,"bless, shield"\n'
    )
    table = new_table(f'import "{sheet}"', rules="d20")
    values = table.fight().named("Zed").record.values
    assert [values.get(key) for key in ("class", "level", "cr", "traits", "spells")] == [
        None,
        5,
        0.25,
        None,
        ("bless", "shield"),
    ]
