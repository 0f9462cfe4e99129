import pytest

from tests.story import Story


@pytest.fixture
def fight():
    return Story(
        "freeform", "add Ash 10 init=20", "add Bo 10 init=15", "add Cy 10 init=10", "start"
    )


def turns(fight, count):
    return [(fight.do("next").active, fight.state.round) for _ in range(count)]


def turns_until_it_ends(fight, name, status):
    """Whose turn, in which round, it is when the status has gone."""
    while status in fight[name].statuses:
        fight.do("next")
    return fight.active, fight.state.round


def test_start_rolls_only_missing_initiative():
    fight = Story("freeform", "add Ash init=7", "add Bo init_bonus=3", "start init=12")
    assert (fight["Ash"].init, fight["Bo"].init, fight.active) == (7, 15, "Bo")
    fight.refuses("start", "already")


def test_ties_keep_the_order_of_adding_until_moved(fight):
    assert fight.do("set Cy init=15", "add Di init=15").order == ["Ash", "Bo", "Cy", "Di"]
    assert fight.do("raise Di", "lower Bo").order == ["Ash", "Di", "Bo", "Cy"]


def test_raising_past_a_higher_initiative_moves_one_place(fight):
    assert fight.do("add Di init=15", "raise Cy").order == ["Ash", "Bo", "Cy", "Di"]
    fight.refuses("raise Ash", "already first").refuses("lower Di", "already last")


def test_removing_another_leaves_the_turn_and_removing_its_holder_passes_it(fight):
    assert fight.do("next", "remove Ash").active == "Bo"
    assert fight.do("remove Bo").active == "Cy"
    assert fight.do("remove Cy").active is None
    assert fight.do("add Di", "next").active == "Di"


def test_a_newcomer_whose_place_has_gone_by_waits(fight):
    fight.do("next", "add Di init=25", "add Ed init=5")
    assert turns(fight, 3) == [("Cy", 1), ("Ed", 1), ("Di", 2)]


def test_reranking_gives_nobody_two_turns_and_costs_nobody_one(fight):
    fight.do("next", "set Cy init=30", "set Ash init=1")
    assert turns(fight, 4) == [("Cy", 1), ("Cy", 2), ("Bo", 2), ("Ash", 2)]


def test_whoever_hands_over_the_turn_comes_up_again(fight):
    fight.do("turn Cy")
    assert turns(fight, 3) == [("Ash", 1), ("Bo", 1), ("Ash", 2)]


def test_next_side_and_next_round_pass_for_all_who_are_left(fight):
    fight.do("set Bo side=party", "next side")
    assert (fight.active, *turns(fight, 1)) == ("Bo", ("Ash", 2))
    assert (fight.do("next round").active, fight.state.round) == ("Ash", 3)


def test_fallen_foes_are_skipped_but_not_player_characters(fight):
    fight.do("set Cy pc=on", "damage Ash,Bo,Cy 99")
    assert fight.active == "Ash"
    assert turns(fight, 2) == [("Cy", 1), ("Cy", 2)]
    fight.do("status Cy dead").refuses("next", "nobody is able")


@pytest.mark.parametrize(
    ("duration", "ends"),
    [
        ("1", ("Bo", 2)),
        ("2", ("Bo", 3)),
        ("until=round", ("Ash", 2)),
        ("until=start:Cy", ("Cy", 1)),
        ("until=end:Cy", ("Ash", 2)),
        ("until=start:Bo", ("Bo", 2)),
        ("until=end:Bo", ("Cy", 2)),
    ],
)
def test_a_timed_status_runs_out_when_it_should(fight, duration, ends):
    fight.do("next", f"status Ash prone {duration}")
    assert turns_until_it_ends(fight, "Ash", "prone") == ends


@pytest.mark.parametrize("fate", ["remove Bo", "damage Bo 99"])
def test_the_turn_of_someone_gone_still_times_a_status(fight, fate):
    fight.do("next", "status Ash prone 2", fate)
    assert turns_until_it_ends(fight, "Ash", "prone") == ("Cy", 3)


def test_a_status_given_before_the_start_counts_from_the_first_turn():
    fight = Story("freeform", "add Ash init=9", "add Bo init=1", "status Bo prone 2", "next")
    assert turns_until_it_ends(fight, "Bo", "prone") == ("Ash", 3)


def test_an_ended_fight_takes_no_actions_until_it_is_started_again(fight):
    fight.do("next", "end").refuses("attack Ash", "ended").refuses("next", "ended")
    assert fight.active is None
    assert fight.do("start").active == "Bo"
