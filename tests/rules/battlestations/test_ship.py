import pytest

from tests.rules.battlestations.deck import (
    NEXT_PHASE,
    fight,
    lying,
    marks,
    needs,
    refusals,
)

HELM = "feature module Helm 5,5..6,6"
LOCK = "feature airlock Lock 0,1"
CANNON = "feature heavy-weapon Cannon 0,0"
SET_UP = (CANNON, "set-up-heavy-weapon Cannon roll=8", *NEXT_PHASE)


@pytest.mark.parametrize(
    ("roll", "faces", "damage"), [(3, "6,3", 1), (3, "6,6", 2), (12, "5,5", None), (2, "6,6", None)]
)
def test_sabotage_damages_a_module_for_each_6(roll, faces, damage):
    story = fight(HELM, f"sabotage-module Helm roll={roll} dmg={faces}")
    assert marks(story, "Helm").get("damage") == damage


def test_a_module_that_nobody_drew_keeps_its_damage():
    line = "sabotage-module Life Support roll=7 dmg=6,1"
    assert marks(fight(line, *NEXT_PHASE, line), "Life Support")["damage"] == 2


@pytest.mark.parametrize(("roll", "hacked"), [(12, ["Helm", "Port", "Starboard"]), (11, [])])
def test_a_password_hack_takes_every_battlestation_in_the_module(roll, hacked):
    stations = ("Port 5,5", "Starboard 6,6", "Aft 9,9")
    story = fight(HELM, *(f"feature battlestation {one}" for one in stations))
    story.do("place Kara 4,5", f"password-hack Helm roll={roll}")
    assert [one.name for one in story.fight.features() if one.marks.get("hacked")] == hacked


@pytest.mark.parametrize(("roll", "opened"), [(9, True), (8, None)])
@pytest.mark.parametrize("portal", ["Lock", "0,1"])
def test_science_against_11_opens_an_airlock(portal, roll, opened):
    assert marks(fight(LOCK, f"enter-by-force {portal} roll={roll}"), "Lock").get("open") == opened


@pytest.mark.parametrize(
    ("hits", "opens"), [([10], True), ([9], False), ([9, 9, 1], False), ([9, 9, 2], True)]
)
def test_10_in_one_hit_or_20_in_all_opens_an_airlock_or_a_wall(hits, opens):
    story = fight(LOCK, "wall 0,-1")
    for hit in hits:
        for portal in ("Lock", "0,-1"):
            story.do(f"enter-by-force {portal} with=blaster dmg={hit + 1}", *NEXT_PHASE)
    assert bool(marks(story, "Lock").get("open")) == opens
    assert story.json["walls"] == ([] if opens else [[0, -1]])


def test_a_wall_cannot_be_hacked_so_the_held_weapon_is_used():
    assert fight("wall 0,1", "enter-by-force 0,1 dmg=12", "move 0,1")["Kara"].at == [0, 1]


@pytest.mark.parametrize(
    ("lines", "dice", "hp"),
    [
        ([], "3,3,3", 1),
        (["item Cannon damage=1d6+2"], "3", 5),
        (["house heavy_damage=2d6"], "3,3", 4),
    ],
)
def test_a_heavy_weapon_fires_once_it_is_set_up(lines, dice, hp):
    assert fight(*lines, *SET_UP, f"attack Grunt with=Cannon roll=6 dmg={dice}")["Grunt"].hp == hp


@pytest.mark.parametrize(
    ("lines", "natural"),
    [
        ([], 8),
        (["set Kara slung=shield"], 8),
        (["move 0,1"], 7),
        (["dismantle-heavy-weapon Cannon roll=8"], 7),
        (["dismantle-heavy-weapon Cannon roll=7"], 8),
    ],
)
def test_its_gunner_is_1_harder_to_hit_unless_shielded(lines, natural):
    assert fight(*SET_UP, *lines).chance("Grunt: attack Kara") == needs(natural)


def test_a_dismantled_heavy_weapon_is_carried_like_a_body():
    story = fight(*SET_UP, "dismantle-heavy-weapon Cannon roll=8", *NEXT_PHASE)
    story.do("carry-the-fallen Cannon").refuses("move 0,5", "path").do("move 0,4", *NEXT_PHASE)
    assert story.chance("check combat 8") == needs(9)
    story.do("put-down Cannon", "move 0,0")
    assert lying(story, "heavy-weapon") == [("Cannon", "0,4")]


def test_a_heavy_item_in_hand_is_set_up_where_its_holder_stands():
    story = fight("item gun damage=1d6 traits=heavy", "set Kara held=gun")
    story.refuses("attack Grunt with=gun", "not set up")
    story.do("set-up-heavy-weapon gun roll=8", *NEXT_PHASE, "attack Grunt roll=6 dmg=6")
    assert (story["Kara"].held, lying(story), story["Grunt"].hp) == ([], [("gun", "0,0")], 4)


@refusals(
    (HELM, "sabotage-module Helm roll=7 dmg=9", "faces"),
    (HELM, "sabotage-module Galley", "Galley"),
    (HELM, "sabotage-module Helm with=knife", "not held"),
    (HELM, "password-hack Galley", "Galley"),
    (LOCK, "enter-by-force Hatch", "Hatch"),
    (LOCK, "enter-by-force Lock with=knife", "not held"),
    (LOCK, "enter-by-force Lock roll=12", *NEXT_PHASE, "enter-by-force Lock", "already open"),
    ("enter-by-force 3,3", "no wall or airlock"),
    (CANNON, "attack Grunt with=Cannon", "not set up"),
    (
        CANNON,
        "set-up-heavy-weapon Cannon roll=7",
        *NEXT_PHASE,
        "attack Grunt with=Cannon",
        "not set up",
    ),
    (*SET_UP, "move 0,1", "attack Grunt with=Cannon", "square"),
    (CANNON, "move 0,1", "set-up-heavy-weapon Cannon", "square"),
    (*SET_UP, "set-up-heavy-weapon Cannon", "already set up"),
    (CANNON, "carry-the-fallen Cannon", *NEXT_PHASE, "set-up-heavy-weapon Cannon", "put it down"),
    ("set-up-heavy-weapon blaster", "heavy weapon"),
    (CANNON, "dismantle-heavy-weapon Cannon", "not set up"),
    (*SET_UP, "move 0,1", "dismantle-heavy-weapon Cannon", "square"),
    (*SET_UP, "carry-the-fallen Cannon", "dismantled"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
