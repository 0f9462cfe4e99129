"""A combatant as rules see them: always up to date, and easy to change."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import evolve

from tracker.engine.state.common import (
    FOG,
    HELPLESS,
    INITIATIVE,
    INVISIBLE,
    PLACE,
    SIGHTED,
    SPECIES,
)
from tracker.engine.state.events import Fell, Moved, Recovered, StatusEnded, StatusGained, WentOut
from tracker.engine.state.keys import Key, Memo, Stat, StatusRule, TurnMemo
from tracker.engine.state.kinds import merged
from tracker.engine.state.status_text import describe_status
from tracker.model import limits
from tracker.model.facts import Person, StatusChange, ValueChange
from tracker.model.modifiers import Modifier, total_of
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Expiry, Item, Square, Status, Value, Values

if TYPE_CHECKING:
    from tracker.engine.state.fight import Fight

T = TypeVar("T")
_FIELDS_AFFECTING_OUT = frozenset({"hp", "statuses", "values", "pc"})  # `out` reads these fields.


class Fighter:
    __slots__ = ("_is_out", "_judged", "fight", "id")

    def __init__(self, fight: Fight, identifier: str) -> None:
        self.fight, self.id = fight, identifier
        self._judged: Combatant | None = None  # the record that `_is_out` holds for
        self._is_out = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fighter) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.name

    @property
    def record(self) -> Combatant:
        return self.fight.state.combatants[self.id]

    @property
    def name(self) -> str:
        return self.fight.state.combatants[self.id].name

    @property
    def side(self) -> str:
        return self.fight.state.combatants[self.id].side

    @property
    def pc(self) -> bool:
        return self.fight.state.combatants[self.id].pc

    @property
    def hp(self) -> int | None:
        return self.fight.state.combatants[self.id].hp

    @property
    def at(self) -> Square | None:
        return self.fight.state.combatants[self.id].at

    @property
    def held(self) -> tuple[Item, ...]:
        return self.fight.state.combatants[self.id].held

    @property
    def initiative(self) -> int | float | None:
        record = self.record
        if record.init is None or not record.statuses:
            return record.init
        return record.init + total_of(self.modifiers(INITIATIVE))

    def hp_at_most(self, limit: int) -> bool:
        return (hp := self.fight.state.combatants[self.id].hp) is not None and hp <= limit

    @property
    def out(self) -> bool:
        """Say whether the fighter is out of the fight: unable to act, and skipped."""
        record = self.fight.state.combatants[self.id]
        if record is not self._judged:
            rules = self.fight.rules
            self._judged, self._is_out = record, rules.base.is_out(self)
            for status in record.statuses:
                self._is_out |= status.name in rules.disabling and not status.pending
        return self._is_out

    @property
    def down(self) -> bool:
        record = self.fight.state.combatants[self.id]
        if record.hp is not None and record.hp <= 0:
            return True
        return self._is_out if record is self._judged else self.out

    def forget_whether_out(self) -> None:
        self._judged = None

    @property
    def helpless(self) -> bool:
        return self.out or self.has(HELPLESS)

    def is_enemy_of(self, other: Fighter) -> bool:
        """Say whether the two are on different sides. A marker or a bystander has no enemies."""
        own, theirs = self.fight.state.combatants[self.id], other.fight.state.combatants[other.id]
        return own.side != theirs.side and own.takes_part and theirs.takes_part

    @property
    def enemies(self) -> list[Fighter]:
        """Return everyone who is the fighter's enemy, standing or not."""
        fight, own = self.fight, self.record
        records = fight.state.combatants.values() if own.takes_part else ()
        return [fight.by_id(it.id) for it in records if it.side != own.side and it.takes_part]

    @property
    def unseen(self) -> bool:
        """Say whether the fighter is hidden by the GM, or out of the players' sight under fog."""
        record, is_foggy = self.record, self.fight.state.scene.get(FOG.name)
        if record.hidden or not is_foggy:
            return record.hidden
        return not (record.is_ours or self[SIGHTED] == "now")

    @property
    def is_invisible_to_the_party(self) -> bool:
        """Say whether the players may know that the fighter is there, but not where."""
        return self.has(INVISIBLE) and not self.record.is_ours

    @property
    def person(self) -> Person:
        """Return the fighter as a `Person`, which is how a fact records them."""
        fight = self.fight
        if fight.recorder.is_read and self.unseen:
            return Person(self.id, self.name, "unseen")
        return Person(self.id, self.name, "seen" if fight.state.round else "early")

    def keeps_secret(self, name: str) -> bool:
        """Say whether the named action or status is a foe's preparation, and so is secret."""
        return name in self.fight.rules.preparations and not self.record.is_ours

    @property
    def gone(self) -> Status | None:
        """Return the status that has taken the fighter off the field, if there is one."""
        for status in self.record.statuses:
            if self.fight.rules.status(status.name).gone:
                return status
        return None

    @property
    def empty_hands(self) -> int:
        return max(0, self.fight.rules.base.free_hands(self))

    def change(self, **fields: Any) -> None:
        if _FIELDS_AFFECTING_OUT.isdisjoint(fields):
            was_judged = self._judged is (record := self.record)
            self.fight.put(changed := altered(record, **fields))
            self._judged = changed if was_judged else None
            return
        was_out = self.out
        was_down = was_out or self.hp_at_most(0)
        self.fight.put(altered(self.record, **fields))
        out = self.out
        if out and not was_out:
            self.fight.events.emit(WentOut(self))
        if was_out and not out:
            self.fight.events.emit(Recovered(self))
        if (out or self.hp_at_most(0)) and not was_down:
            self.fight.events.emit(Fell(self, self.fight.recorder.cause))

    def move_to(self, square: Square | None, path: Sequence[Square] = ()) -> None:
        self.relocate(square, self[PLACE], path)

    def move_into(self, place: str | None) -> None:
        self.relocate(self.at, place)

    def relocate(
        self, square: Square | None, place: str | None, path: Sequence[Square] = ()
    ) -> None:
        was_at, was_in = self.at, self[PLACE]
        if (square, place) != (was_at, was_in):
            values = merged(self.record.values, {PLACE.name: place})
            self.fight.put(altered(self.record, at=square, values=values))
            self.fight.events.emit(Moved(self, was_at, square, was_in, place, path))

    # Values and memos

    def __getitem__(self, key: Stat[T] | Memo[T] | TurnMemo[T]) -> T:
        """Return a stat or a memo, without the modifiers of any status.

        A stat that is not set has the species' default, or else the rules' default.
        """
        record = self.fight.state.combatants[self.id]
        if isinstance(key, Stat):
            name, values = key.name, record.values
            return values[name] if name in values else self._default(name, values)  # type: ignore[return-value]
        memos = record.spent if isinstance(key, TurnMemo) else record.marks
        return key.read(memos) if key.name in memos else key.default

    def __setitem__(self, key: Stat[T] | Memo[T] | TurnMemo[T], value: T) -> None:
        record = self.fight.state.combatants[self.id]
        if isinstance(key, Stat):
            self._set_stat(key, cast("Value", value))
        elif self[key] == value:
            return
        elif isinstance(key, TurnMemo):
            self.change(spent=key.written(record.spent, value))
        else:
            self.change(marks=key.written(record.marks, value))

    def __delitem__(self, key: Stat[T] | Memo[T] | TurnMemo[T]) -> None:
        """Reset a stat or a memo to its default."""
        if isinstance(key, Stat):
            self._set_stat(key, None)
        else:
            self[key] = key.default

    def _set_stat(self, stat: Stat[T], value: Value | None) -> None:
        if stat.name not in self.fight.rules.values:
            raise KeyError(f"These rules declare no value {stat.name!r}")
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            value = limits.NUMBER if value > 0 else -limits.NUMBER
        if isinstance(value, int) and (gauge := self.record.gauges.get(stat.name)):
            value = min(gauge.most, max(0, value))
        self.change(values=merged(self.record.values, {stat.name: value}))

    def value_named(self, name: str) -> Value | None:
        """Return the value with this name, or raise KeyError if there is none.

        Use this for a name that comes from the GM or from a list of settings.
        """
        values = self.fight.state.combatants[self.id].values
        return values[name] if name in values else self._default(name, values)

    def _default(self, name: str, values: Values) -> Value | None:
        defaults = self.fight.rules.defaults
        default = (defaults.get(values.get(SPECIES.name)) or defaults[None])[name]
        value: Value | None = default(self) if callable(default) else default
        return value

    def has_value(self, name: str) -> bool:
        """Say whether the rules declare this value, or the fighter has a counter of this name."""
        return name in self.fight.rules.values or name in self.record.values

    def get(self, stat: Stat[T]) -> T | None:
        """Return a stat, or None if these rules do not have it."""
        return self[stat] if self.has_value(stat.name) else None

    def adjust(self, stat: Stat[int], by: int, floor: int | None = None) -> None:
        before = self[stat]
        self[stat] = before + by if floor is None else max(floor, before + by)
        self.record_change(stat.name.replace("_", " "), before, self[stat])

    def spend(self, stat: Stat[int], amount: int, name: str) -> None:
        before = self[stat]
        self[stat] = before - amount
        self.record_change(name, before, self[stat], spent=True)

    def record_change(
        self, value: str, before: float, after: float, *, spent: bool = False
    ) -> None:
        if after != before and self.fight.recorder.is_read:
            self.fight.recorder.add(ValueChange(self.person, value, before, after, spent))

    def top_up(self, stat: Stat[int]) -> None:
        """Raise a stat back to the rules' default, unless the stat has a maximum of its own."""
        now = self[stat]
        if stat.name not in self.record.gauges:
            del self[stat]
            if now > self[stat]:
                self[stat] = now

    def modifiers(self, key: Key) -> list[Modifier]:
        """Return what the statuses in force add to a stat, or to checks, damage or initiative."""
        if not (statuses := self.record.statuses):
            return []
        rules = self.fight.rules
        return [
            Modifier(amount * (1 if status.amount is None else status.amount), status.name)
            for status in statuses
            if (amount := rules.status(status.name).modifiers.get(key)) and not status.pending
        ]

    def terms(self, stat: Stat[Any]) -> tuple[Modifier, ...]:
        """Return a stat and the statuses' modifiers to it, as the terms of a sum."""
        own = Modifier(int(self[stat] or 0), stat.name.replace("_", " ").title())
        return own, *self.modifiers(stat)

    def stat(self, stat: Stat[Any]) -> int:
        """Return the total of a stat and the statuses' modifiers to it."""
        return int(self[stat] or 0) + total_of(self.modifiers(stat))

    # Statuses

    def status(self, rule: StatusRule) -> Status | None:
        return next((status for status in self.record.statuses if status.name == rule.name), None)

    def all_of(self, rule: StatusRule) -> list[Status]:
        return [status for status in self.record.statuses if status.name == rule.name]

    def has(self, rule: StatusRule) -> bool:
        """Say whether a status was given and is in force. Derived statuses do not count."""
        for status in self.fight.state.combatants[self.id].statuses:
            if status.name == rule.name and not status.pending:
                return True
        return False

    @property
    def statuses(self) -> list[Status]:
        """Return the statuses that were given, and those that the rules derive from the state."""
        statuses = list(self.record.statuses)
        for derive in self.fight.rules.derivations:
            statuses = derive(self, statuses)
        return statuses

    def describe(self, status: Status, *, brief: bool = False) -> str:
        fight = self.fight
        unit, acting = fight.rules.base.pass_name, self.with_damage_and_healing(status)
        return describe_status(fight.state, unit, acting, brief=brief)

    def with_damage_and_healing(self, status: Status) -> Status:
        """Return the status with its rule's damage and healing, unless it has its own."""
        rule = self.fight.rules.statuses.get(status.name)
        if rule is None or status.damage or status.heal or not (rule.damage or rule.heal):
            return status
        return evolve(status, damage=rule.damage, heal=rule.heal)

    def gain(
        self,
        rule: StatusRule,
        amount: int | None = None,
        until: Expiry | None = None,
        *,
        stacks: bool = False,
        quietly: bool = False,
        **fields: Any,
    ) -> None:
        """Give the fighter a status. `fields` are the other fields of a Status."""
        self.add_status(Status(rule.name, amount, until, **fields), stacks=stacks, quietly=quietly)

    def add_status(self, status: Status, *, stacks: bool = False, quietly: bool = False) -> None:
        """Add a status. It replaces any other of the same name, unless it `stacks`."""
        replaced = (
            [] if stacks else [old for old in self.record.statuses if old.name == status.name]
        )
        kept = (old for old in self.record.statuses if old not in replaced)
        with self.fight.recorder.secretly(status.hidden):
            self.change(statuses=(*kept, status))
            for old in replaced:
                self.fight.events.emit(StatusEnded(self, old))
            self.fight.events.emit(StatusGained(self, status))
            if not quietly:
                self.record_status(status, gained=True)

    def lose(self, *rules: StatusRule, quietly: bool = False) -> None:
        names = [rule.name for rule in rules]
        for status in self.record.statuses:
            if status.name in names:
                self.drop_status(status, quietly=quietly)

    def drop_status(self, status: Status, *, quietly: bool = False) -> None:
        statuses = list(self.record.statuses)
        statuses.remove(status)
        self.change(statuses=tuple(statuses))
        self.report_status_ended(status, quietly=quietly)

    def report_status_ended(self, status: Status, *, quietly: bool = False) -> None:
        """Tell the rules that a status has been removed, and record that unless `quietly`."""
        with self.fight.recorder.secretly(status.hidden):
            self.fight.events.emit(StatusEnded(self, status))
            if not quietly:
                self.record_status(status, gained=False)

    def record_status(self, status: Status, *, gained: bool) -> None:
        recorder = self.fight.recorder
        if not recorder.is_read:
            return
        rule = self.fight.rules.status(status.name)
        is_implied = any(told.name == rule.name for told in recorder.cause.phrases.implies)
        runs_out_on_the_fallen = not gained and self.down and recorder.cause.position is None
        change = StatusChange(
            self.person,
            status.name,
            gained,
            self.describe(status) if gained else "",
            is_news=rule.is_news(gained=gained) and not (is_implied or runs_out_on_the_fallen),
            phrase=rule.gained if gained else rule.ended,
        )
        change.secret = self.keeps_secret(status.name)
        recorder.add(change)


class Lineup(Fighter):
    """Several targets in order. Code that expects one fighter sees the first target."""

    __slots__ = ("members",)

    def __init__(self, members: Sequence[Fighter]) -> None:
        super().__init__(members[0].fight, members[0].id)
        self.members = tuple(members)


def each_of(target: Fighter) -> tuple[Fighter, ...]:
    return target.members if isinstance(target, Lineup) else (target,)
