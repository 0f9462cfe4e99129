"""Spells whose entries make an exception to the usual rules."""

import pytest

from tests.rules.d20.cast import casting
from tracker.table.views.player_state import known_to_players


def test_a_side_that_is_healed_includes_its_fallen():
    story = casting("damage Ana 60", "status Bo dead", "cast mass-healing-word party heal=2")
    assert (story["Ana"].hp, "dead" in story["Bo"].statuses) == (5, True)


def test_harm_leaves_one_hit_point():
    assert casting("cast harm Ana dmg=70 vs=1")["Ana"].hp == 1


def test_a_death_ward_stops_a_word_of_death():
    story = casting("cast! death-ward Ana", "cast power-word-kill Ana")
    assert (story["Ana"].hp, story["Ana"].statuses) == (60, {})


def test_sacred_flame_ignores_cover():
    story = casting('status Ana "three-quarters cover"', "cast sacred-flame Ana vs=13 dmg=5")
    assert story["Ana"].hp == 55


@pytest.mark.parametrize(
    ("immunity", "lines"),
    [
        ("condition_immune=charmed", ["cast sleep 4,4 roll=40"]),
        ("immune=poison", ["cast stinking-cloud 4,4", "next vs=1"]),
    ],
)
def test_an_immunity_spares_someone(immunity, lines):
    assert casting("set Ana hp=5", *lines)["Ana"].statuses
    assert not casting(f"set Ana hp=5 {immunity}", *lines)["Ana"].statuses


def test_a_wave_pushes_a_whole_file():
    story = casting("place Ana 1,0", "place Bo 2,0", "cast thunderwave 1,0 vs=1 dmg=2")
    assert (story["Ana"].at[0], story["Bo"].at[0]) == (3, 4)


def test_whoever_is_revived_has_one_hit_point():
    assert casting("place Ana 1,0", "status Ana dead", "cast revivify Ana")["Ana"].hp == 1


@pytest.mark.parametrize("line", ["status Mage blinded", "status Ana invisible"])
def test_some_spells_need_a_target_that_is_seen(line):
    story = casting(line)
    story.refuses("cast magic-missile Ana", "that Mage can see")
    assert story.do("cast fire-bolt Ana roll=19,19 dmg=5")["Ana"].hp == 55


def test_faerie_fire_shows_the_invisible():
    story = casting("status Ana invisible", "cast faerie-fire 4,0 vs=1")
    assert story.do("cast fire-bolt Ana roll=2,19 dmg=5")["Ana"].hp == 55


def test_a_heros_spell_is_wasted_on_a_foe_of_the_wrong_type():
    story = casting("set Mage creature_type=fiend", "set Ana spell_slots=0,1", "next")
    story.do("cast hold-person Mage vs=1")
    assert (story["Mage"].statuses, story["Ana"].values["slots_left"]) == ({}, [0, 0])
    assert "fiend" not in story.account


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cast fierball 5,0", "did you mean fireball"),
        ("cast fire-bolt 5,0", "Fire bolt is not aimed at a square"),
    ],
)
def test_a_slip_is_named(line, reason):
    casting().refuses(line, reason)


def test_what_the_tracker_leaves_undone_is_marked_as_the_gms():
    assert "Yours to play: The ground there" in casting("cast grease 9,9").log


def test_a_spell_with_no_roll_still_has_its_expected_damage():
    story = casting()
    assert (story.chance("cast magic-missile Ana"), story.last.report["damage"]) == (1, 10.5)


def test_a_hidden_casters_aura_is_kept_from_the_players():
    story = casting("scene fog=off", "cast spirit-guardians")
    assert len(known_to_players(story.fight).features()) == 1
    assert not known_to_players(story.do("set Mage hidden=on").fight).features()
