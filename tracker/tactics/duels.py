"""What one combatant can do to another, found in a fight of just those two.

That little fight holds nothing but their profiles, so what is found in it holds whenever the same
two meet again, in any simulated fight. It also cannot show a secret, a third party or the dice.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from tracker.engine.actions.action import ANY_TIME, FREE, Action, Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import ITEM_READIED, Intent
from tracker.engine.actions.params.people import TARGET, Someone
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.advice import Advisor
from tracker.engine.legal_moves import ways_to_take
from tracker.engine.preconditions import bind, judge_as_given
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE, PLACE, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, Source, StatusRule
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Encounter, Item, Side, Square, Status

MELEE = 3  # the longest reach that is not a range
_FARTHEST = 64  # a reach of this much is taken to have no limit
_STILL_GOOD = 0.75  # the share of its chance that an action must keep, to count as reaching
_MOST_REMEMBERED = 8_000
Order = tuple[str, tuple[tuple[str, object], ...]]  # a verb and its arguments, as a key


def sets_no_limit(rules: Rulebook) -> bool:
    """Whether a turn may have any number of actions. The tracker then keeps to one."""
    return not rules.system.action_cost.is_limited


def price_of(call: ActionCall) -> float:
    """In actions. A GM's command with a check, such as the enemy's fire, counts as one."""
    cost, rules = call.action.cost, book_of(call.fight)
    if cost is None:
        return 1 if call.action.check else 0
    if sets_no_limit(rules):
        return cost is not ANY_TIME and cost.meant(call) is rules.system.action_cost
    return cost.price(call)


class Profile:
    """A combatant without their hit points, their square or what they have spent."""

    __slots__ = ("bare", "record", "usual")

    def __init__(self, record: Combatant) -> None:
        self.record = record
        self.usual = self  # without the values that come and go within a fight
        self.bare = self  # and without any status


class Reach(NamedTuple):
    most: float  # how far off the target may be
    needs_sight: bool


class DuelOption:
    """A legal command, and what it is expected to do."""

    def __init__(self, call: ActionCall, find_reach: Callable[[Order], Reach]) -> None:
        self.action, self.command, self.effects = (
            call.action,
            call.as_command(),
            call.expectations(),
        )
        self.cost, self.price = (call.action.cost or FREE).meant(call), price_of(call)
        target = call.args.get(TARGET.name)
        self.target = target.id if isinstance(target, Fighter) and target != call.actor else None
        self._find_reach = find_reach

    @cached_property
    def damage(self) -> float:
        """To its target, for each action that it takes."""
        dealt = sum(
            one.amount for one in self.effects if one.what == DAMAGE and one.who.id == self.target
        )
        return dealt / max(1, self.price)

    @cached_property
    def reach(self) -> Reach:
        if self.target is None:
            return Reach(math.inf, False)
        return self._find_reach((self.command.verb, tuple(self.command.args.items())))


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
        self.actions = [
            one
            for one in rules.rule_actions
            if one.expects and (one.verb not in passed_over or one.source is Source.TABLE)
        ]
        self.aids = [
            one for one in self.actions if one.intent is Intent.AID and one.param(TARGET.name)
        ]
        self._unweighed = {
            TACTICS.name,
            PLACE.name,
            *(key.name for one in self.advisors for key in one.unweighed),
        }
        self._minor = {rule.name for one in self.advisors for rule in one.minor_statuses}
        self._fixed = {
            name: value for one in self.advisors for name, value in one.fixed_arguments.items()
        }
        self._profiles: dict[Hashable, Profile] = {}
        self._latest: dict[str, tuple[object, Profile]] = {}  # by id
        remembered = lru_cache(maxsize=_MOST_REMEMBERED)
        self.options, self.attacks = remembered(self._options), remembered(self._attacks)
        self.costs, self._reach = remembered(self._costs), remembered(self._find_reach)
        self.changed, self.fight_of = remembered(self._changed), remembered(self._fight_of)
        self.stride, self.reaches = remembered(self._stride), remembered(self._reaches)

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
            (each.name, each.amount, each.other, each.action, each.about)
            for each in one.statuses
            if not each.pending and each.name not in self._unweighed
        )
        values = tuple(pair for pair in one.values.items() if pair[0] not in self._unweighed)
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
                Status(name, amount, other=other, action=verb, about=about)
                for name, amount, other, verb, about in statuses
            ),
            values=dict(values),
        )
        self._profiles[key] = profile = Profile(record)
        stats = self.rules.values
        lasting = {
            name: value for name, value in values if name not in stats or stats[name].lasting
        }
        major = tuple(each for each in record.statuses if each.name not in self._minor)
        plainer = altered(record, values=lasting, max_hp=one.max_hp)
        if len(lasting) < len(values) or len(major) < len(statuses):
            profile.usual = self._interned(altered(plainer, statuses=major))
        if len(lasting) < len(values) or statuses:
            profile.bare = self._interned(altered(plainer, statuses=()))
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

    def _options(self, actor: Profile, other: Profile, standing: str) -> list[DuelOption]:
        """Against an enemy, with what the actor can do for themselves; or for a friend."""
        if actor.record.side == other.record.side:
            return [one for one in self._tried(actor, other, standing, self.aids) if one.target]
        return self._tried(actor, other, standing, self.actions)

    def _costs(self, actor: Profile, other: Profile, standing: str) -> dict[Cost, Action]:
        """An action of each cost among the options."""
        return {one.cost: one.action for one in self.options(actor, other, standing)}

    def _attacks(self, actor: Profile, other: Profile) -> list[DuelOption]:
        """Those that deal damage, the most first."""
        harmful = [one for one in self.actions if one.intent is Intent.HARM]
        options = self._tried(actor, other, "", harmful)
        return sorted((one for one in options if one.damage > 0), key=lambda one: -one.damage)

    def _reaches(self, actor: Profile, other: Profile) -> list[tuple[float, float]]:
        """The damage and reach of the best attack, and of each lesser one that goes further."""
        reaches: list[tuple[float, float]] = []
        for one in self.attacks(actor, other):
            if not reaches or one.reach.most > reaches[-1][1]:
                reaches.append((one.damage, one.reach.most))
        return reaches

    def _stride(self, profile: Profile) -> int:
        alone = Fight(
            altered(self.arena, combatants={profile.record.id: profile.record}), self.rules
        )
        return self.advisors[0].stride(alone.everyone[0])

    def _find_reach(self, actor: Profile, other: Profile, order: Order) -> Reach:
        """By trying the command from further and further off, and then through a wall."""
        duel, command = self.fight_of(actor, other), Command(order[0], dict(order[1]))

        def refusals(call: ActionCall) -> int:
            return len(judge_as_given(call).reasons)

        at_best = refusals(bind(duel, command))  # such as for a status that they do have

        def chance_from(far: int, walls: frozenset[Square] = frozenset()) -> float:
            trial = duel.fork()
            trial.change(walls=walls)
            trial.by_id(actor.record.id).change(at=Square(0, 0))
            trial.by_id(other.record.id).change(at=Square(far, 0))
            call = bind(trial, command)
            return 0 if refusals(call) > at_best else call.chance

        adjacent, a_step_off = chance_from(1), chance_from(2)
        least = max(1e-9, _STILL_GOOD * max(adjacent, a_step_off))
        if a_step_off < least:
            return Reach(1, True)
        needs_sight = chance_from(2, frozenset([Square(1, 0)])) < least
        if chance_from(_FARTHEST) >= least:
            return Reach(math.inf, needs_sight)
        too_far = bisect_left(
            range(_FARTHEST), True, lo=3, key=lambda far: chance_from(far) < least
        )
        return Reach(too_far - 1, needs_sight)

    def _tried(
        self, actor: Profile, other: Profile, standing: str, actions: Iterable[Action]
    ) -> list[DuelOption]:
        fight, find_reach = (
            self.fight_of(actor, other, standing),
            partial(self._reach, actor.bare, other.bare),
        )
        calls = (
            way
            for action in actions
            for call in self._begun(fight, action)
            for way in ways_to_take(call)
        )
        return [
            option
            for call in calls
            if (option := DuelOption(_with_its_weapon_named(call), find_reach)).effects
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
    for known in _recent:
        if known.serves(fight):
            return known
    duels = Duels(book_of(fight), fight.state)
    _recent[:] = [duels, *_recent[:7]]
    return duels
