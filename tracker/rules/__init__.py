"""The registry of rule systems. Each is imported only when a fight uses it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from tracker.engine.actions.action import Action
from tracker.engine.gm import gm_commands
from tracker.engine.odds import odds
from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset import Ruleset
from tracker.missions.goal_command import goal
from tracker.missions.orders import orders
from tracker.model.errors import Refused
from tracker.model.text import hint
from tracker.rules.common import COMMON
from tracker.triggers.command import when

REGISTRY = {
    "freeform": "tracker.rules.freeform",
    "battlestations": "tracker.rules.battlestations",
    "battle-moves": "tracker.rules.battle_moves",
    "momentum": "tracker.rules.momentum",
    "gladiator": "tracker.rules.gladiator",
    "d20": "tracker.rules.d20",
}
DEFAULT = "freeform"
SHOWCASE = "battlestations+battle-moves"


def ruleset(name: str) -> Ruleset:
    if name not in REGISTRY:
        raise Refused(f'There are no rules called "{name}"{hint(name, REGISTRY)}')
    system: Ruleset = import_module(REGISTRY[name]).RULESET
    return system


def normal_name(rules: str) -> str:
    """Return the name as a save spells it: `Battle Moves` becomes `battle-moves`."""
    return "+".join("-".join(name.replace("_", " ").split()) for name in rules.lower().split("+"))


def rulebook(
    rules: str, custom: Mapping[str, Any] | None = None, commands: Sequence[Action] = ()
) -> Rulebook:
    """Return the rulebook for a base ruleset and add-ons named as in `a+b`, plus any `custom`."""
    book = _shipped_rulebook(rules, tuple(commands))
    if not custom:
        return book
    from tracker.rules.custom import TableRules

    return Rulebook([*book.parts, TableRules(custom, book)], book.commands)


@lru_cache(maxsize=32)
def _shipped_rulebook(rules: str, commands: tuple[Action, ...]) -> Rulebook:
    base, *others = map(ruleset, names := rules.split("+"))
    parts = [base]
    for other in others:
        if other.add_on is None or names.count(other.name) > 1:
            raise Refused(f'"{rules}" will not do: {other.name} cannot be added to {base.name}')
        parts.append(other.add_on)
    parts.append(COMMON)
    every_command = [
        *gm_commands(
            [tag for part in parts for tag in part.damage_tags],
            base.damage_types,
            base.status_terms,
        ),
        goal,
        orders,
        when,
        odds,
        *commands,
    ]
    return Rulebook(parts, every_command)
