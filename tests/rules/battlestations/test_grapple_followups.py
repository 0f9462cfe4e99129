import pytest

from tests.rules.battlestations.deck import (
    KARA_WINS_BY_4,
    NEXT_PHASE,
    fight,
    lying,
    needs,
    refusals,
)

FOLLOW_UPS = ["block Grunt", "crush Grunt", "hinder Grunt", "throw Grunt", "wrest Grunt laser"]
AIRLOCK = "feature airlock Lock 1,1"


def won(*lines):
    return fight("set Grunt slung=laser", KARA_WINS_BY_4, *lines)


@pytest.mark.parametrize("line", FOLLOW_UPS)
def test_each_follow_up_takes_one_grapple_won_against_that_target(line):
    fight("set Grunt slung=laser").refuses(line, "grapple won")
    won(line).refuses("crush Grunt", "grapple won")
    won("add Boss slung=laser").refuses(line.replace("Grunt", "Boss"), "grapple won")


def test_a_block_shortens_the_move_to_the_end_of_the_next_phase():
    story = won("block Grunt", "next").refuses("move 3,0", "path").do("move 2,0", *NEXT_PHASE)
    story.refuses("move 4,0", "path").do(*NEXT_PHASE, "move 7,0")
    assert story["Grunt"].statuses == {}


@pytest.mark.parametrize("line", ["move 2,0", "move", "puff 2,0", "pop 2,0", "mad-dash"])
def test_a_block_to_0_immobilises(line):
    story = won("set Grunt species=whistler move=4", "block Grunt", "next")
    story.refuses(line, "blocked.*immobilised")


def test_a_lesser_block_leaves_the_puff_whole():
    story = won("set Grunt species=whistler", "block Grunt", "next", "puff 11,0")
    assert story["Grunt"].at == [11, 0]


@pytest.mark.parametrize(
    ("change", "hp"),
    [("armour=0", 6), ("armour=1", 7), ("species=zoallan", 8), ("species=silicoid", 9)],
)
def test_a_crush_deals_the_margin_less_armour_and_abilities(change, hp):
    assert won(f"set Grunt {change}", "crush Grunt soak=3")["Grunt"].hp == hp


def test_a_tentac_cannot_reroll_a_crush():
    story = won("set Grunt species=tentac")
    story.on_screen("crush Grunt")
    assert story["Grunt"].hp == 6


def test_each_6_points_of_crushing_raise_a_bots_damage_level():
    story, levels = fight("set Grunt species=bot hp=40 max_hp=40"), []
    for _ in range(5):
        levels.append(story.do(KARA_WINS_BY_4, "crush Grunt")["Grunt"].damage_level)
        story.do("next side")
        if story.active == "Grunt":
            story.do("next side")
    assert levels == [0, 1, 2, 2, 3]
    assert "disabled" in story["Grunt"].statuses


def test_a_hindrance_weighs_on_the_next_phase_only():
    story = won("hinder Grunt", "next")
    for natural in (7, 11, 7):
        assert story.chance("attack Kara") == needs(natural)
        story.do(*NEXT_PHASE)


@pytest.mark.parametrize(
    ("lines", "lands"),
    [
        (["throw Grunt"], [5, 0]),
        (["throw Grunt 1,9"], [1, 4]),
        (["throw Grunt 1,-1"], [1, -4]),
        (["wall 4,0", "throw Grunt"], [3, 0]),
        (["wall 2,0", "throw Grunt"], [1, 0]),
        (["add Boss at=5,0", "throw Grunt"], [4, 0]),
        (["place Grunt none", "throw Grunt"], None),
        ([AIRLOCK, "throw Grunt choice=squares"], [5, 0]),
        ([AIRLOCK, "throw Grunt 9,0"], [5, 0]),
        (["feature airlock Lock 9,9", "throw Grunt"], [5, 0]),
        (["set Kara,Grunt traits=powered-armour", "throw Grunt"], [5, 0]),
    ],
)
def test_a_throw_goes_the_margin_and_the_winner_stays(lines, lands):
    story = won(*lines)
    assert (story["Grunt"].at, story["Kara"].at) == (lands, [0, 0])


@pytest.mark.parametrize(("vs", "statuses", "at"), [(7, ["spaced"], None), (8, [], [1, 0])])
def test_athletics_saves_the_loser_from_an_airlock(vs, statuses, at):
    grunt = won(AIRLOCK, f"throw Grunt choice=airlock vs={vs}")["Grunt"]
    assert (list(grunt.statuses), grunt.at) == (statuses, at)


def test_the_screen_asks_about_the_airlock():
    story = won(AIRLOCK, "status Grunt helpless")
    [question] = story.on_screen("throw Grunt", "airlock")
    assert [option.value for option in question.options] == ["squares", "airlock"]
    assert "spaced" in story["Grunt"].statuses


@pytest.mark.parametrize("slot", ["held", "slung"])
def test_wrest_takes_a_held_or_slung_item(slot):
    story = won(f"set Grunt {slot}=sword", "wrest Grunt sword")
    assert (story["Kara"].held, getattr(story["Grunt"], slot)) == (["blaster", "sword"], [])


@pytest.mark.parametrize(("words", "square"), [("drop", "0,0"), ("drop 1,1", "1,1")])
def test_dropping_what_is_wrested_needs_no_hand(words, square):
    story = won("set Kara held=blaster,sword", f"wrest Grunt laser {words}")
    assert (lying(story), story["Grunt"].slung) == ([("laser", square)], [])


def test_a_wrested_grenade_is_not_set_off():
    story = won("set Grunt held=grenade", "wrest Grunt grenade drop", *NEXT_PHASE)
    assert (story["Kara"].hp, lying(story)) == (8, [("grenade", "0,0")])


@refusals(
    ("set Grunt traits=powered-armour", "throw Grunt", "powered armour"),
    ("throw Grunt choice=airlock", "airlock"),
    ("feature airlock Lock 9,9", "throw Grunt choice=airlock", "airlock is adjacent"),
    (AIRLOCK, "throw Grunt", "choice=.*squares or airlock"),
    ("set Kara held=blaster,sword", "wrest Grunt laser", "empty hand"),
    ("set Grunt pack=sword", "wrest Grunt sword", "held or slung"),
    ("item vest traits=armour", "set Grunt slung=vest", "wrest Grunt vest", "armour"),
    ("set Grunt held=cyberware", "wrest Grunt cyberware", "cyberware"),
    ("wrest Grunt laser drop 5,5", "adjacent"),
    ("wall 0,1", "wrest Grunt laser drop 0,1", "wall"),
)
def test_refusals(before, line, reason):
    won(*before).refuses(line, reason)
