"""What the commands accept in every system, but a screen should not offer in this fight."""

from __future__ import annotations

from tracker.engine.actions.action import Action
from tracker.engine.mechanics import morale
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import HOLD, MORALE_HOUSE
from tracker.engine.state.fight import Fight


def unused_verbs(fight: Fight) -> frozenset[str]:
    """Return the commands that mean nothing here. Typed in full, they still work."""
    has_doors = any(
        feature.kind in fight.rules.portal_kinds for feature in fight.state.features.values()
    )
    return frozenset().union(
        () if morale.is_in_use(fight) else ("morale-check", "side"),
        () if has_doors else ("open", "close"),
        *(part.unused_verbs(fight) for part in book_of(fight).presentations),
    )


def unused_words(fight: Fight) -> frozenset[str]:
    """Return the keys and options that mean nothing here. Typed in full, they still work."""
    parts = book_of(fight).presentations
    return frozenset().union(
        *(part.unused_words(fight) for part in parts),
        () if morale.is_in_use(fight) else [rule.name for rule in MORALE_HOUSE],
        () if any(part.uses_hold for part in parts) else [HOLD.name],
        () if morale.is_in_use(fight) else ("broken",),
        () if fight.rules.base.has_short_rests else ("length",),
        () if fight.state.goals else ("won", "lost"),
        () if fight.rules.base.in_space else ("wreck", "hack"),
        () if fight.rules.base.has_phases else ("phase", "every phase", "phases", "rounds", "unit"),
    )


def usage_in(fight: Fight, action: Action) -> str:
    """Return how a command is typed, without the parts that mean nothing here."""
    return action.usage_without(unused_words(fight))
