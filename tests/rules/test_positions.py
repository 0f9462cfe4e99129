"""A position is a place, bodies take room, and words have a reach."""

import pytest

from tests.story import Story


def defended(system, *lines):
    people = ("add K pc init=9 at=0,0", "add D pc init=5 at=2,0", "add G init=1 at=0,4")
    return Story(f"{system}+battle-moves", *people, *lines, "start", "defend roll=12")


@pytest.mark.parametrize("system", ["battlestations", "momentum", "d20", "freeform"])
def test_a_position_does_not_reach_through_a_wall(system):
    defended(system).do("spend-hold cover D")
    defended(system, "wall 1,-9..1,9").refuses("spend-hold cover D", "not in the same place")


@pytest.mark.parametrize("line", ["move 2,2", "place G 2,1", "set G at=2,1"])
@pytest.mark.parametrize("system", ["battlestations", "momentum", "d20"])
def test_the_suppressed_come_no_nearer_to_any_of_the_position(system, line):
    story = defended(system, "place G 5,2").do("place K 0,-2", "spend-hold suppress G", "turn G")
    story.refuses(line, "suppressed").do("move 6,3")


def test_the_suppressed_are_not_carried_in():
    story = defended("battlestations", "add H at=0,5").do("spend-hold suppress G", "next side")
    story.do("H: carry-the-fallen G").refuses("H: move 0,3", "G is suppressed")


@pytest.mark.parametrize("line", ["place G Depot", "set G place=Depot"])
@pytest.mark.parametrize("rules", ["battle-moves", "gladiator+battle-moves"])
def test_the_suppressed_stay_out_of_a_named_place_though_its_defender_leaves(rules, line):
    story = Story(rules, "add K pc place=Depot hold=1", "add G place=Street", "start")
    story.do("K: spend-hold suppress", "place K Roof").refuses(line, "suppressed")


def test_the_suppressed_do_not_follow_a_withdrawal():
    lines = ("add K pc init=9 hold=1", "add G init=1", "range K G melee", "start")
    story = Story("gladiator+battle-moves", *lines, "spend-hold suppress G")
    story.refuses("maneuver G withdraw contest=yes", "suppressed")
    assert story.on_screen("maneuver G withdraw") == []


@pytest.mark.parametrize(
    "line",
    [
        "status K untenable",
        "position Wall untenable",
        "D: provide-covering-fire K roll=8",
        "G: follow-through H roll=12 choice=dominate",
    ],
)
def test_hold_is_lost_however_the_position_turns_untenable(line):
    people = ("add K pc place=Wall hold=3", "add D pc place=Wall", "add G", "add H")
    assert Story("battle-moves", *people, "start", "H: hit-the-deck roll=12", line)["K"].hold == 0


@pytest.mark.parametrize(("place", "is_glitched"), [("Street", True), ("Bunker", False)])
def test_another_open_place_is_not_safety(place, is_glitched):
    places = ("position Pit untenable", "position Bunker secure")
    story = Story("battle-moves", "add O pc place=Pit", *places, "start", "maintain roll=8")
    assert ("glitched" in story.do(f"place O {place}")["O"].statuses) == is_glitched


def pair(rules, *lines, apart=2):
    return Story(rules, "add K pc init=9 at=0,0", f"add G init=1 at={apart},0", *lines, "start")


@pytest.mark.parametrize("rules", ["battlestations", "momentum", "d20"])
def test_nobody_ends_a_move_on_someone_standing(rules):
    pair(rules, "set G hp=5").refuses("move 2,0", "occupied").do("damage G 99", "move 2,0")


def test_a_shove_stops_short_of_someone():
    story = pair("momentum", "add H init=0 at=4,0", apart=1).do("shove G points=5 choice=back")
    assert story["G"].at == [3, 0]


def test_the_gm_is_warned_of_placing_one_on_another():
    assert "G already stands on 2,0" in pair("freeform").do("place K 2,0").log


@pytest.mark.parametrize(("preset", "farthest"), [("original", 5), ("recommended", 4)])
def test_an_enemys_square_costs_2_to_pass(preset, farthest):
    story = pair("battlestations", f"house preset={preset}", "wall -1,-1..9,-1 -1,1..9,1")
    story.refuses(f"move {farthest + 1},0", "no path").do(f"move {farthest},0")


@pytest.mark.parametrize("freed", ["G: let-go K", "G: hinder K", "damage G 99"])
def test_whoever_loses_a_grapple_stays_until_it_is_followed_up_or_let_go(freed):
    story = pair("battlestations", apart=1).do("grapple G free=no roll=3 vs=12")
    story.refuses("move -3,0", "lost a grapple").do(freed, "K: move -3,0")


@pytest.mark.parametrize("spoiler", ["G: shove K points=1 choice=back", "status K prone"])
def test_being_moved_or_knocked_down_spoils_a_run(spoiler):
    def after_a_run(*lines):
        return pair("momentum", "set K athletics=2", apart=7).do("move 6,0", "next", *lines, "next")

    after_a_run().do("move 6,4 jump=4 running")
    after_a_run(spoiler, "set K momentum=1").do(*["clear K prone"] * ("prone" in spoiler)).refuses(
        "move 6,4 jump=4 running", "running start needs"
    )


@pytest.mark.parametrize("place", ["0,0", "none"])
def test_half_a_move_is_never_a_run(place):
    pair("momentum", f"place K {place}").refuses("reposition jump=3 running", "running start needs")


@pytest.mark.parametrize("lines", [["place G 31,0"], ["wall 1,-9..1,9"], ["damage G 99"]])
def test_demoralize_needs_someone_in_sight_and_earshot(lines):
    pair("momentum", *lines).refuses("demoralize G", "out of")


def test_no_momentum_is_gained_from_the_fallen():
    story = pair("momentum", "damage G 99", "set K momentum=-3")
    assert story.do("decisive-strike G points=0 location=head")["K"].momentum == -3


@pytest.mark.parametrize(("hp", "flow"), [(0, 0), (1, 1)])
@pytest.mark.parametrize("line", ["feint G high", "split-strike G high mid"])
def test_no_flow_is_gained_from_the_fallen(line, hp, flow):
    story = pair("gladiator", "range K G melee", f"hp G ={hp}")
    assert story.do(f"{line} roll=20")["K"].flow == flow


@pytest.mark.parametrize(
    "cut", [["wall 1,0"], ["feature door Gate 1,0", "open Gate", "close Gate"]]
)
def test_a_wall_or_a_closed_door_cuts_a_grab(cut):
    story = pair("momentum").do("grapple G points=1")
    assert "grabbed" in story["G"].statuses
    assert "grabbed" not in story.do(*cut)["G"].statuses


def test_a_sword_is_more_than_a_fist_in_the_recommended_rulings():
    def wound(preset):
        story = pair("momentum", f"house preset={preset}", "set K held=sword")
        return story.do("decisive-strike G points=0 location=torso")["G"].wounds

    assert (wound("original"), wound("recommended")) == (["torso 1"], ["torso 3"])


def besieged(system, *lines):
    cast = (
        "add K pc init=9 at=0,0",
        "add D pc init=8 at=1,0",
        "add G init=2 at=5,0",
        "add H init=1 at=6,0",
    )
    return Story(f"{system}+battle-moves", *cast, *lines, "start", "K: defend roll=12")


def test_a_suppressed_enemy_is_not_thrown_forward_by_a_friend():
    story = besieged("battlestations").do("spend-hold suppress G", "next side")
    story.do("H: grapple G free=no roll=12 vs=2").refuses("H: throw G 0,0", "suppressed")
    story.do("H: throw G 5,9")


def test_a_suppressed_enemy_is_not_shoved_forward_by_a_friend():
    story = besieged("momentum").do("spend-hold suppress G").refuses("H: shove G", "suppressed")
    story.do("place H 4,0", "place D 6,0", "next", "shove G roll=12 vs=2 choice=back")


def test_a_suppressed_gladiator_does_not_close_on_anyone_in_the_position():
    cast = ("add K pc init=9 place=Gate", "add D pc init=8 place=Gate", "add G init=1 place=Sand")
    story = Story("gladiator+battle-moves", *cast, "position Gate secure", "start")
    story.do("K: defend roll=12", "K: spend-hold suppress G")
    story.refuses("G: maneuver D advance", "suppressed").refuses("G: lunge D", "suppressed")
    story.refuses("gm-move split G place=Gate", "suppressed")


def test_the_gm_splits_someone_off_to_a_square():
    story = besieged("d20", "wall 3,3")
    story.refuses("gm-move split K place=3,3", "wall").refuses(
        "gm-move split K place=5,0", "occupied"
    )
    assert (story.do("gm-move split K place=0,9")["K"].at, story["K"].hold) == ([0, 9], 0)


def test_a_position_on_a_map_is_lost_through_anyone_in_it():
    story = besieged("d20", "place K -1,0").do("place K -3,0", "gm-move untenable D")
    assert (story["K"].hold, list(story["K"].statuses)) == (0, ["untenable"])


def test_whoever_walks_into_a_lost_position_cannot_defend_it():
    story = besieged("d20", "place D 0,7").do("gm-move untenable K", "next", "move 0,2")
    story.refuses("defend", "untenable")
    assert story.do("move 0,3")["D"].statuses == {}


def test_a_friends_untenable_course_is_their_own():
    story = besieged("d20", "place D 0,7").do("status K untenable", "next", "move 0,2")
    assert story["D"].statuses == {}


def test_naming_a_position_does_not_overrule_the_gm():
    story = Story("battle-moves", "add K pc", "add G place=Street", "position Street open", "start")
    story.refuses("defend roll=12 place=Street", "Street is open")


def test_the_loser_of_a_grapple_is_not_carried_off():
    people = ("add K pc at=0,0", "add G at=1,0", "add H at=2,0")
    story = Story("battlestations", *people, "start", "next", "G: grapple K free=no roll=2 vs=12")
    story.refuses("H: carry-the-fallen G", "lost a grapple")


@pytest.mark.parametrize("system", ["battlestations", "momentum", "d20"])
def test_the_gm_is_told_when_someone_rises_under_another(system):
    story = Story(system, "add K pc 5 at=0,0", "add D pc 5 at=1,0", "damage K 5", "place D 0,0")
    assert "K and D now share 0,0" in story.do("hp K +3").log


def test_the_gm_is_told_when_a_friend_is_put_down_awake():
    story = Story("battlestations", "add K pc at=0,0", "add D pc at=1,0", "start")
    assert "share" not in story.do("carry-the-fallen D").log
    assert "K and D now share 0,0" in story.do("put-down D").log


def test_a_d20_grapple_ends_out_of_reach():
    story = Story("d20", "add K pc 9 at=0,0", "add G 9 at=1,0", "status K grappled by=G")
    assert "grappled" in story.do("place G 1,1")["K"].statuses
    assert "grappled" not in story.do("place G 3,0")["K"].statuses


def test_nobody_runs_up_to_a_jump_with_no_speed():
    story = Story("momentum", "add K pc athletics=3 speed=0 at=0,0", "start")
    story.refuses("jump jump=2 running", "cannot run")
