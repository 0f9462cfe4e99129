"""Casting: slots, targets, areas and effects."""

import pytest
from attrs import evolve

from tests.rules.d20.cast import casting
from tests.story import Story, take
from tracker.model.errors import Refused
from tracker.rules import rulebook
from tracker.rules.d20.spellbook.catalogue import shipped_spell, shipped_spells


def hps(story):
    return [story[name].hp for name in ("Ana", "Bo", "Cy")]


def test_a_spell_takes_the_lowest_slot_that_will_do():
    story = casting("set Mage spell_slots=1,1", "cast magic-missile Ana dmg=3")
    assert (story["Mage"].slots_left, story["Ana"].hp) == ([0, 1], 54)
    story.do("cast magic-missile Ana dmg=4")
    assert (story["Mage"].slots_left, story["Ana"].hp) == ([0, 0], 46)
    story.refuses("cast magic-missile Ana", "no slot of level 1 or higher")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cast fireball 4,0 slot=2", "needs a slot of level 3"),
        ("cast fire-bolt Ana slot=1", "cantrip"),
        ("cast fireball 40,0", "200 ft away, out of range"),
        ("cast shocking-grasp Ana", "out of range"),
        ("cast hold-person Ana,Bo", "has 1 target, not 2"),
        ("cast fire-bolt Mage", "their own"),
        ("cast blur Ana", "only on its caster"),
        ("cast prayer-of-healing Ana", "too long"),
        ("cast chaos-bolt", "level of chaos bolt is not known"),
        ("cast misty-step 4,0", "occupied"),
        ("Ana: cast fire-bolt Mage", "not know fire bolt"),
    ],
)
def test_a_refusal_has_its_reason(line, reason):
    casting().refuses(line, reason)


def test_a_spell_is_found_by_its_beginning_or_with_spaces():
    story = casting('set Mage spells="Hold Person",fireball,fire-bolt')
    assert story["Mage"].spells == ["hold-person", "fireball", "fire-bolt"]
    assert story.do("cast hold person Ana vs=20").line == "cast hold-person Ana vs=20"
    story.do("cast fireb 12,0").refuses("cast fire Ana", "could be").refuses(
        "cast firebell", "did you mean fireball"
    )


def test_daily_uses_may_be_shared_and_come_back_with_a_long_rest():
    story = casting(
        'set Mage spell_slots=none spell_uses="blur or sleep 1/day","magic-missile at will level 2"'
    )
    story.do("cast blur", "rest Mage short").refuses("cast sleep 4,0", "no use of sleep left")
    story.do(
        "cast magic-missile Cy dmg=4", "cast magic-missile Cy dmg=4", "rest Mage", "cast sleep 4,0"
    )
    assert story["Cy"].hp == 60 - 2 * (4 + 4)


def test_any_other_spell_spends_its_slot_and_is_logged():
    story = casting("cast detect-magic")
    assert story["Mage"].slots_left[0] == 3
    assert "concentrating" in story["Mage"].statuses
    assert story.account == "Mage casts detect magic."
    story = casting("cast chaos-bolt slot=2 concentration")
    assert (story["Mage"].slots_left[1], list(story["Mage"].statuses)) == (2, ["concentrating"])


@pytest.mark.parametrize(
    ("spell", "aim", "at", "is_caught"),
    [
        ("fireball", "10,10", "14,10", True),
        ("fireball", "10,10", "15,10", False),
        ("fireball", "10,10", "14,14", False),
        ("burning-hands", "0,1", "1,3", True),
        ("burning-hands", "0,1", "2,3", False),
        ("burning-hands", "0,1", "0,4", False),
        ("burning-hands", "0,1", "0,-1", False),
        ("lightning-bolt", "0,1", "0,20", True),
        ("lightning-bolt", "0,1", "1,9", False),
        ("thunderwave", "0,1", "-1,3", True),
        ("thunderwave", "0,1", "-2,1", False),
        ("fire-storm", "10,10", "8,13", True),
        ("fire-storm", "10,10", "7,10", False),
        ("wind-wall", "0,10", "5,10", True),
        ("wind-wall", "0,10", "0,9", False),
    ],
)
def test_the_shape_of_an_area(spell, aim, at, is_caught):
    story = casting(f"place Cy {at}", f"cast {spell} {aim}")
    assert (story["Cy"].hp < 60) == is_caught


def test_a_wall_stops_an_area_and_the_aim_of_one():
    story = casting("wall 6,-9..6,9", "place Cy 7,0", "cast fireball 5,1 dmg=20 vs=2")
    assert hps(story) == [40, 40, 60]
    assert "It catches Ana and Bo" in story.log
    story.refuses("cast fireball 8,0", "no line of sight")


def test_on_a_map_one_name_is_a_point_and_several_are_the_targets():
    assert hps(casting("cast fireball Ana dmg=20 vs=2")) == [40, 40, 60]
    assert hps(casting("cast fireball Ana,Cy dmg=20 vs=2")) == [40, 60, 40]
    assert hps(casting("cast fireball Ana dmg=20 vs=2", placed=False)) == [40, 60, 60]


def test_rays_go_to_each_target_in_turn_and_the_last_takes_the_rest():
    assert hps(casting("cast scorching-ray Ana Bo roll=15 dmg=5")) == [55, 50, 60]


def test_a_spell_may_work_only_on_some_creatures():
    casting("set Ana creature_type=dragon").refuses("cast hold-person Ana", "type is dragon")


def test_sleep_takes_the_weakest_first_and_damage_wakes_them():
    story = casting("hp Ana =9", "hp Bo =12", "cast sleep 6,2 roll=20")
    assert (list(story["Ana"].statuses), list(story["Bo"].statuses)) == (["unconscious"], [])
    assert list(story.do("damage Ana 1")["Ana"].statuses) == ["prone"]


def test_thunderwave_pushes_until_something_is_in_the_way():
    story = casting("place Cy 0,1", "wall 0,3", "cast thunderwave 0,1 vs=2")
    assert story["Cy"].at == [0, 2]


def test_power_word_kill_has_a_limit():
    story = casting(
        "set Bo max_hp=101 hp=101", "cast power-word-kill Bo", "cast! power-word-kill Ana"
    )
    assert (story["Bo"].hp, story["Ana"].hp, list(story["Ana"].statuses)) == (101, 0, ["dead"])


def test_only_a_spell_that_revives_heals_the_dead():
    story = casting("place Ana 1,0", "damage Ana 200").refuses("cast cure-wounds Ana", "dead")
    assert (story.do("cast revivify Ana")["Ana"].hp, list(story["Ana"].statuses)) == (1, ["prone"])


def test_a_spell_can_be_cast_between_fights():
    story = casting("hp Cy =10", "end", "Mage: cast prayer-of-healing Cy heal=10")
    assert story["Cy"].hp == 23


@pytest.mark.parametrize("placed", [True, False])
def test_every_shipped_spell_resolves_and_its_line_does_the_same_again(placed):
    story = casting("hp Ana =20", placed=placed)
    before = story.state
    for spell in map(shipped_spell, shipped_spells()):
        is_own = not spell.has_an_effect or not (spell.range or spell.area)
        aim = "2,2" * placed if spell.teleport else "" if is_own else "Ana"
        story.state = before
        story.do(f"cast! {spell.name} {aim}")
        assert story.account.startswith("Mage "), spell
        again = take(evolve(before, seed=2), story.rules, story.line)
        assert again.state.combatants == story.last.state.combatants, story.line
        if spell.lasts or spell.status:
            story.do("next round", "next round")


def with_own_spell(**entry):
    story = casting()
    story.state = evolve(story.state, custom={"spells": {"Frost Nova": entry}})
    story.rules = rulebook("d20", story.state.custom)
    return story


def test_a_tables_own_spell():
    story = with_own_spell(
        level=2,
        area="aura 20",
        save="con",
        damage="3d6 cold",
        more="1d6",
        status="slowed",
        rounds=1,
    )
    story.do("cast frost-nova slot=3 dmg=24 vs=2")
    assert (hps(story), list(story["Ana"].statuses)) == ([36, 60, 60], ["slowed"])


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({}, "needs a level"),
        ({"level": 1, "damage": "3d6"}, "dice and a type"),
        ({"level": 1, "area": "blob 5"}, "sphere"),
        ({"level": 1, "area": "cone 5000"}, "from 1 to 120"),
        ({"level": 1, "zone": "start"}, "needs an area"),
        ({"level": 1, "damge": "1d6 fire"}, "did you mean damage"),
    ],
)
def test_a_faulty_spell_is_named(entry, reason):
    with pytest.raises(Refused, match=rf"spells.Frost Nova.*{reason}"):
        with_own_spell(**entry)


def test_a_tables_own_status_replaces_a_newer_one_of_its_name():
    story = Story("d20", "add A 9 init=2", "add B 9 ac=11 init=1", "weapon A paw +0 1d4", "start")
    story.state = evolve(story.state, custom={"statuses": {"blessed": {"modifiers": {"check": 2}}}})
    story.rules = rulebook("d20", story.state.custom)
    assert story.do("status A blessed").chance("attack B") == 0.6


@pytest.mark.parametrize(("cost", "left"), [("action", "30 ft"), ("bonus action", "an action")])
def test_a_tables_own_action_may_be_a_bonus_action(cost, left):
    story, taunt = casting(), {"cost": cost, "effects": ["status {target} mocked"]}
    story.state = evolve(story.state, custom={"actions": {"taunt": taunt}})
    story.rules = rulebook("d20", story.state.custom)
    mage = story.do("taunt Ana").fight.active
    assert story.rules.system.presentation.left_this_turn(mage).startswith(left)
