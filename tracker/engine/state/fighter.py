"""A combatant as rules see them: always up to date, and easy to change."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from attrs import evolve

from tracker.engine.mechanics.durations import describe_status
from tracker.engine.state.kinds import merged
from tracker.engine.state.rolls import Modifier
from tracker.model import limits
from tracker.model.state import Combatant, Expiry, Item, Square, Status, Value

if TYPE_CHECKING:
    from tracker.engine.state.fight import Fight


class Fighter:
    __slots__ = ("fight", "id")

    def __init__(self, fight: Fight, identifier: str) -> None:
        self.fight, self.id = fight, identifier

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
    def earlier(self) -> Fighter | None:
        """The same one as this command found them, if they were there."""
        return self.fight.earlier.get(self.id)

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def side(self) -> str:
        return self.record.side

    @property
    def pc(self) -> bool:
        return self.record.pc

    @property
    def hp(self) -> int | None:
        return self.record.hp

    @property
    def at(self) -> Square | None:
        return self.record.at

    @property
    def held(self) -> tuple[Item, ...]:
        return self.record.held

    @property
    def initiative(self) -> int | float | None:
        record = self.record
        if record.init is None or not record.statuses:
            return record.init
        return record.init + sum(one.amount for one in self.modifiers("init"))

    def hp_at_most(self, limit: int) -> bool:
        return (hp := self.record.hp) is not None and hp <= limit

    @property
    def out(self) -> bool:
        """Out of the fight: unable to act, and skipped."""
        rules = self.fight.rules
        return rules.base.is_out(self) or any(
            rules.status(status.name).out and not status.pending for status in self.record.statuses
        )

    @property
    def down(self) -> bool:
        return self.hp_at_most(0) or self.out

    @property
    def empty_hands(self) -> int:
        return max(0, self.fight.rules.base.free_hands(self))

    def change(self, **fields: Any) -> None:
        self.fight.put(evolve(self.record, **fields))

    # Values

    def __getitem__(self, key: str) -> Any:
        """A value as set, else by species, else the ruleset's default; with no status counted."""
        values, rules = self.record.values, self.fight.rules
        if key in values:
            return values[key]
        species = rules.species.get(str(values.get("species", rules.base.usual_species)), {})
        if key in species:
            return species[key]
        default = rules.values[key].default if key in rules.values else None
        return default(self) if callable(default) else default

    def __setitem__(self, key: str, value: Value | None) -> None:
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            value = limits.NUMBER if value > 0 else -limits.NUMBER
        self.change(values=merged(self.record.values, {key: value}))

    def adjust(self, key: str, by: int, floor: int | None = None) -> None:
        before = self[key]
        self[key] = before + by if floor is None else max(floor, before + by)
        if self[key] != before:
            self.fight.log("value", f"{self}'s {key}: {before} → {self[key]}", target=self)

    def modifiers(self, key: str) -> list[Modifier]:
        """What the statuses in force add to a value, or to `check` or `init`."""
        rules = self.fight.rules
        return [
            Modifier(amount * (1 if status.amount is None else status.amount), status.name)
            for status in self.record.statuses
            if (amount := rules.status(status.name).modifiers.get(key)) and not status.pending
        ]

    def terms(self, key: str) -> tuple[Modifier, ...]:
        """A value and what statuses add to it, as terms of a sum."""
        return Modifier(int(self[key] or 0), key.replace("_", " ").title()), *self.modifiers(key)

    def stat(self, key: str) -> int:
        return int(self[key] or 0) + sum(one.amount for one in self.modifiers(key))

    # A ruleset's bookkeeping

    def mark(self, key: str, default: Value | None = None) -> Any:
        return self.record.marks.get(key, default)

    def remember(self, key: str, value: Value | None) -> None:
        if self.mark(key) != value:
            self.change(marks=merged(self.record.marks, {key: value}))

    def spent(self, key: str, default: Value | None = 0) -> Any:
        return self.record.spent.get(key, default)

    def spend(self, key: str, value: Value | None = True) -> None:
        self.change(spent=merged(self.record.spent, {key: value}))

    # Statuses

    def status(self, name: str) -> Status | None:
        return next((status for status in self.record.statuses if status.name == name), None)

    def all_of(self, name: str) -> list[Status]:
        return [status for status in self.record.statuses if status.name == name]

    def has(self, name: str) -> bool:
        """Whether a status has been given and is in force. Derived ones are in `statuses`."""
        return any(one.name == name and not one.pending for one in self.record.statuses)

    @property
    def statuses(self) -> list[Status]:
        """All that the screen shows."""
        statuses = list(self.record.statuses)
        for part in self.fight.rules.parts:
            statuses = part.derive(self, statuses)
        return statuses

    def gain(
        self,
        name: str,
        amount: int | None = None,
        until: Expiry | None = None,
        *,
        pending: bool = False,
        other: str | None = None,
        note: str = "",
        stacks: bool = False,
        hidden: bool = False,
    ) -> None:
        status = Status(name, amount, until, pending, other, note, hidden)
        kept = [one for one in self.record.statuses if stacks or one.name != name]
        self.change(statuses=(*kept, status))
        text = f"{self}: {describe_status(self.fight, status)}"
        self.fight.log("status", text, target=self, amount=amount, label=name, secret=hidden)

    def lose(self, *names: str, quietly: bool = False) -> None:
        for status in self.record.statuses:
            if status.name in names:
                self.drop_status(status, quietly=quietly)

    def drop_status(self, status: Status, *, quietly: bool = False) -> None:
        statuses = list(self.record.statuses)
        statuses.remove(status)
        self.change(statuses=tuple(statuses))
        if not quietly:
            self.log_end_of(status)

    def log_end_of(self, status: Status) -> None:
        text = f"{self}: {status.name} ends"
        self.fight.log("ended", text, target=self, label=status.name, secret=status.hidden)
