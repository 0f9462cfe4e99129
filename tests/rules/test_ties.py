"""A tie ends when its cause does, and an effect lasts long enough to matter."""

import pytest

from tests.story import Story

JOINED = ["battlestations", "momentum", "gladiator", "freeform"]


def fight(rules, *lines):
    people = ("add K pc hp=20 init=9", "add G hp=20 init=5", "add H hp=20 init=4")
    return Story(rules, *people, *lines, "start")


def joined(base, *lines):
    return fight(f"{base}+battle-moves", "set K,G,H held=laser", *lines)


@pytest.mark.parametrize(
    ("asleep", "waking"),
    [
        ("hp G =0", "hp G +1"),
        ("status G helpless", "clear G helpless"),
        ("set G side=party", "set G side=foes"),
    ],
)
def test_a_carried_enemy_who_wakes_is_free(asleep, waking):
    story = fight("battlestations", asleep).do("carry-the-fallen G", waking)
    assert story["K"].statuses == story["G"].statuses == {}


def test_a_carried_friend_who_wakes_is_still_carried():
    story = fight("battlestations", "set G side=party hp=0").do("carry-the-fallen G", "hp G +1")
    assert "carried" in story["G"].statuses


@pytest.mark.parametrize("state", ["hp G =0", "status G helpless"])
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("momentum", "cautious-strike G"),
        ("momentum", "shove G choice=prone"),
        ("momentum", "disarm G club"),
        ("gladiator", "tackle G"),
    ],
)
def test_the_fallen_and_the_helpless_win_no_contest(rules, line, state):
    lines = (
        ("item club enc=4", "set G held=club athletics=9 defence=9")
        if rules == "momentum"
        else ("range K G melee",)
    )
    story = fight(rules, *lines, state)
    assert story.chance(line) == 1
    story.do(f"{line} roll=2 vs=12")
    assert "failure" not in story.log
    assert "next round" not in story.log


def test_the_helpless_break_no_hold_and_keep_none():
    story = fight("momentum").do("grapple G points=1", "next", "status G helpless")
    assert "grabbed" in story.do("escape roll=12 vs=2")["G"].statuses
    assert "grabbed" not in story.do("status K helpless")["G"].statuses


@pytest.mark.parametrize(
    ("rules", "line"),
    [("momentum", "grapple G points=1"), ("gladiator", "grapple! G roll=20 vs=1")],
)
def test_a_hand_that_grips_is_not_empty(rules, line):
    story = fight(rules).do(line)
    assert story.fight.named("K").empty_hands == 1
    assert story.do("hp G =20", "remove G").fight.named("K").empty_hands == 2


@pytest.mark.parametrize("how", ["set K held=cannon", "hand K cannon", "set K slung=cannon"])
def test_a_heavy_weapon_is_a_load_however_it_was_come_by(how):
    story = fight(
        "battlestations", "item cannon traits=heavy", "set G held=cannon", "place K 0,0", how
    )
    assert story.chance("check combat 8") == pytest.approx(3 / 36, abs=1e-4)
    assert "carrying" in story["K"].statuses
    story.refuses("move 5,0", "4 squares").do("move 4,0")


def test_a_maneuver_that_is_stopped_leaves_one_pinned():
    story = joined("gladiator", "range K G melee", "status K pinned")
    assert "pinned" in story.do("maneuver G withdraw contest=yes roll=1 vs=20")["K"].statuses
    assert "pinned" not in story.do("maneuver G withdraw")["K"].statuses


@pytest.mark.parametrize("last", ["hp H =0", "remove H"])
def test_a_pin_ends_with_the_last_enemy(last):
    story = fight("battle-moves", "status K pinned").do("hp G =0")
    assert "pinned" in story["K"].statuses
    assert "pinned" not in story.do(last)["K"].statuses


def test_follow_through_secures_an_untenable_course_and_not_the_open_place():
    story = fight("battle-moves", "add D pc place=Street", "status D untenable")
    story.do("D: hit-the-deck roll=2", "follow-through D roll=12 choice=secure")
    assert story["D"].statuses == {}
    story.refuses("D: defend", "Street is open")


@pytest.mark.parametrize("base", JOINED)
@pytest.mark.parametrize(
    ("move", "status"),
    [
        ("provide-covering-fire H", "covered"),
        ("H: hit-the-deck", "safe"),
        ("H: maintain!", "holding on"),
    ],
)
def test_the_last_sides_shelter_lasts_until_the_enemy_has_had_a_shot(base, move, status):
    story = joined(base).do("next", f"{move} roll=12", "next side")
    assert (story.active, status in story["H"].statuses) == ("K", True)
    assert status not in story.do("next")["H"].statuses


@pytest.mark.parametrize("line", ["provide-covering-fire H roll=12", "spend-hold! suppress H"])
def test_cover_and_suppression_end_when_the_gunner_falls(line):
    story = fight("battle-moves").do(line)
    assert story["H"].statuses
    assert not story.do("hp K =0")["H"].statuses


def test_suppressions_by_several_defenders_all_stand():
    people = ("set K at=0,0 hold=1", "add D pc at=10,0 hold=1", "place G 5,0")
    story = joined("battlestations", *people).do(
        "spend-hold suppress G", "D: spend-hold suppress G", "next side"
    )
    story.refuses("move 4,0", "advance on K").refuses("pop 6,0", "advance on D").do("move 5,3")
    assert not story.do("next")["G"].statuses


def test_suppression_stops_a_move_toward_someone_with_no_positions():
    story = joined("battlestations", "set K hold=1").do("spend-hold suppress", "next")
    story.refuses("move K", "suppressed")


def test_a_position_on_a_map_is_the_squares_round_where_it_was_defended():
    story = joined("battlestations", "place K 0,0", "add D pc at=4,0").do(
        "defend roll=12", "move 2,0"
    )
    story.refuses("spend-hold cover D", "within 2 of 0,0").do("place D 0,2", "spend-hold cover D")
    assert story.do("place D 0,1")["D"].cover == 2
    assert story.do("place D 0,3")["D"].cover == 0
    assert (story["K"].hold, story.do("place K 3,0")["K"].hold) == (2, 0)


@pytest.mark.parametrize(
    ("before", "term"),
    [
        (["status K confused amount=2"], "-2 confused"),
        (["pop"], "-1 popped"),
        (["prepare attack", "next", "next side"], "+1 prepared"),
    ],
)
def test_what_is_for_the_next_action_goes_with_one_put_off_by_overwatch(before, term):
    story = fight("battlestations").do(*before, "overwatch trouble attack", "next", "K: attack G")
    assert term in story.log
    assert story["K"].statuses == {}


def test_it_is_lost_with_an_overwatch_that_is_never_used():
    story = fight("battlestations", "status K confused").do(
        "overwatch trouble attack", "next", "next side"
    )
    assert story["K"].statuses == {}
