import pytest

from tests.rules.battlestations.deck import (
    fight,
)


@pytest.mark.parametrize(
    ("species", "target", "base_hp", "hands", "move"),
    [
        ("human", 8, 4, 2, 5),
        ("tentac", 9, 5, 99, 6),
        ("silicoid", 7, 8, 1, 5),
        ("xeloxian", 8, 4, 6, 8),
        ("zoallan", 9, 3, 3, 7),
        ("canosian", 7, 6, 99, 5),
        ("whistler", 6, 7, 4, 5),
        ("bot", 8, 4, 1, 4),
    ],
)
def test_a_species_sets_the_body(species, target, base_hp, hands, move):
    zed = fight(f"add Zed species={species} athletics=2")["Zed"]
    assert (zed.target, zed.max_hp, zed.hands, zed.move) == (target, base_hp + 2 + 1, hands, move)


def test_each_can_be_overridden():
    zed = fight("add Zed species=xeloxian target=11 hands=any move=3 hp=20")["Zed"]
    assert (zed.target, zed.hands, zed.move, zed.max_hp) == (11, 99, 3, 20)


def test_hp_follows_the_sheet_unless_it_was_given():
    story = fight("add Zed", "damage Zed 2", "set Zed,Kara rank=3 species=silicoid")
    assert (story["Zed"].hp, story["Zed"].max_hp, story["Kara"].max_hp) == (9, 11, 8)


def test_an_unknown_species_is_refused():
    fight().refuses("add Zed species=martian", "martian")


@pytest.mark.parametrize(
    ("species", "words", "hp"),
    [("silicoid", "soak=4", 8), ("silicoid", "soak=6", 10), ("zoallan", "", 6)],
)
def test_a_hide_takes_damage_off(species, words, hp):
    assert (
        fight(f"set Grunt species={species}", f"attack Grunt roll=9 dmg=7 {words}")["Grunt"].hp
        == hp
    )


def test_no_hide_is_rolled_and_no_armour_counted_against_no_damage():
    story = fight("set Grunt species=silicoid armour=2", "damage Grunt 0")
    [damage] = story.last.facts
    assert (damage.who.name, damage.amount, damage.modifiers) == ("Grunt", 0, ())
    assert (damage.hp_before, damage.after) == (10, 10)


@pytest.mark.parametrize(
    ("species", "weapon", "damage"),
    [
        ("silicoid", "knife", 5),
        ("silicoid", "unarmed", 3),
        ("silicoid", "laser", 5),
        ("xeloxian", "knife", 5),
        ("xeloxian", "unarmed", 2),
        ("xeloxian", "laser", 6),
    ],
)
def test_silicoids_add_1_in_melee_and_xeloxians_with_weapons(species, weapon, damage):
    story = fight(
        f"set Kara species={species} held=knife,laser", f"attack Grunt with={weapon} roll=9 dmg=4"
    )
    assert story["Grunt"].hp == 10 - damage


def test_a_xeloxian_walks_on_its_empty_hands():
    story = fight("set Kara species=xeloxian").refuses("move 0,8", "move of 7")
    assert story.do("drop-item blaster", "move 0,8")["Kara"].at == [0, 8]


def test_a_canosian_has_a_second_move():
    story = fight("set Kara species=canosian", "move 0,5", "move 0,10", "brace")
    story.refuses("move 0,15", "action")


def test_a_tentac_is_offered_a_reroll_of_damage_that_the_tracker_rolled():
    story = fight("set Grunt species=tentac")
    [offer] = story.on_screen("attack Grunt roll=9", "yes")
    assert "tentac" in offer.prompt
    assert story.rerolls == ["tentac"]


def test_typed_damage_is_final_for_a_tentac():
    story = fight("set Grunt species=tentac")
    story.on_screen("attack Grunt roll=9 dmg=7")
    assert story["Grunt"].hp == 4


@pytest.mark.parametrize(("limit", "active"), [(3, "Kara"), (4, "Grunt")])
def test_a_bot_is_disabled_at_damage_level_3(limit, active):
    story = fight(f"house bot_disabled_at={limit}", "set Grunt species=bot damage_level=3", "next")
    assert story.active == active


def test_every_shipped_creature_can_be_added():
    story = fight()
    for name, values in story.rules.system.creatures().items():
        spelt = {
            key: ",".join(one) if isinstance(one, list) else one for key, one in values.items()
        }
        story.do(f'add "{name}" ' + " ".join(f"{key}={one}" for key, one in spelt.items()))
        assert len(story[name].held) <= story[name].hands
