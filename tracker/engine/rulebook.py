"""The rules of one fight: a base ruleset, its add-ons and the GM's commands, put together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.mechanics import (
    clocks,
    field_facts,
    fog,
    gauges,
    losses,
    sightings,
    ties,
    walking,
)
from tracker.engine.mechanics.ongoing import TICK
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.common import COMMON_HOUSE, COMMON_SCENE, COMMON_VALUES, ITEM
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.state.gear import ItemKind
from tracker.engine.state.keys import by_name
from tracker.engine.state.reactions import Reaction
from tracker.engine.state.rules import Rules
from tracker.model.errors import Refused
from tracker.model.text import closest, listing

COMMON_ANSWERS = (
    "roll",
    "vs",
    "dmg",
    "choice",
    "init",
    "hp",
    "rerolled",
    TICK,
    "check",
    "morale",
    "rout",
)
_COMMON_REACTIONS = (
    gauges.refill_for_the_turn,
    gauges.refill_for_the_round,
    clocks.count_down,
    ties.end_ties_without_holder,
    ties.end_grips_cut_by_a_wall,
    walking.look_for_room_to_rise,
    *losses.REACTIONS,
    *fog.REACTIONS,
    *sightings.REACTIONS,
    *field_facts.REACTIONS,  # These come after the fog's, so that they know who is seen.
)


def _merged_tables(tables: Iterable[Mapping[str, Mapping[str, Any]]]) -> dict[str, dict[str, Any]]:
    """Merge the tables. A later table adds entries, or changes some values of earlier entries."""
    entries: dict[str, dict[str, Any]] = {}
    for table in tables:
        for name, values in table.items():
            entries[name.lower()] = {**entries.get(name.lower(), {}), **values}
    return entries


def _by_kind(reactions: Iterable[Reaction]) -> dict[type[Event], list[Reaction]]:
    heard_by: dict[type[Event], list[Reaction]] = {}
    for reaction in reactions:
        for kind in reaction.kinds:
            heard_by.setdefault(kind, []).append(reaction)
    return heard_by


def _overriding(parts: Iterable[Ruleset], method: str) -> list[Ruleset]:
    """Return the rulesets that override this method, since the rest need not be asked."""
    return [part for part in parts if getattr(type(part), method) is not getattr(Ruleset, method)]


class Rulebook(Rules):
    def __init__(self, parts: Sequence[Ruleset], commands: Sequence[Action]) -> None:
        gear = _merged_tables(part.gear for part in parts)
        kinds = (ITEM, *(kind for part in parts for kind in part.feature_kinds))
        super().__init__(
            title=" + ".join(part.title for part in parts if part.title),
            base=parts[0].base,
            values=by_name(*(stat for part in parts for stat in part.values), *COMMON_VALUES),
            house=by_name(*(rule for part in parts for rule in part.house), *COMMON_HOUSE),
            recommended={
                key.name: value
                for part in reversed(parts)
                for key, value in part.recommended.items()
            },
            scene=by_name(*COMMON_SCENE, *(setting for part in parts for setting in part.scene)),
            statuses={status.name: status for part in parts for status in part.statuses},
            species=_merged_tables(part.species for part in parts),
            gear={name: ItemKind(**values) for name, values in gear.items()},
            optional_gear={
                switch.name: {name: ItemKind(**values) for name, values in table.items()}
                for part in parts
                for switch, table in part.optional_gear.items()
            },
            feature_kinds={kind.name: kind for kind in kinds},
            derivations=[part.derive for part in parts],
            action_modifiers=[
                part.action_modifiers for part in _overriding(parts, "action_modifiers")
            ],
            attack_modifiers=[
                part.attack_modifiers for part in _overriding(parts, "attack_modifiers")
            ],
            interruptions=[part.interruptions for part in _overriding(parts, "interruptions")],
            blow_modifiers=[part.blow_modifiers for part in parts],
            reactions=_by_kind(
                [*(reaction for part in parts for reaction in part.reactions), *_COMMON_REACTIONS]
            ),
            verbs={action.verb for part in parts for action in part.actions},
            preparations={name for part in parts for name in part.presentation.preparations},
        )
        self.parts, self.system, self.commands = tuple(parts), parts[0], commands
        self.presentations = [part.presentation for part in parts]
        self.objectors = [part.objections for part in _overriding(parts, "objections")]
        self.objectors.append(self._objections_to_a_guest)
        self._own_actions = frozenset(self.system.actions)
        self._parts_with_follow_ups = _overriding(parts, "follow_ups")
        self.columns = [
            column for presentation in self.presentations for column in presentation.columns
        ]
        extra_answers = (name for part in parts for name in part.answer_names)
        self.answer_names = tuple(dict.fromkeys([*COMMON_ANSWERS, *extra_answers]))
        own = [action for part in parts for action in part.actions]
        # A table's own action keeps its verb when a later release adds a command of that name.
        taken = {action.verb for action in own}
        commands = [
            command for command in commands if not (command.generation and command.verb in taken)
        ]
        self.actions = {action.verb: action for action in [*own, *commands]}

        self._aliases = {alias: action for action in own for alias in action.aliases}

    def _objections_to_a_guest(self, call: ActionCall) -> Iterator[str]:
        """Hold an add-on's or a table's action to what the system's own have needs for."""
        if call.action in self._own_actions or not call.action.cost:
            return
        yield from self.system.gunnery.objections(call)
        for movement in call.movements:
            others = (who for who in call.fight.everyone if who != movement.who and not who.down)
            for who in others if movement.path else ():
                if who.at == movement.path[-1]:
                    yield f"{who.at} is occupied by {who}"

    @property
    def rule_actions(self) -> list[Action]:
        return [action for action in self.actions.values() if action.cost]

    def follow_ups(self, fight: Fight) -> list[Command]:
        """Return the follow-up commands that the last command has earned."""
        return [
            command for part in self._parts_with_follow_ups for command in part.follow_ups(fight)
        ]

    def verbs_like(self, typed: str) -> list[Action]:
        """Return the action with this verb or alias, or else the actions whose verbs start so.

        Only the oldest verbs match, so that a prefix never changes its meaning in a new release.
        """
        verb = typed.lower().replace("'", "").replace("_", "-")
        exact = self.actions.get(verb) or self._aliases.get(verb)
        if exact and not exact.generation:
            return [exact]
        fitting = [
            action for action in self.actions.values() if verb and action.verb.startswith(verb)
        ]
        first = min((action.generation for action in fitting), default=0)
        oldest = [action for action in fitting if action.generation == first]
        return [exact] if exact and len(oldest) > 1 else oldest

    def action(self, typed: str) -> Action:
        matched = self.verbs_like(typed)
        if len(matched) == 1:
            return matched[0]
        if matched:
            raise Refused(f'"{typed}" could be {listing(action.verb for action in matched)}')
        if not typed:
            raise Refused("The command has no verb")
        if likely := closest(typed, self.actions, cutoff=0.72):
            raise Refused(f'There is no command "{typed}"; did you mean {likely}?')
        verbs = listing((action.verb for action in self.rule_actions), last="and", most=20)
        raise Refused(f'There is no command "{typed}" in {self.title}, whose actions are: {verbs}')


def book_of(fight: Fight) -> Rulebook:
    """Return the fight's rules as a `Rulebook`, which has the actions that `Rules` lacks."""
    assert isinstance(fight.rules, Rulebook)
    return fight.rules
