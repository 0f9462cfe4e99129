"""What one combatant can do to another, found in a fight of just those two.

That little fight holds nothing but their profiles, so what is found in it holds whenever the same
two meet again, in any simulated fight. It also cannot show a secret, a third party or the dice.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache

from tracker.engine.actions.action import FREE, Action, Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import ITEM_READIED, Intent
from tracker.engine.actions.params.people import TARGET, Someone
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.advice import Advisor
from tracker.engine.legal import ways_to_take
from tracker.engine.legality import bind, judge_as_given
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.common import DAMAGE, PLACE, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, Source, StatusRule
from tracker.model.quick import altered, lazy
from tracker.model.state import Combatant, Encounter, Item, Side, Square, Status

_FARTHEST = 64  # a reach of this much is taken to have no limit
_STILL_GOOD = 0.75  # the share of its chance that an action must keep, to count as reaching
_MOST_REMEMBERED = 5_000
_UNWEIGHED = (TACTICS.name, PLACE.name)


class Profile:
    """A combatant without their hit points, their square or what they have spent."""

    __slots__ = ("record", "usual")

    def __init__(self, record: Combatant) -> None:
        self.record = record
        self.usual = self  # without the values that come and go within a fight


class Option:
    """A legal command, and what it is expected to do."""

    def __init__(self, call: ActionCall) -> None:
        self.call, self.command, self.effects = call, call.as_command(), call.effects()
        self.cost = (call.action.cost or FREE).meant(call)
        self.price = self.cost.price(call)
        target = call.args.get(TARGET.name)
        self.target = target.id if isinstance(target, Fighter) and target != call.actor else None

    @lazy
    def damage(self) -> float:
        """To its target, for each action that it takes."""
        dealt = sum(
            one.amount for one in self.effects if one.what == DAMAGE and one.who.id == self.target
        )
        return dealt / max(1, self.price)

    @lazy
    def reach(self) -> float:
        """How far off its target may be, found by trying it."""
        if self.target is None or self._works(_FARTHEST):
            return math.inf
        if not self._works(2):
            return 1
        return bisect_left(range(_FARTHEST), True, lo=3, key=lambda far: not self._works(far)) - 1

    @lazy
    def needs_sight(self) -> bool:
        return self.target is not None and (
            self.reach < 2 or not self._works(2, frozenset([Square(1, 0)]))
        )

    def _works(self, far: int, walls: frozenset[Square] = frozenset()) -> bool:
        trial = self.call.fight.fork()
        trial.change(walls=walls)
        trial.by_id(self.target).change(at=Square(far, 0))
        call = bind(trial, self.command)
        return not judge_as_given(call).reasons and call.chance >= _STILL_GOOD * self.call.chance


class Duels:
    """Remembers the duels under one set of rules, house rules and items."""

    def __init__(self, rules: Rulebook, state: Encounter) -> None:
        self.rules = rules
        self.advisors = [part.advisor() or Advisor() for part in rules.parts if part.actions]
        self.arena = Encounter(
            "",
            state.rules,
            round=1,
            phase=1,
            passes=1,
            scene=state.scene,
            house=state.house,
            items=state.items,
        )
        passed_over = {verb for one in self.advisors for verb in one.passed_over}
        self._actions = [
            one
            for one in rules.rule_actions
            if one.expects and (one.verb not in passed_over or one.source is Source.TABLE)
        ]
        self.aids = [
            one for one in self._actions if one.intent is Intent.AID and one.param(TARGET.name)
        ]
        self._fixed = {
            name: value for one in self.advisors for name, value in one.fixed_arguments.items()
        }
        self._profiles: dict[Hashable, Profile] = {}
        self._latest: dict[str, tuple[object, Profile]] = {}  # by id
        remembered = lru_cache(maxsize=_MOST_REMEMBERED)
        self.options, self.attacks = remembered(self._options), remembered(self._attacks)
        self.costs = remembered(self._costs)
        self.changed, self.fight_of = remembered(self._changed), remembered(self._fight_of)

    def serves(self, fight: Fight) -> bool:
        arena, state = self.arena, fight.state
        same_scene = (state.scene, state.house, state.items) == (
            arena.scene,
            arena.house,
            arena.items,
        )
        return fight.rules is self.rules and same_scene

    def profile(self, record: Combatant) -> Profile:
        parts = (
            record.values,
            record.statuses,
            record.held,
            record.slung,
            record.pack,
            record.max_hp,
            record.side,
            record.name,
            record.pc,
        )
        if (known := self._latest.get(record.id)) and known[0] == parts:
            return known[1]
        plain = record
        for advisor in self.advisors:
            plain = advisor.plain(plain)
        profile = self._interned(plain)
        self._latest[record.id] = parts, profile
        return profile

    def _interned(self, one: Combatant) -> Profile:
        """The same object for all who are alike, which makes it a quick key."""
        statuses = tuple(
            (each.name, each.amount, each.other, each.note)
            for each in one.statuses
            if not each.pending
        )
        values = tuple(pair for pair in one.values.items() if pair[0] not in _UNWEIGHED)
        key = (
            one.id,
            one.name,
            one.side,
            one.pc,
            one.max_hp,
            one.held,
            one.slung,
            one.pack,
            statuses,
            values,
        )
        if known := self._profiles.get(key):
            return known
        if len(self._profiles) > _MOST_REMEMBERED:
            self._profiles = {}
        record = Combatant(
            *key[:4],
            hp=one.max_hp and max(1, one.max_hp),
            held=one.held,
            slung=one.slung,
            pack=one.pack,
            statuses=tuple(
                Status(name, amount, other=other, note=note)
                for name, amount, other, note in statuses
            ),
            values=dict(values),
        )
        self._profiles[key] = profile = Profile(record)
        stats = self.rules.values
        lasting = {
            name: value for name, value in values if name not in stats or stats[name].lasting
        }
        if len(lasting) < len(values):
            profile.usual = self._interned(altered(record, values=lasting, max_hp=one.max_hp))
        return profile

    def _changed(
        self,
        profile: Profile,
        what: Key | StatusRule,
        gained: bool,
        size: int | None,
        item: Item | None,
    ) -> Profile:
        """As they would be with or without a status or an item."""
        one = altered(profile.record, max_hp=profile.record.hp)
        if isinstance(what, StatusRule):
            others = tuple(status for status in one.statuses if status.name != what.name)
            return self._interned(
                altered(one, statuses=(*others, Status(what.name, size)) if gained else others)
            )
        if item and what == ITEM_READIED:
            return self._interned(altered(one, held=(item, *one.held)))
        held, slung = (
            tuple(each for each in slot if each != item) for slot in (one.held, one.slung)
        )
        return self._interned(altered(one, held=held, slung=slung))

    def _fight_of(self, actor: Profile, other: Profile, standing: str = "") -> Fight:
        """They are side by side, and it is the actor's turn."""
        placed = bool(self.rules.base.field_unit)
        pair = [
            altered(one.record, at=Square(x, 0) if placed else None)
            for x, one in enumerate((actor, other))
        ]
        state = altered(
            self.arena,
            active=actor.record.id,
            combatants={one.id: one for one in pair},
            sides={one.side: Side(number) for number, one in enumerate(pair)},
        )
        fight = Fight(state, self.rules)
        for advisor in self.advisors:
            advisor.arrange(fight.by_id(actor.record.id), fight.by_id(other.record.id), standing)
        return fight

    def _options(self, actor: Profile, other: Profile, standing: str) -> list[Option]:
        """Against an enemy, with what the actor can do for themselves; or for a friend."""
        fight = self.fight_of(actor, other, standing)
        if actor.record.side == other.record.side:
            return [one for one in self._tried(fight, self.aids) if one.target]
        return self._tried(fight, self._actions)

    def _costs(self, actor: Profile, other: Profile, standing: str) -> list[tuple[Action, Cost]]:
        """An action of each cost and intent among the options."""
        kinds = {
            (one.cost, one.call.action.intent): (one.call.action, one.cost)
            for one in self.options(actor, other, standing)
        }
        return list(kinds.values())

    def _attacks(self, actor: Profile, other: Profile) -> list[Option]:
        """Those that deal damage, the most first."""
        harmful = [one for one in self._actions if one.intent is Intent.HARM]
        options = self._tried(self.fight_of(actor, other), harmful)
        return sorted((one for one in options if one.damage > 0), key=lambda one: -one.damage)

    def _tried(self, fight: Fight, actions: Iterable[Action]) -> list[Option]:
        calls = (
            way
            for action in actions
            for call in self._begun(fight, action)
            for way in ways_to_take(call)
        )
        return [
            option for call in calls if (option := Option(_with_its_weapon_named(call))).effects
        ]

    def _begun(self, fight: Fight, action: Action) -> Iterator[ActionCall]:
        """With its target and fixed arguments. One that needs a square is no matter for a duel."""
        call, (actor, other) = ActionCall(fight, action), fight.everyone
        for param in action.params:
            if isinstance(param, OnTheField):
                if action.intent is Intent.MOVE or param.required(call):
                    return
                call = call.given(param, None)
            elif param.name in self._fixed:
                call = call.given(param, self._fixed[param.name])
        if not isinstance(target := action.param(TARGET.name), Someone):
            yield call
            return
        yield call.given(target, other)
        if target.may_be_self:
            yield call.given(target, actor)


def _with_its_weapon_named(call: ActionCall) -> ActionCall:
    """The default may be another from further off."""
    param = call.action.param("with")
    return call.given(param, call[param]) if param else call


_recent: list[Duels] = []


def duels_for(fight: Fight) -> Duels:
    """The last few are kept, as a scene's values may change back and forth."""
    if known := next((one for one in _recent if one.serves(fight)), None):
        return known
    duels = Duels(book_of(fight), fight.state)
    _recent[:] = [duels, *_recent[:7]]
    return duels
