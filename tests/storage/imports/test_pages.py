"""Stat blocks as text or Markdown. The creature is our own."""

import textwrap

import pytest

from tests.tables import people, refusal, said

ACTIONS_2014 = """\
Actions
Multiattack. The warden makes two gaff attacks.
Gaff. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 8 (1d10 + 3) piercing damage.
Fen Breath (Recharge 5–6). The warden breathes out a 15-foot cone. Each creature in it must make \
a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed save, or half as much \
damage on a successful one.
"""
BOOK_2014 = f"""\
Marsh Warden
Medium humanoid, neutral
Armor Class 15 (hide, shield)
Hit Points 52 (8d8 + 16)
Speed 25 ft., swim 20 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 10 (+0) 13 (+1) 8 (−1)
Saving Throws Con +5
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Senses passive Perception 11
Challenge 3 (700 XP)
Reed Walker. Mud never slows the warden.
{ACTIONS_2014}"""
BOOK_2024 = """\
Marsh Warden
Medium Humanoid, Neutral
AC 15 Initiative +1 (11)
HP 52 (8d8 + 16)
Speed 25 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 12 +1 +1 Con 14 +2 +5
Int 10 +0 +0 Wis 13 +1 +1 Cha 8 −1 −1
Resistances Cold; Bludgeoning, Piercing, and Slashing from nonmagical attacks
CR 3 (XP 700; PB +2)
Traits
Reed Walker. Mud never slows the warden.
Actions
Multiattack. The warden makes two Gaff attacks.
Gaff. Melee Attack Roll: +5, reach 10 ft. Hit: 8 (1d10 + 3) Piercing damage.
Fen Breath (Recharge 5–6). Constitution Saving Throw: DC 12, each creature in a 15-foot Cone. \
Failure: 7 (2d6) Poison damage. Success: Half damage.
"""
SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) 10 (+0) 13 (+1) 8 (−1)"
ONE_TO_A_LINE = "STR\n16 (+3)\nDEX\n12 (+1)\nCON\n14 (+2)\nINT\n10 (+0)\nWIS\n13 (+1)\nCHA\n8 (-1)"
MARKDOWN = """\
## Marsh Warden
*Medium humanoid, neutral*
___
- **Armor Class** 15 (hide, shield)
- **Hit Points** 52 (`8d8 + 16`)
- **Speed** 25 ft., swim 20 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|16 (+3)|12 (+1)|14 (+2)|10 (+0)|13 (+1)|8 (-1)|

- **Saving Throws** Con +5
- **Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks
- **Condition Immunities** ⏤
- **Challenge** 3 (700 XP)

***Reed Walker.*** Mud never slows the warden.
### """ + "\n".join(
    f"***{line.replace('. ', '.*** ', 1)}" if ". " in line else line
    for line in ACTIONS_2014.splitlines()
)
LORE = "\n\nWardens keep to the deep fen.\n"


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


PAGES = {
    "2014.txt": BOOK_2014,
    "2024.txt": BOOK_2024,
    "capitals.txt": BOOK_2014.replace("Marsh Warden", "MARSH WARDEN").replace("Actions", "ACTIONS"),
    "web-page.txt": BOOK_2014.replace(SCORES, ONE_TO_A_LINE).replace("Points ", "Points\n"),
    "tabs.txt": BOOK_2024.replace(" +3 +3 ", "\t+3\t+3\n"),
    "no-heading.txt": BOOK_2014.replace("Actions\n", ""),
    "slipped-emphasis.md": MARKDOWN.replace("Hit: 8", "H*it:* 8"),
    "ligature.txt": BOOK_2014.replace("Armor Class 15", "Armor\xa0Class\xa015").replace("ff", "ﬀ"),
    "broken-word.txt": BOOK_2014.replace("+ 3) piercing", "+ 3) pierc-\ning"),
    **{f"2014-{width}.txt": wrapped(BOOK_2014, width) for width in range(38, 70, 6)},
    **{f"2024-{width}.txt": wrapped(BOOK_2024, width) for width in range(41, 70, 6)},
    "plain.md": f"# The fen\n\n{MARKDOWN}\n## Habits{LORE}",
    "old-homebrewery.md": "___\n" + textwrap.indent(MARKDOWN, "> ", lambda line: True) + LORE,
    "homebrewery.txt": "{{monster,frame\n" + MARKDOWN.replace("** 15", "** :: 15") + "\n}}" + LORE,
    "admonition.md": "```ad-statblock\n" + MARKDOWN.replace("## ", "title: ", 1) + "\n```" + LORE,
}
EXPECTED = {
    "hp": 52,
    "ac": 15,
    "speed": 25,
    "init_bonus": 1,
    "str": 16,
    "cha": 8,
    "con_save": 5,
    "cha_save": -1,
    "resist": ["cold", "nonmagical-bludgeoning", "nonmagical-piercing", "nonmagical-slashing"],
    "multiattack": ["gaff", "gaff"],
    "weapons": [
        "gaff bonus=5 damage=1d10+3 type=piercing reach=10",
        "fen breath damage=2d6 type=poison range=15 save=con dc=12 area=cone recharge=5",
    ],
}


@pytest.mark.parametrize("name", PAGES)
def test_each_layout_gives_the_same_creature(name, new_table, file):
    table = new_table(rules="d20")
    log = said(table, f"import {file(name, PAGES[name])}")
    warden = people(table)["Marsh Warden"]
    assert {key: warden[key] for key in EXPECTED} == EXPECTED
    assert "Reed Walker: Mud never slows the warden." in warden["text"]
    assert "Attacks read: 2. Not read, and kept as text: 0" in log
    assert "in part" not in log


def test_several_blocks_on_one_page(new_table, file):
    path = file("a.txt", BOOK_2014 + BOOK_2024.replace("Marsh Warden", "Large Toad"))
    everyone = people(new_table(f"import {path}", rules="d20"))
    assert {name: len(who["weapons"]) for name, who in everyone.items()} == {
        "Marsh Warden": 2,
        "Large Toad": 2,
    }


def test_a_table_of_abilities_with_one_missing_is_named_and_not_guessed(new_table, file):
    path = file("a.txt", BOOK_2014.replace("12 (+1) ", ""))
    warden = people(new_table(f"import {path}", rules="d20"))["Marsh Warden"]
    assert (warden["dex"], warden["text"][0]) == (10, "Not read: ability scores")


def test_breaths_that_share_a_recharge(new_table, file):
    options = (
        "Breath Weapons (Recharge 6). It uses one of the following breath weapons.\nFen Breath"
    )
    path = file("a.txt", BOOK_2014.replace("Fen Breath (Recharge 5–6)", options))
    warden = people(new_table(f"import {path}", rules="d20"))["Marsh Warden"]
    assert warden["weapons"][1] == EXPECTED["weapons"][1].replace("recharge=5", "recharge=6")


def test_a_block_with_no_name_is_refused(new_table, file):
    path = file("a.txt", BOOK_2014.replace("Marsh Warden\n", ""))
    assert "has no name above it" in refusal(new_table(), f"import {path}")


def test_a_block_with_no_armour_class_does_not_join_the_one_before(new_table, file):
    wisp = (
        "Wisp\nHit Points 3\nSpeed 5 ft.\nActions\nZap. Melee Attack Roll: +2. Hit: 1 fire damage."
    )
    everyone = people(new_table(f"import {file('a.txt', BOOK_2014 + wisp)}", rules="d20"))
    assert [len(who["weapons"]) for who in everyone.values()] == [2, 1]


def test_a_heading_that_we_do_not_know_is_kept_and_makes_no_weapon(new_table, file):
    more = "\n### Villain Actions\n***Zap.*** Melee Attack Roll: +2. Hit: 1 fire damage."
    page = MARKDOWN.replace("### Actions", "### Magic\nIt knows light.\n### Actions") + more
    warden = people(new_table(f"import {file('a.md', page)}", rules="d20"))["Marsh Warden"]
    assert warden["weapons"] == EXPECTED["weapons"]
    assert {"Magic: It knows light.", "Villain Actions"} <= set(warden["text"])
    assert warden["text"][0] == "Not read: Zap"
    assert any(paragraph.startswith("Zap: ") for paragraph in warden["text"])


def test_an_option_of_a_limited_action_is_limited_too(new_table, file):
    options = "Roar (2/Day). Each roar is different.\nSecond Roar"
    path = file("a.txt", BOOK_2014.replace("Fen Breath (Recharge 5–6)", options))
    warden = people(new_table(f"import {path}", rules="d20"))["Marsh Warden"]
    assert warden["weapons"][1].endswith("uses=2")
