"""The range ladder, repositioning and wrestling."""

import icepool
import pytest

from tests.rules.gladiator.test_strikes import FEINT, LIGHT, MISS, arena, next_budgets
from tests.story import Story

LADDER = ["close", "melee", "disengaged-1", "disengaged-2", "disengaged-3", "fully-disengaged"]
WON = "roll=20 vs=1"


def ranges(story):
    """As the field pane draws them, by the pair's initials."""
    fight = story.fight
    return {
        "".join(sorted(name[0] for name in pair.split(" · "))): drawn.split()[-1]
        for pair, drawn in fight.rules.system.presentation.field_rows(fight)
    }


@pytest.mark.parametrize(("way", "rungs"), [("withdraw", LADDER), ("advance", LADDER[::-1])])
def test_a_maneuver_is_one_step_until_the_ladder_ends(way, rungs):
    story, line = arena("set Crixus momentum=9", apart=rungs[0]), f"maneuver Varro {way}"
    assert [ranges(story.do(line))["CV"] for _ in rungs[1:]] == rungs[1:]
    story.refuses(line, f"cannot {way} from {rungs[-1]}")


def test_each_pair_keeps_its_own_range():
    story = arena("add Nasir init=1", "maneuver Nasir advance", "range Nasir Varro close")
    assert ranges(story) == {"CV": "melee", "CN": "disengaged-1", "NV": "close"}
    story.refuses("light-strike Nasir mid", "melee").do("next", "grapple Nasir")


def test_a_pair_starts_at_the_tables_range():
    story = Story("gladiator", "add Crixus", "add Varro")
    assert ranges(story) == {"CV": "disengaged-2"}
    assert ranges(story.do("house start_range=melee")) == {"CV": "melee"}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("maneuver Varro", "advance or withdraw"),
        ("maneuver Varro sideways", '"sideways".*advance or withdraw'),
        ("maneuver Varro advance contest=maybe", '"maybe"'),
        ("range Crixus Varro", "close, melee, disengaged-1"),
        ("range Crixus Varro far", '"far".*close, melee, disengaged-1'),
        ("range Crixus Crixus melee", "two different"),
        ("reposition", "attack or defence"),
        ("reposition style", '"style".*attack or defence'),
        ("grapple Varro", "close"),
        ("tackle Varro head", '"head".*high, mid or low'),
        ("break-free", "not restrained"),
    ],
)
def test_refusals_in_melee(line, reason):
    arena().refuses(line, reason)


@pytest.mark.parametrize(
    ("house", "dice", "after", "left"),
    [
        ("contest_cost=1", "roll=11 vs=10", "close", 3),
        ("contest_cost=1", "roll=10 vs=10", "melee", 3),
        ("mover_wins_ties=on contest_cost=0.5", "roll=10 vs=10", "close", 3.5),
    ],
)
def test_a_contested_mover_must_roll_higher_and_both_pay(house, dice, after, left):
    story = arena(f"house {house}", "set Varro flow=5", f"MV Varro advance contest=yes {dice}")
    assert ranges(story)["CV"] == after
    assert (story["Crixus"].momentum, story["Varro"].momentum) == (3, left)


@pytest.mark.parametrize(
    ("plight", "reason"),
    [
        ("range Crixus Varro disengaged-1", "melee or close"),
        ("set Varro momentum=0.9", "momentum"),
        ("status Varro taunted", "taunted"),
        ("hp Varro =0", "cannot act"),
    ],
)
def test_a_contest_that_is_impossible_is_refused_and_not_offered(plight, reason):
    story = arena(plight).refuses("maneuver Varro withdraw contest=yes", reason)
    story.on_screen("maneuver Varro withdraw")


@pytest.mark.parametrize(
    ("line", "lead"),
    [
        ("maneuver Varro advance contest=yes", 0),
        ("grapple Varro", 2),
        ("tackle Varro mod=3", 5),
        ("Varro: break-free", -2),
    ],
)
def test_odds_of_a_contest_agree_with_icepool(line, lead):
    story = arena("set Crixus flow=3", "set Varro flow=1", f"tackle Varro {WON}")
    chance = (icepool.d20 + lead - icepool.d20).probability(">", 0)
    assert story.chance(line) == pytest.approx(float(chance))


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        (["reposition attack"], 0.65),
        (["reposition attack"] * 2, 0.75),
        (["status Crixus poised", "reposition attack"], 0.7),
        (["next", "reposition defence", "next"], 0.45),
        (["next", "reposition defense", "next"], 0.45),
    ],
)
def test_repositioning_is_worth_two_on_the_next_attack_only(lines, chance):
    story = arena(*lines)
    assert story.chance(LIGHT) == chance
    assert story.do(f"{LIGHT} {MISS}").chance(LIGHT) == 0.55


def test_a_feint_ignores_a_defensive_reposition_but_uses_it_up():
    story = arena("next", "reposition defence", "next", f"{FEINT} roll=2")
    assert (story["Crixus"].flow, story["Varro"].statuses) == (1, {})


def test_repositioning_needs_someone_standing_at_melee_or_close():
    story = arena("add Nasir init=1", apart="disengaged-1")
    story.refuses("reposition attack", "melee or close")
    story.do("range Crixus Nasir close", "reposition attack", "hp Nasir =0")
    story.refuses("reposition attack", "melee or close")


@pytest.mark.parametrize(("verb", "apart"), [("grapple", "close"), ("tackle", "melee")])
@pytest.mark.parametrize(("vs", "statuses", "budget"), [(10, {"restrained"}, 4), (11, set(), 3)])
def test_a_grapple_adds_flow_and_a_tie_is_the_defenders(verb, apart, vs, statuses, budget):
    story = arena("set Crixus flow=2", "set Varro flow=1", "Varro: guard low", apart=apart)
    story.do(f"{verb} Varro low roll=10 vs={vs}")
    assert (set(story["Varro"].statuses), story["Varro"].guards) == (statuses, [])
    assert (ranges(story)["CV"], story["Crixus"].flow) == ("close", 2)
    assert next_budgets(story) == (budget, 4)


def test_a_table_may_give_the_grappler_the_tie():
    story = arena("house grappler_wins_ties=on", "tackle Varro roll=9 vs=9")
    assert "restrained" in story["Varro"].statuses


def test_a_tackle_starts_from_melee():
    arena(apart="close").refuses("tackle Varro", "melee")


@pytest.mark.parametrize(
    ("line", "apart"),
    [("MV Nasir withdraw", "melee"), ("tackle Nasir", "melee"), ("LU Nasir mid", "disengaged-1")],
)
def test_the_restrained_may_strike_but_not_change_range(line, apart):
    story = arena("add Nasir init=1", f"range Varro Nasir {apart}", f"tackle Varro {WON}", "next")
    story.refuses(line, "restrained").do("light-strike Crixus mid")


@pytest.mark.parametrize(("vs", "statuses"), [(8, set()), (9, {"restrained"})])
def test_breaking_free_is_the_grapple_contest(vs, statuses):
    story = arena("set Crixus flow=1", f"tackle Varro {WON}", "next", f"break-free roll=10 vs={vs}")
    assert (set(story["Varro"].statuses), story["Varro"].momentum) == (statuses, 3)


def test_a_hold_that_the_gm_gave_is_broken_against_a_bare_d20():
    story = arena("house break_free_cost=2", "status Crixus restrained", "break-free roll=2 vs=1")
    assert (story["Crixus"].statuses, story["Crixus"].momentum) == ({}, 2)


@pytest.mark.parametrize(
    ("event", "held"),
    [
        ("maneuver Varro withdraw", False),
        ("range Crixus Varro melee", False),
        ("hp Crixus =0", False),
        ("remove Crixus", False),
        ("maneuver Nasir advance", True),
        ("next round", True),
    ],
)
def test_a_hold_ends_when_the_holder_falls_or_moves_away(event, held):
    story = arena("add Nasir init=1", f"tackle Varro {WON}", event)
    assert ("restrained" in story["Varro"].statuses) == held


def test_each_of_two_holds_ends_on_its_own():
    story = arena("add Nasir init=13", "range Nasir Varro close", f"tackle Varro {WON}", "next")
    story.do(f"grapple Varro {WON}", "next").on_screen(f"break-free {WON}", "Nasir")
    story.refuses("break-free Nasir", "Nasir has not restrained")
    assert story.do(f"break-free {WON}")["Varro"].statuses == {}
