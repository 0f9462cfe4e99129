import pytest

from tests.rules.battlestations.deck import (
    NEXT_PHASE,
    fight,
    lying,
    needs,
    refusals,
)
from tracker.engine.state.common import ITEM

FULL_HANDS = "set Kara held=blaster,sword"
LASER_NEARBY = "feature item laser 0,1"
LASER_UNDER_GRUNT = "feature item laser 1,0"
BREAK_BLASTER = ("next", "attack-personal-equipment Kara blaster roll=12", "next")
QUICK = [
    # The line, the roll it needs from Kara, and what she then holds
    ("quickdraw knife", 6, ["blaster", "knife"]),
    ("quicksling blaster", 6, []),
    ("quickgive Grunt blaster", 6, []),
    ("quickpick laser", 6, ["blaster", "laser"]),
    ("quicksnatch laser", 9, ["blaster", "laser"]),
    ("quickswitch blaster knife", 9, ["knife"]),
]


def every_item(story):
    carried = [story[name].held + story[name].slung + story[name].pack for name in story.order]
    return sorted([item for items in carried for item in items] + [one[0] for one in lying(story)])


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("draw knife", ["blaster", "knife"]),
        ("sling blaster", []),
        ("give Grunt blaster", []),
        ("pick-up laser", ["blaster", "laser"]),
    ],
)
def test_an_action_moves_one_item_and_loses_none(line, held):
    story = fight(LASER_NEARBY, line).refuses("brace", "action")
    assert story["Kara"].held == held
    assert every_item(story) == ["blaster", "knife", "laser", "medkit"]


@pytest.mark.parametrize(("quick", "roll"), [("", ""), ("quick", "roll=6")])
def test_items_arrive_where_they_were_sent(quick, roll):
    assert fight(f"{quick}sling blaster {roll}")["Kara"].slung == ["knife", "medkit", "blaster"]
    assert fight(f"{quick}give Grunt blaster {roll}")["Grunt"].held == ["blaster"]


def test_dropping_is_free():
    story = fight("drop-item blaster")
    assert (story["Kara"].held, lying(story)) == ([], [("blaster", "0,0")])
    assert story.do("pick-up blaster")["Kara"].held == ["blaster"]


def test_the_nearest_of_two_alike_is_picked_up():
    story = fight("feature item laser 5,5", LASER_NEARBY, "pick-up laser")
    assert lying(story) == [("laser", "5,5")]


@pytest.mark.parametrize("line", ["pick-up laser", "quickpick laser roll=9"])
@pytest.mark.parametrize(("hp", "left", "held"), [(8, 5, 2), (3, 0, 1)])
def test_whoever_stands_on_the_item_strikes_first(line, hp, left, held):
    story = fight(LASER_UNDER_GRUNT, f"hp Kara ={hp}", f"{line} free=9 free_dmg=5")
    assert (story["Kara"].hp, len(story["Kara"].held)) == (left, held)


@pytest.mark.parametrize(
    ("change", "words", "strikes"),
    [
        ("side=foes", "", True),
        ("side=foes", "free=no", False),
        ("hp=0", "", False),
        ("side=party", "", False),
        ("side=party", "free=yes", True),
        ("side=party", "free=9", True),
    ],
)
def test_an_ally_on_the_item_strikes_only_when_told_to(change, words, strikes):
    story = fight(LASER_UNDER_GRUNT, f"set Grunt {change}", f"pick-up laser {words}")
    assert any(verb == "free-attack" for _, verb, *_ in story.outcomes) == strikes


def test_packing_and_unpacking_take_two_actions_each():
    story, packs = fight(), []
    for line in ("pack blaster", "pack blaster", "unpack blaster", "unpack blaster"):
        packs.append(story.do(line, *NEXT_PHASE)["Kara"].pack)
    assert packs == [[], ["blaster"], ["blaster"], []]
    assert story["Kara"].held == ["blaster"]


@pytest.mark.parametrize(
    ("between", "packed"),
    [
        (["move 0,2", "drop-item sword"], ["blaster"]),
        (["brace", *NEXT_PHASE], []),
        (["pack sword", *NEXT_PHASE], []),
        (NEXT_PHASE, []),
    ],
)
def test_only_another_action_or_a_lost_turn_undoes_half_a_job(between, packed):
    story = fight(FULL_HANDS, "pack blaster", *NEXT_PHASE, *between, "pack blaster")
    assert story["Kara"].pack == packed


@pytest.mark.parametrize(("roll", "broken"), [(9, False), (8, True)])
@pytest.mark.parametrize("where", [[], ["drop-item blaster"], ["give! Grunt blaster", *NEXT_PHASE]])
def test_repair_is_science_against_11_on_any_item_in_reach(where, roll, broken):
    story = fight(*BREAK_BLASTER, *where, f"repair-item blaster roll={roll}")
    held = [item.broken for who in story.fight.everyone for item in who.held]
    dropped = [bool(one.marks.get("broken")) for one in story.fight.features(ITEM)]
    assert held + dropped == [broken]


@pytest.mark.parametrize(("line", "natural", "held"), QUICK)
@pytest.mark.parametrize("made", [True, False])
def test_a_quick_action_is_free_and_costs_3_made_or_failed(line, natural, held, made):
    story = fight(LASER_NEARBY, f"{line} roll={natural if made else natural - 1}")
    assert story["Kara"].held == (held if made else ["blaster"])
    assert every_item(story) == ["blaster", "knife", "laser", "medkit"]
    assert story.chance("check combat 8") == needs(9)
    assert story.do("brace", *NEXT_PHASE).chance("check combat 8") == needs(6)


@pytest.mark.parametrize(("switch", "natural"), [("on", 12), ("off", 9)])
def test_quick_penalties_add_up(switch, natural):
    story = fight(
        f"house quick_stacks={switch}", "quickdraw knife roll=3", "quickdraw knife roll=3"
    )
    assert story.chance("attack Grunt") == needs(natural)


@pytest.mark.parametrize("items", ["knife medkit", "knife,medkit"])
@pytest.mark.parametrize(("roll", "moved"), [(9, True), (8, False)])
def test_each_further_item_is_3_harder(items, roll, moved):
    drawn = fight("drop-item blaster", f"quickdraw {items} roll={roll}")
    assert drawn["Kara"].held == (["knife", "medkit"] if moved else [])
    slung = fight("set Kara held=knife,medkit", f"quicksling {items} roll={roll}")
    assert slung["Kara"].held == ([] if moved else ["knife", "medkit"])


@pytest.mark.parametrize("change", ["side=party held=laser", "hp=0 slung=laser"])
@pytest.mark.parametrize("whom", ["Grunt", ""])
def test_quicksnatch_takes_from_an_ally_or_the_helpless(change, whom):
    story = fight(f"set Grunt {change}", f"quicksnatch {whom} laser roll=9")
    assert story["Kara"].held == ["blaster", "laser"]
    assert story["Grunt"].held + story["Grunt"].slung == []


def test_quickswitch_needs_no_empty_hand():
    kara = fight(FULL_HANDS, "quickswitch sword knife roll=9")["Kara"]
    assert (kara.held, kara.slung) == (["blaster", "knife"], ["medkit", "sword"])


@refusals(
    *((FULL_HANDS, f"{verb} knife", "empty hand") for verb in ("draw", "quickdraw")),
    *((f"{verb} blaster", "not slung") for verb in ("draw", "quickdraw")),
    *((f"{verb} knife", "not held") for verb in ("sling", "quicksling", "drop-item", "pack")),
    *(
        case
        for verb in ("pick-up", "quickpick", "quicksnatch")
        for case in [
            (FULL_HANDS, LASER_NEARBY, f"{verb} laser", "empty hand"),
            ("feature item laser 1,1", f"{verb} laser", "adjacent"),
            ("item gun traits=heavy", "feature item gun 0,0", f"{verb} gun", "heavy"),
            (f"{verb} laser", "laser"),
        ]
    ),
    ("feature heavy-weapon Cannon 0,0", "pick-up Cannon", "heavy weapon.*dismantled"),
    ("feature item laser", "pick-up laser range=2", "adjacent"),
    *(
        case
        for verb in ("give", "quickgive")
        for case in [
            (f"{verb} Grunt knife", "not held"),
            ("place Grunt 2,0", f"{verb} Grunt blaster", "adjacent"),
            ("set Grunt held=laser,laser", f"{verb} Grunt blaster", "Grunt has no empty hand"),
        ]
    ),
    ("unpack knife", "not packed"),
    (FULL_HANDS, "set Kara pack=laser", "unpack laser", "empty hand"),
    ("repair-item blaster", "not broken"),
    (*BREAK_BLASTER, "drop-item blaster", "move 0,2", "repair-item blaster", "adjacent"),
    ("quickdraw knife medkit", "empty hand"),
    ("drop-item blaster", "quickdraw knife knife", "knife"),
    ("house pg=off", "drop-item blaster", "quickdraw knife medkit", "PG"),
    ("set Grunt held=laser", "quicksnatch Grunt laser", "ally nor helpless"),
    ("set Grunt hp=0 held=laser at=3,0", "quicksnatch Grunt laser", "adjacent"),
    ("set Grunt hp=0 pack=laser", "quicksnatch Grunt laser", "not held"),
    ("quickswitch knife medkit", "not held"),
    (FULL_HANDS, "quickswitch blaster sword", "not slung"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
