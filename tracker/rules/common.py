"""What every rule system offers, though only a ship's rules give it a meaning."""

from __future__ import annotations

from tracker.engine.ruleset import Ruleset
from tracker.engine.state.keys import FeatureKind

AIRLOCK = FeatureKind("airlock", "◫", layer=3, drawable=True, public=True)
BATTLESTATION = FeatureKind("battlestation", "◇", layer=4, drawable=True, public=True)
MODULE = FeatureKind("module", "░", layer=1, look="floor", drawable=True, public=True)
HEAVY_WEAPON = FeatureKind("heavy-weapon", "¥", layer=5, drawable=True, public=True)

INTERNAL = "internal"  # damage from a hit on the ship


class Common(Ruleset):
    damage_tags = (INTERNAL,)
    feature_kinds = (AIRLOCK, BATTLESTATION, MODULE, HEAVY_WEAPON)


COMMON = Common()
