"""The base class of a rule system. A ruleset overrides only the defaults that differ."""

from __future__ import annotations

import sys
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tracker.engine.actions.action import ANY_TIME, FREE, Action, Cost, Need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check, Threshold
from tracker.engine.actions.gunnery import Gunnery
from tracker.engine.gm.statuses import StatusTerms
from tracker.engine.presentation import Presentation
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    FeatureKind,
    HouseRule,
    SceneSetting,
    Stat,
    StatusRule,
)
from tracker.engine.state.reactions import Reaction
from tracker.engine.state.rolls import D20, RollSpec
from tracker.engine.state.rules import BaseRules, Interruption
from tracker.model.modifiers import Modifier
from tracker.model.statblock import StatBlockImporter
from tracker.model.state import Status

if TYPE_CHECKING:
    from tracker.engine.advice import Advisor


class Ruleset:
    """One rule system. A fight has one ruleset first, and any add-ons after it."""

    name = ""
    title = ""
    presentation = Presentation()
    add_on: Ruleset | None = None  # the part of it that can join another system

    actions: Sequence[Action] = ()
    reactions: Sequence[Reaction] = ()
    statuses: Sequence[StatusRule] = ()
    values: Sequence[Stat[Any]] = ()
    house: Sequence[HouseRule[Any]] = ()
    recommended: Mapping[HouseRule[Any], Any] = {}  # what `house preset=recommended` sets
    scene: Sequence[SceneSetting[Any]] = ()
    feature_kinds: Sequence[FeatureKind] = ()
    damage_tags: Sequence[str] = ()  # words that may end a `damage` command
    answer_names: Sequence[str] = ()  # rolls and choices, besides roll, vs, dmg and choice
    gear: Mapping[str, Mapping[str, Any]] = {}
    optional_gear: Mapping[HouseRule[bool], Mapping[str, Mapping[str, Any]]] = {}  # by its switch
    species: Mapping[str, Mapping[str, Any]] = {}  # each gives defaults for some values
    # A table's rules file may have these sections too. Each reader takes an entry's name and keys.
    table_sections: Mapping[str, Callable[[str, Mapping[str, Any]], object]] = {}
    # What those readers have returned, by section and then by name.
    table_entries: Mapping[str, Mapping[str, Any]] = {}
    shared_needs: Sequence[Need] = ()  # those that a table's own actions may name

    # Only the first ruleset of a fight decides these.

    base = BaseRules()
    gunnery = Gunnery()
    usual_attack = ""
    usual_move = ""
    usual_blast = "damage"  # the command for something that catches several at once
    action_cost: Cost = FREE  # what "the turn's action" means here
    check_dice = D20
    status_terms = StatusTerms()
    damage_types: Sequence[str] = ()  # one of them may follow the amount of a `damage` command

    def creatures(self) -> Mapping[str, Mapping[str, Any]]:
        """Return the creatures that the library starts with, from any creatures.toml."""
        shipped = self._beside("creatures.toml")
        return tomllib.loads(shipped.read_text("utf-8")) if shipped.is_file() else {}

    def advisor(self) -> Advisor | None:
        """Return the ADVISOR in the package's tactics.py, if any. Only the tactics load it."""
        if not self._beside("tactics.py").is_file():
            return None
        advisor: Advisor = import_module(f"{type(self).__module__}.tactics").ADVISOR
        return advisor

    def statblock_importer(self) -> StatBlockImporter | None:
        """Return the `adopt` in the package's statblock.py, if any. Only an import loads it."""
        if not self._beside("statblock.py").is_file():
            return None
        module = import_module(f"{type(self).__module__}.statblock")
        adopt: StatBlockImporter = module.adopt
        return adopt

    def _beside(self, name: str) -> Path:
        return Path(sys.modules[type(self).__module__].__file__ or "").with_name(name)

    def cost_named(self, name: str) -> Cost | None:
        """Return the cost that a table's own action means by this name, if there is one."""
        return {"action": self.action_cost, "free": FREE, "any time": ANY_TIME}.get(name)

    def attack_key_verb(self, fight: Fight) -> str:
        """Return the verb that the footer, the help and the palette show for the attack key."""
        return self.usual_attack

    def gms_attack(self, fight: Fight, selection: Fighter | None) -> Command | None:
        """Return the command that the attack key begins, or None for the usual attack."""
        return None

    def plain_check(self, call: ActionCall, value: Stat[int], difficulty: int) -> Check:
        """Return this system's usual check, for a table's own actions."""
        terms = (*call.actor.terms(value), *call.check_modifiers())
        return Threshold(
            RollSpec("roll", call.action.name, call.actor.id, self.check_dice, terms), difficulty
        )

    def difficulty(self, target: Fighter, value: Stat[int]) -> int:
        """Return the figure to reach, for a table's own action against the target's value."""
        return target.stat(value)

    # Every ruleset of a fight is asked these. None of them may change the fight.

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        """Return the statuses so far, together with those that follow from the fighter's state."""
        return statuses

    def objections(self, call: ActionCall) -> Iterable[str]:
        """Return the reasons to refuse a rule action, whichever ruleset the action is from."""
        return ()

    def action_modifiers(self, call: ActionCall) -> Iterable[Modifier]:
        """Return the modifiers to the actor's check, whichever ruleset the action is from."""
        return ()

    def attack_modifiers(self, attacker: Fighter, target: Fighter | None) -> Iterable[Modifier]:
        """Return the modifiers to the check of any attack. One on a thing has no target."""
        return ()

    def interruptions(self, call: ActionCall) -> Iterable[Interruption]:
        return ()

    def blow_modifiers(self, source: Fighter, target: Fighter) -> Iterable[Modifier]:
        """Return the modifiers to any damage that the source deals the target."""
        return ()

    def setup_commands(self, fight: Fight) -> Iterable[Command]:
        """Return the commands that would recreate this ruleset's part of the fight in a new one."""
        return ()

    def unplayed(self, who: Fighter) -> Iterable[str]:
        """Return the names of the fighter's abilities that are only words, and so never played."""
        return ()

    def follow_ups(self, fight: Fight) -> Sequence[Command]:
        """Return the commands that the last command has earned, for the screen to offer."""
        return ()


def data_beside(module_file: str, name: str = "data.toml") -> dict[str, Any]:
    """Read a TOML data file from a ruleset's package."""
    return tomllib.loads(Path(module_file).with_name(name).read_text("utf-8"))
