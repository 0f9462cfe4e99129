"""The features, statuses and reactions that every rule system shares.

Some of them have a meaning only under a ship's rules.
"""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.gm.people import offer_to_reveal_an_attacker
from tracker.engine.presentation import Presentation
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.common import (
    DELAYING,
    FLED,
    HELPLESS,
    LOSSES_WEAR,
    OPEN,
    ROUT,
    START,
    YIELDED,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import FeatureKind, StatusRule
from tracker.engine.state.rules import with_derived
from tracker.missions import judging, orders, rousing
from tracker.model.state import Feature, Status
from tracker.triggers import firing

AIRLOCK = FeatureKind(
    "airlock",
    "◫",
    layer=3,
    drawable=True,
    public=True,
    stops="everything",
    open_glyph="▯",
    marks="A",
)
DOOR = FeatureKind(
    "door",
    "▓",
    layer=3,
    look="terrain",
    drawable=True,
    public=True,
    stops="sight",
    open_glyph="▫",
    marks="D+",
)
BATTLESTATION = FeatureKind("battlestation", "◇", layer=4, drawable=True, public=True, marks="S")
MODULE = FeatureKind("module", "░", layer=1, look="floor", drawable=True, public=True)
HEAVY_WEAPON = FeatureKind("heavy-weapon", "¥", layer=5, drawable=True, public=True)

INTERNAL = "internal"  # damage from a hit on the ship
_DELAYING = StatusRule("delaying")


class CommonPresentation(Presentation):
    public_memos = (OPEN,)

    def unused_words(self, fight: Fight) -> Iterable[str]:
        of_a_ship = (AIRLOCK.name, BATTLESTATION.name, MODULE.name, HEAVY_WEAPON.name, INTERNAL)
        return () if fight.rules.base.in_space else of_a_ship

    def feature_state(self, feature: Feature) -> str:
        return "open" if OPEN.of(feature) else ""


class Common(Ruleset):
    reactions = (
        *firing.REACTIONS,
        *judging.REACTIONS,
        *orders.REACTIONS,
        rousing.rouse_the_unaware,
        offer_to_reveal_an_attacker,
    )
    statuses = (HELPLESS, FLED, YIELDED)
    recommended = {LOSSES_WEAR: True, ROUT: True}
    damage_tags = (INTERNAL,)
    feature_kinds = (AIRLOCK, DOOR, BATTLESTATION, MODULE, HEAVY_WEAPON, START)
    presentation = CommonPresentation()

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {_DELAYING: True}) if who[DELAYING] else statuses


COMMON = Common()
