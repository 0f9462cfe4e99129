"""What the moves stand on: the roll, glitches, harm, fire, places and time."""

import icepool
import pytest

from tests.rules.battle_moves.test_moves import (
    COVER,
    DEFEND,
    FULL,
    MAINTAIN,
    MISS,
    PARTIAL,
    barricade,
)
from tests.story import Story

# What a miss, a partial hit and a full hit (0, 1, 2) become under each mix of sources.
BENT = {
    (): (0, 1, 2),
    ("glitched",): (0, 1, 1),
    ("degraded",): (0, 0, 1),
    ("glitched", "pinned"): (0, 0, 1),
    ("degraded", "pinned"): (0, 0, 1),
    ("boosted",): (1, 1, 2),
    ("elevated",): (1, 2, 2),
    ("glitched", "boosted"): (0, 1, 2),
    ("degraded", "boosted"): (0, 1, 1),
    ("pinned", "elevated"): (1, 1, 2),
}


def bearing(statuses):
    return barricade(*(f"status Oru {name}" for name in statuses))


@pytest.mark.parametrize(("statuses", "bands"), BENT.items())
def test_glitches_and_boosts_bend_the_band(statuses, bands):
    holds = [bearing(statuses).do(f"{DEFEND} {one}")["Oru"].hold for one in (MISS, PARTIAL, FULL)]
    assert holds == [(0, 1, 3)[band] for band in bands]


@pytest.mark.parametrize(("statuses", "bands"), BENT.items())
@pytest.mark.parametrize(("move", "bonus"), [(DEFEND, 2), ("hit-the-deck mod=-5", -2)])
def test_odds_of_every_band_agree_with_icepool(statuses, bands, move, bonus):
    die = (2 @ icepool.d6 + bonus).map(lambda total: bands[(total >= 7) + (total >= 10)])
    miss, partial, full = (float(die.probability(band)) for band in range(3))
    story = bearing(statuses)
    assert story.chance(move) == pytest.approx(1 - miss, abs=1e-4)
    assert f"10+ {full:.0%}, 7-9 {partial:.0%}, miss {miss:.0%}" in story.log


@pytest.mark.parametrize(
    ("statuses", "shown"),
    [
        (["pinned"], "glitched (pinned)"),
        (["glitched", "pinned"], "degraded (glitched, pinned)"),
        (["degraded", "boosted"], "glitched (degraded, boosted)"),
        (["glitched", "boosted"], "cancelled out (glitched, boosted)"),
        (["stunned"], "glitched (stunned)"),
    ],
)
def test_one_status_sums_the_sources_and_names_them(statuses, shown):
    summed, *rest = bearing(statuses).fight.named("Oru").statuses
    assert f"{summed.name} ({', '.join(summed.sources)})" == shown
    assert not {one.name for one in rest} & {"glitched", "degraded", "boosted"}


@pytest.mark.parametrize(
    ("harm", "statuses"),
    [(3, set()), (4, {"stunned", "glitched"}), (5, {"wounded", "degraded"}), (9, {"dead"})],
)
def test_the_harm_track_has_six_boxes(harm, statuses):
    story = barricade("set Vex armour=3", f"damage Vex {harm}")
    assert (story["Vex"].hp, set(story["Vex"].statuses)) == (max(0, 6 - harm), statuses)
    assert story.do("hp Vex +6")["Vex"].statuses == {}


def test_the_dead_make_no_moves_and_are_skipped():
    story = barricade("damage Vex 6").refuses("Vex: hit-the-deck", "dead")
    assert story.do("next").active == "Drone"


def test_cover_is_lost_before_boxes():
    vex = barricade("set Vex cover=2", "damage Vex 3")["Vex"]
    assert (vex.cover, vex.hp) == (0, 5)


@pytest.mark.parametrize(
    ("words", "hp", "statuses", "held"),
    [
        ("concentrated harm_roll=9", 6, set(), ["rifle"]),
        ("concentrated harm_roll=8 harm_choice=damage", 5, set(), ["rifle"]),
        ("concentrated harm_roll=6 harm_choice=footing", 6, {"off balance", "glitched"}, ["rifle"]),
        ("concentrated harm_roll=6 harm_choice=item", 6, set(), []),
        ("concentrated harm_roll=6 harm_choice=track", 6, set(), ["rifle"]),
        ("concentrated harm_roll=5", 4, set(), ["rifle"]),
        ("concentrated harm_roll=5 harm=3", 3, set(), ["rifle"]),
        ("incidental harm_roll=2 harm_choice=damage", 5, set(), ["rifle"]),
    ],
)
def test_coming_under_fire_rolls_armour(words, hp, statuses, held):
    vex = barricade("set Vex armour=1 held=rifle", f"under-fire Vex {words}")["Vex"]
    assert (vex.hp, set(vex.statuses), vex.held) == (hp, statuses, held)


def test_odds_under_fire_agree_with_icepool():
    story, spared = barricade("set Vex armour=1"), (2 @ icepool.d6 + 1).probability(">=", 7)
    assert story.chance("under-fire Vex concentrated") == pytest.approx(float(spared), abs=1e-4)
    assert story.chance("under-fire Vex incidental") == 1


def test_fire_falls_on_a_whole_side_at_the_tables_harm():
    story = barricade("house harm=3", "under-fire party concentrated harm_roll=2")
    assert [story[name].hp for name in story.order] == [3, 3, 6]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("under-fire Oru", "incidental or concentrated"),
        ("under-fire Oru heavy", '"heavy".*incidental or concentrated'),
        ("under-fire Oru concentrated harm_roll=7", "footing, item, track or damage"),
        ("under-fire Vex concentrated", "covered"),
        ("open-fire Vex", "covered"),
        (f"open-fire Drone {PARTIAL}", "exposed, reload, less or return"),
        ("open-fire Drone with=pistol", "not held"),
        ("reload", "not unloaded"),
        ("position Hall shaky", '"shaky".*secure, untenable or open'),
        ("position Hall", "secure, untenable or open"),
    ],
)
def test_refusals(line, reason):
    barricade("status Vex covered", "set Oru slung=pistol").refuses(line, reason)


@pytest.mark.parametrize(
    ("words", "their_hp", "own_hp", "statuses"),
    [
        ("roll=7", 4, 6, set()),
        ("roll=6 choice=exposed", 4, 6, {"exposed"}),
        ("roll=6 choice=reload", 4, 6, {"unloaded"}),
        ("roll=4 choice=less", 5, 6, set()),
        ("roll=4 choice=return harm_roll=6", 4, 4, set()),
        ("roll=3", 6, 6, set()),
    ],
)
def test_open_fire_adds_coordination_and_has_a_cost_on_a_partial(words, their_hp, own_hp, statuses):
    story = barricade(f"open-fire Drone {words}")
    assert (story["Drone"].hp, story["Oru"].hp) == (their_hp, own_hp)
    assert set(story["Oru"].statuses) == statuses


def test_return_fire_does_not_reach_someone_covered():
    story = barricade("status Oru covered", f"open-fire Drone {PARTIAL} choice=return harm_roll=2")
    assert story["Oru"].hp == 6


@pytest.mark.parametrize(("band", "hp"), [(FULL, 3), (MISS, 6)])
def test_a_reload_weapon_is_empty_once_fired(band, hp):
    story = barricade("item musket damage=3 traits=reload", "set Oru held=torch,musket")
    assert story.do(f"open-fire Drone {band}")["Drone"].hp == hp
    story.refuses("open-fire Drone", "unloaded").do("reload", f"open-fire Drone {MISS}")


@pytest.mark.parametrize(
    ("change", "hold", "cover"),
    [
        ("place Oru Hall", 0, 0),
        ("place Oru none", 0, 0),
        ("set Oru place=Hall", 0, 0),
        ("place Oru barricade", 3, 2),
        ("position Barricade open", 0, 2),
        ("position Hall untenable", 3, 2),
        ("set Oru place=Hall cover=1", 0, 1),
        ("next round", 3, 2),
    ],
)
def test_hold_and_cover_go_with_the_position(change, hold, cover):
    oru = barricade("set Oru hold=3 cover=2", change)["Oru"]
    assert (oru.hold, oru.cover) == (hold, cover)


def test_a_table_may_let_cover_travel():
    story = barricade("house cover_travels=on", "set Oru cover=2", "place Oru Hall")
    assert story["Oru"].cover == 2


def test_a_place_is_open_unless_the_table_says_otherwise():
    story = barricade().refuses(f"Drone: {DEFEND}", "open")
    assert story.do("house footing=secure", f"Drone: {DEFEND} {FULL}")["Drone"].hold == 3
    assert story.do("house footing=open")["Drone"].hold == 0


def test_untenable_is_shown_by_whoever_is_in_the_place():
    story = barricade("position Hall untenable", "place Vex Hall", "place Drone Barricade")
    assert [name for name in story.order if "untenable" in story[name].statuses] == ["Vex"]


def test_the_field_groups_people_by_place():
    fight = barricade().fight
    rows = dict(fight.rules.system.presentation.field_rows(fight))
    assert rows == {"Barricade": "secure: Oru, Vex", "Hall": "open: Drone"}


def test_anyone_moves_at_any_time_and_only_the_gm_moves_the_spotlight():
    story = barricade(*[f"Drone: open-fire Vex {MISS}"] * 3)
    assert (story.active, story["Oru"].init) == ("Oru", None)
    assert (story.do("next", "next").active, story.json["round"]) == ("Drone", 1)
    assert (story.do("next").active, story.json["round"]) == ("Oru", 2)


def test_a_rounds_end_names_the_exposed_and_untenable():
    story = barricade("status Oru exposed", "position Hall untenable", "next round")
    assert "exposed or untenable: Oru and Drone" in story.log


def test_moves_need_a_started_fight():
    Story("battle-moves", "add Oru pc").refuses("Oru: hit-the-deck", "not started")


@pytest.mark.parametrize("band", [FULL, PARTIAL, MISS])
@pytest.mark.parametrize(
    "line",
    [
        f"{DEFEND}!",
        f"{COVER}! Vex",
        f"{MAINTAIN}! choice=abandon",
        "hit-the-deck! choice=drop",
        "follow-through! Vex choice=dominate npc=Mech",
        "spend-hold! cover Vex",
        "spend-hold! suppress",
        "open-fire! Vex choice=return",
        "reload!",
        "under-fire! Vex concentrated",
    ],
)
def test_the_gm_may_override_any_need(line, band):
    story = barricade("add Mech", "status Vex covered", "status Drone unloaded", "damage Drone 6")
    story.do(f"Drone: {line} {band} harm_roll=2")
    assert "GM override" in story.log
    assert story["Drone"].hold >= 0
