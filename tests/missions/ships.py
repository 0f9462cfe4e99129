"""A ship of two rooms, for the tests of missions."""

from tests.story import Story

TWO_ROOMS = ("room Engine 0,0..4,4", "room Dock 6,0..10,4", "feature door Hatch 5,2")
KARA, GUARD = "add Kara pc combat=2 held=blaster at=2,2", "add Guard hp=9 at=10,4"


def aboard(*lines, seed=1):
    return Story("battlestations", *TWO_ROOMS, *lines, seed=seed)


def states(story):
    return [goal["state"] for goal in story.json["goals"]]
