"""Heroes from a class and a level, a fight's difficulty, and counters under the new names."""

import pytest

from tests.story import Story
from tracker.rules.d20.spellbook.catalogue import shipped_spells
from tracker.rules.d20.terms import CLASSES
from tracker.table.views.recap import recap


def test_a_fighter_of_level_5():
    hero = Story("d20", "add Brann pc class=fighter level=5 ac=19")["Brann"]
    assert (hero.hp, hero.ac, hero.str, hero.str_save) == (44, 19, 18, 7)
    assert hero.weapons[0] == "longsword bonus=7 damage=1d8+6 type=slashing"
    assert (hero.multiattack, hero.traits) == (["longsword"] * 2, ["second-wind", "action-surge"])


@pytest.mark.parametrize(
    ("name", "level", "slots"),
    [
        ("wizard", 5, [4, 3, 2]),
        ("cleric", 20, [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("paladin", 1, []),
        ("paladin", 5, [4, 2]),
        ("warlock", 11, [0, 0, 0, 0, 3]),
    ],
)
def test_slots_by_class_and_level(name, level, slots):
    assert Story("d20", f"add Hero pc class={name} level={level}")["Hero"].spell_slots == slots


@pytest.mark.parametrize("name", CLASSES)
def test_a_hero_of_any_level_can_cast_all_their_spells(name):
    story = Story("d20", *(f"add H{level} pc class={name} level={level}" for level in range(1, 21)))
    for hero in (story[f"H{level}"] for level in range(1, 21)):
        daily = [use.split()[0] for use in hero.spell_uses]
        levels = [shipped_spells()[spell]["level"] for spell in hero.spells if spell not in daily]
        assert max(levels, default=0) <= len(hero.spell_slots)
        assert hero.hp > 0


@pytest.mark.parametrize(
    ("foes", "xp", "rating"),
    [
        ("cr=1/4 x4", 200, "low"),
        ("cr=1 x10", 2000, "low"),
        ("cr=7", 2900, "moderate"),
        ("cr=4 x4", 4400, "high"),
        ("cr=9", 5000, "beyond"),
    ],
)
def test_the_rating_is_the_least_budget_that_covers_the_foes(foes, xp, rating):
    story = Story("d20", "add Hero 9 pc level=5 x4", f"add Foe 9 {foes}", "add Rat 1", "difficulty")
    found = story.last.report["difficulty"]
    assert (found["xp"], found["rating"], found["left_out"]) == (xp, rating, ["Rat"])


def test_difficulty_says_what_it_lacks():
    story = Story("d20", "add Hero 9 pc", "add Foe 9").refuses("difficulty", "level=5")
    story.do("set Hero level=1").refuses("difficulty", "cr=2")


def test_the_recap_counts_the_foes_defeated_in_every_scene(new_table):
    table = new_table(
        *(
            "add Hero 9 pc x2",
            "add Orc 9 cr=1/2 x3",
            "start",
            "damage Orc 1,Orc 2 9",
            "remove Orc 2",
        ),
        *("next-scene", "add Ogre 9 cr=2", "start", "status Ogre dead"),
        rules="d20",
    )
    assert (
        recap(table.fight(), table.history).experience
        == "Experience: 650 XP, or 325 for each of 2 heroes"
    )


@pytest.mark.parametrize("key", ["level", "spells", "spell_slots", "traits", "class", "cr", "used"])
def test_a_counter_under_a_new_name_works_as_before(new_table, key):
    table = new_table(
        "add Kara 9 pc", "add Orc 9", f"counter Kara {key} 3/4", f"set Kara {key}-=1", rules="d20"
    )
    for line in (
        f"set Kara {key}=+1",
        "library save Kara",
        "remove Kara",
        "add Kara",
        "start",
        "auto",
        "auto",
    ):
        assert table.submit(line).state, line
    kara = table.fight().named("Kara").record
    assert (kara.values[key], kara.gauges[key].most) == (4, 4)


def test_a_counter_called_spells_keeps_nobody_else_from_having_spells():
    story = Story("d20", "add Kara 9", "counter Kara spells 3", "add Mage 9 spells=bless,bane")
    assert (story["Kara"].spells, story["Mage"].spells) == (3, ["bless", "bane"])


def test_a_beginning_keeps_its_meaning():
    hero = Story("d20", "add Kara 9", "set Kara sp=40 init_=3")["Kara"]
    assert (hero.speed, hero.init_bonus) == (40, 3)


def test_a_saved_party_keeps_its_spent_slots_and_the_library_does_not(new_table):
    lines = (
        "add Tamsin pc class=wizard level=1",
        "Tamsin: cast mage-armor Tamsin",
        "party save us",
        "library save Tamsin",
    )
    new_table(*lines, rules="d20")
    for line, slots in (("party load us", (1,)), ("add Tamsin", None)):
        assert (
            new_table(line, rules="d20").fight().named("Tamsin").record.values.get("slots_left")
            == slots
        )


def test_a_class_comes_before_a_namesake_in_the_library(new_table):
    table = new_table("add Druid 27", "library save Druid", "remove Druid", rules="d20")
    table.submit("add Druid pc class=druid level=9")
    assert [who.hp for who in table.fight().everyone] == [66]


def test_the_dying_spend_no_hit_dice():
    story = Story("d20", "add Fi pc class=fighter level=5", "damage Fi 44")
    assert story.do("rest Fi short hit_dice=2")["Fi"].hp == 0


def test_a_multiattack_takes_the_weapon_that_reaches_or_the_one_named():
    story = Story(
        "d20", "add Fi pc class=fighter level=5 at=0,0 init=9", "add Ogre 99 at=4,0 init=1"
    )
    assert story.do("start", "multiattack Ogre roll=15").account.count("with the javelin") == 2
    story.do("weapon Fi bow +5 1d8 range=80", "multiattack Ogre with=bow roll=15")
    assert story.account.count("with the bow") == 2
    story.do("set Fi multiattack=longsword,javelin")
    story.refuses("multiattack Ogre with=bow", "no multiattack with the bow")
