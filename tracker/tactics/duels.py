"""What one combatant can do to another, found in a fight of just those two.

That little fight holds nothing but their profiles, so what is found in it holds whenever the same
two meet again, in any simulated fight. It also cannot show a secret, a third party or the dice.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache, partial

from tracker.engine.actions.action import Action, Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import ITEM_READIED, Intent
from tracker.engine.actions.params.people import TARGET, Someone
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.advice import Advisor, Staging
from tracker.engine.legal_moves import ways_to_take
from tracker.engine.preconditions import bind, judge_as_given
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import PLACE, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, Source, StatusRule
from tracker.model.speedups import altered, cached_property
from tracker.model.state import Combatant, Encounter, Item, Side, Square, Status
from tracker.tactics.duel_options import (
    Blow,
    DuelOption,
    Order,
    Reach,
)

_FARTHEST = 64  # a reach of this much is taken to have no limit
_STILL_GOOD = 0.75  # the share of its chance that an action must keep, to count as reaching
_MOST_REMEMBERED = 8_000


class Profile:
    """A combatant without their hit points, their square or what they have spent.

    Each profile leads to plainer ones, which more fighters and more moments have in common.
    """

    __slots__ = ("bare", "record", "steady", "usual")

    def __init__(self, record: Combatant) -> None:
        self.record = record
        self.steady = self  # without the values that come and go within a fight
        self.usual = self  # and without the statuses that count as resources
        self.bare = self  # and without any status


def _at_its_best(actor: Fighter, other: Fighter) -> None:
    """This stands for whichever staging suits the actor's attacks best."""


class Duels:
    """A cache of the duels under one set of rules, house rules and items."""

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
        self.advisor, setups = self.advisors[0], [advisor.duel for advisor in self.advisors]
        self.resources = {
            resource: worth
            for advisor in self.advisors
            for resource, worth in advisor.resources.items()
        }
        left_out = {verb for setup in setups for verb in setup.left_out}
        self.actions = [
            action
            for action in rules.rule_actions
            if action.expects and (action.verb not in left_out or action.source is Source.TABLE)
        ]
        self._harmful = [action for action in self.actions if action.intent is Intent.HARM]
        self._harmless = [action for action in self.actions if action.intent is not Intent.HARM]
        self.aids = [
            action
            for action in self.actions
            if action.intent is Intent.AID and action.param(TARGET.name)
        ]
        self._unweighed = {
            TACTICS.name,
            PLACE.name,
            *(key.name for setup in setups for key in setup.unweighed),
        }
        self._resource_statuses = {it.name for it in self.resources if isinstance(it, StatusRule)}
        self._fixed = {name: value for it in setups for name, value in it.fixed_arguments.items()}
        self._profiles: dict[Hashable, Profile] = {}
        self._latest: dict[str, tuple[object, Profile]] = {}  # by id
        remembered = lru_cache(maxsize=_MOST_REMEMBERED)
        self.options, self.attacks = remembered(self._options), remembered(self._attacks)
        self.costs, self._reach = remembered(self._costs), remembered(self._find_reach)
        self.changed, self.fight_of = remembered(self._changed), remembered(self._fight_of)
        self.stride, self.reaches = remembered(self._stride), remembered(self._reaches)
        self.aid = remembered(self._aid)
        self.blows, self.armed = remembered(self._blows), remembered(self._armed)
        self._harm = remembered(partial(self._legal_options, self._harmful))
        self._other = remembered(partial(self._legal_options, self._harmless))

    @cached_property
    def telling_costs(self) -> dict[Cost, Action]:
        """Return one action for each cost, leaving out handling gear and any follow-up."""
        actions = (it for it in self.actions if it.intent not in (Intent.HANDLE, Intent.MOVE))
        return {it.cost: it for it in actions if it.cost and it.check}

    def serves(self, fight: Fight) -> bool:
        arena, state = self.arena, fight.state
        same_scene = state.scene == arena.scene and state.items == arena.items
        return fight.rules is self.rules and state.house == arena.house and same_scene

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
        if (cached := self._latest.get(record.id)) and cached[0] == parts:
            return cached[1]
        plain = record
        for advisor in self.advisors:
            plain = advisor.duel.simplified(plain)
        profile = self._interned(plain)
        self._latest[record.id] = parts, profile
        return profile

    def _interned(self, person: Combatant) -> Profile:
        """Return the one profile shared by all equal records, so that it is a quick cache key."""
        statuses = tuple(
            (status.name, status.amount, status.other, status.action, status.about, status.pending)
            for status in person.statuses
            if status.name not in self._unweighed
        )
        values = tuple(pair for pair in person.values.items() if pair[0] not in self._unweighed)
        key = (
            person.id,
            person.name,
            person.side,
            person.pc,
            person.max_hp,
            person.held,
            person.slung,
            person.pack,
            statuses,
            values,
        )
        if cached := self._profiles.get(key):
            return cached
        if len(self._profiles) > _MOST_REMEMBERED:
            self._profiles = {}
        record = Combatant(
            *key[:4],
            hp=person.max_hp and max(1, person.max_hp),
            held=person.held,
            slung=person.slung,
            pack=person.pack,
            statuses=tuple(
                Status(name, amount, pending=pending, other=other, action=verb, about=about)
                for name, amount, other, verb, about, pending in statuses
            ),
            values=dict(values),
        )
        self._profiles[key] = profile = Profile(record)
        stats = self.rules.values
        lasting = {
            name: value for name, value in values if name not in stats or stats[name].lasting
        }
        major = tuple(it for it in record.statuses if it.name not in self._resource_statuses)
        steady = altered(record, values=lasting, max_hp=person.max_hp)
        if len(lasting) < len(values):
            profile.steady = self._interned(steady)
        if len(lasting) < len(values) or len(major) < len(statuses):
            profile.usual = self._interned(altered(steady, statuses=major))
        if len(lasting) < len(values) or statuses:
            profile.bare = self._interned(altered(steady, statuses=()))
        return profile

    def _changed(
        self,
        profile: Profile,
        what: Key | StatusRule,
        gained: bool,
        size: int | None,
        item: Item | None,
    ) -> Profile:
        """Return the profile as it would be after gaining or losing a status or an item."""
        record = altered(profile.record, max_hp=profile.record.hp)
        if isinstance(what, StatusRule):
            others = tuple(status for status in record.statuses if status.name != what.name)
            return self._interned(
                altered(record, statuses=(*others, Status(what.name, size)) if gained else others)
            )
        if item and what == ITEM_READIED:
            return self._interned(altered(record, held=(item, *record.held)))
        held = tuple(kept for kept in record.held if kept != item)
        slung = tuple(kept for kept in record.slung if kept != item)
        return self._interned(altered(record, held=held, slung=slung))

    def _armed(self, profile: Profile) -> Profile:
        """Return the profile with everything that is slung in its hands."""
        record = profile.record
        return self._interned(altered(record, held=record.held + record.slung, max_hp=record.hp))

    def staging(self, actor: Fighter, other: Fighter) -> Staging | None:
        return self.advisor.duel.staging(actor, other)

    def _fight_of(
        self, actor: Profile, other: Profile, staging: Staging | None = _at_its_best
    ) -> Fight:
        """Return a fight of just these two, side by side, in which it is the actor's turn."""
        placed = bool(self.rules.base.field_unit)
        pair = [
            altered(profile.record, at=Square(x, 0) if placed else None)
            for x, profile in enumerate((actor, other))
        ]
        state = altered(
            self.arena,
            active=actor.record.id,
            combatants={record.id: record for record in pair},
            sides={record.side: Side(number) for number, record in enumerate(pair)},
        )
        fight = Fight(state, self.rules)
        ours, theirs = fight.everyone
        first, *add_ons = (advisor.duel.staging(ours, None) for advisor in self.advisors)
        for stage in filter(None, [first if staging is _at_its_best else staging, *add_ons]):
            stage(ours, theirs)
        return fight

    def _options(self, actor: Profile, other: Profile, staging: Staging | None) -> list[DuelOption]:
        """Return the actor's options against an enemy. Only harm heeds the passing values."""
        return self._harm(actor, other, staging) + self._other(actor.steady, other.steady, staging)

    def _aid(self, actor: Profile, friend: Profile) -> list[DuelOption]:
        options = self._legal_options(self.aids, actor, friend, _at_its_best)
        return [option for option in options if option.target]

    def _costs(self, actor: Profile, other: Profile, staging: Staging | None) -> dict[Cost, Action]:
        """Return one action for each cost that occurs among the options."""
        return {option.cost: option.action for option in self.options(actor, other, staging)}

    def _attacks(self, actor: Profile, other: Profile) -> list[DuelOption]:
        """Return the attacks, the most damaging first. A scarce one counts only if it is all."""
        damaging = [
            option for option in self._harm(actor, other, _at_its_best) if option.damage > 0
        ]
        plentiful = [option for option in damaging if not option.is_scarce]
        return sorted(plentiful or damaging, key=lambda option: -option.damage)

    def _furthering(self, actor: Profile, other: Profile) -> list[DuelOption]:
        """Return the best attack, and each weaker one that goes further."""
        kept: list[DuelOption] = []
        for attack in self.attacks(actor, other):
            if not kept or attack.reach.most > kept[-1].reach.most:
                kept.append(attack)
        return kept

    def _reaches(self, actor: Profile, other: Profile) -> tuple[tuple[float, float], ...]:
        return tuple((it.damage, it.reach.most) for it in self._furthering(actor, other))

    def _blows(self, actor: Profile, other: Profile) -> list[Blow]:
        return [attack.blow for attack in self._furthering(actor, other)]

    def _stride(self, profile: Profile) -> int:
        alone = Fight(
            altered(self.arena, combatants={profile.record.id: profile.record}), self.rules
        )
        return self.rules.base.stride(alone.everyone[0])

    def _find_reach(self, actor: Profile, other: Profile, order: Order) -> Reach:
        """Find a command's reach by trying it from further and further off, and through a wall."""
        duel, command = self.fight_of(actor, other), Command(order[0], dict(order[1]))

        def refusals(call: ActionCall) -> int:
            return len(judge_as_given(call).reasons)

        # Some refusals have nothing to do with distance, such as one for a missing status.
        at_best = refusals(bind(duel, command))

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

    def _legal_options(
        self, actions: Iterable[Action], actor: Profile, other: Profile, staging: Staging | None
    ) -> list[DuelOption]:
        fight = self.fight_of(actor, other, staging)
        find_reach = partial(self._reach, actor.bare, other.bare)
        calls = (
            way
            for action in actions
            for call in self._partial_calls(fight, action)
            for way in ways_to_take(call)
        )
        return [
            option
            for call in calls
            if (option := DuelOption(_with_its_weapon_named(call), find_reach)).effects
        ]

    def _partial_calls(self, fight: Fight, action: Action) -> Iterator[ActionCall]:
        """Yield calls of the action with its target and fixed arguments filled in.

        An action that needs a square yields nothing, because a duel cannot judge it.
        """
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
    """Return the call with its weapon stated, since the default may change with distance."""
    param = call.action.param("with")
    return call.given(param, call[param]) if param else call


_recent: list[Duels] = []


def duels_for(fight: Fight) -> Duels:
    """Return the duels for a fight.

    The last few are kept, as a scene may change and change back.
    """
    for cached in _recent:
        if cached.serves(fight):
            return cached
    duels = Duels(book_of(fight), fight.state)
    _recent[:] = [duels, *_recent[:7]]
    return duels
