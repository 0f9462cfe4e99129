"""What the players may see. `for_players` alone decides; every player view is drawn from it.

It starts from `known_to_players`, copies out what is allowed, and builds the log from each
line's data, never from the GM's text.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.engine.legal import winner
from tracker.engine.mechanics import morale, turns
from tracker.engine.state.common import COVER, HOLD
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import PARTY, SLOTS, LogLine
from tracker.table.views.field import FieldView, field_view
from tracker.table.views.known import known_to_players
from tracker.table.views.pips import clock_faces
from tracker.table.views.roster import Badge, RosterRow, health_of, is_friendly
from tracker.table.views.snapshot import Json, clock_fields, field_fields

_TOLD = {
    "round": "{label}",
    "clock": "{label}",
    "delay": "{actor} delays",
    "action": "{actor}: {label}",
    "speech": "{actor}: “{label}”",
    "status": "{target}: {label}",
    "ended": "{target}: {label} ends",
    "down": "{target} is down",
    "join": "{target} joins the fight",
    "leave": "{target} leaves the fight",
    "blast": "The {label} goes off",
    "end": "The fight ends",
}
_NUMBERED = {"damage": ("takes {amount}", "is hit"), "heal": ("heals {amount}", "is healed")}


class PlayerView(NamedTuple):
    title: str
    clock: str
    rows: tuple[RosterRow, ...]
    up: str | None  # an id
    next: str | None
    field: FieldView
    names: dict[str, str]  # by id, of all who may be named, the departed too
    log: Iterator[LogLine]  # lazily, in the order given
    json: Json
    clocks: tuple[str, ...] = ()


def for_players(fight: Fight, events: Iterable[LogLine] = ()) -> PlayerView:
    seen = known_to_players(fight)
    up, coming = seen.active, turns.up_next(seen, seen.order) if seen.running else None
    rows = tuple(map(_row, seen.order))
    people = {**seen.state.departed, **seen.state.combatants}
    friends = {key for key, one in people.items() if one.pc or one.side == PARTY}
    names = {key: one.name for key, one in people.items()}
    # A save of 1.0 did not mark a fall as secret when only a hidden status caused it.
    secretly_down = {who.id for who in seen.everyone if not who.down and fight.by_id(who.id).down}
    open_lines = (one for one in events if not (one.kind == "down" and one.target in secretly_down))
    told = filter(None, (_retold(line, names, friends) for line in open_lines))
    json = {
        **clock_fields(seen),
        "active": up.name if up else None,
        "next": coming.name if coming else None,
        "winner": winner(seen),
        "sides": {side: _side(seen, side) for side in dict.fromkeys(row.side for row in rows)},
        "combatants": [_combatant(who, row) for who, row in zip(seen.order, rows, strict=True)],
        **field_fields(seen),
    }
    ids = up.id if up else None, coming.id if coming else None
    return PlayerView(
        seen.state.name,
        turns.clock(seen),
        rows,
        *ids,
        field_view(seen),
        names,
        told,
        json,
        tuple(clock_faces(seen)),
    )


def _row(who: Fighter) -> RosterRow:
    rules = {status.name: who.fight.rules.status(status.name) for status in who.statuses}
    badges = tuple(Badge(name, rule.good, rule.out) for name, rule in rules.items())
    row = RosterRow(who.id, who.name, who.side, is_friendly(who), health_of(who), badges)
    if not row.friendly:
        return row
    return row._replace(hp=who.hp, max_hp=who.record.max_hp, hold=who[HOLD])


def _combatant(who: Fighter, row: RosterRow) -> Json:
    own = row.friendly
    return {
        "name": row.name,
        "side": row.side,
        "pc": who.pc,
        "hidden": False,
        "init": who.initiative if own else None,
        "hp": row.hp,
        "max_hp": row.max_hp,
        "health": row.health,
        "at": who.at and list(who.at),
        **{slot: [item.name for item in getattr(who.record, slot) if own] for slot in SLOTS},
        "values": {key.name: who[key] if own else None for key in (HOLD, COVER)},
        "statuses": [{"name": badge.text, "amount": None} for badge in row.badges],
    }


def _side(seen: Fight, side: str) -> Json:
    own = {
        key.name: morale.side_value(seen, side, key) if side == PARTY else None
        for key in (morale.MORALE, morale.PRESSURE)
    }
    return own | {"broken": not morale.side_value(seen, side, morale.MORALE)}


def _retold(event: LogLine, names: dict[str, str], friends: set[str]) -> LogLine | None:
    if event.kind in _NUMBERED and event.target in names and not event.secret:
        exact = event.target in friends
        numbered, vague = _NUMBERED[event.kind]
        text = numbered.format(amount=event.amount) if exact else vague
        amount = event.amount if exact else None
        return LogLine(
            event.kind, f"{names[event.target]} {text}", target=event.target, amount=amount
        )
    if event.secret or not {event.actor, event.target} <= {None, *names}:
        return None
    if event.kind == "roll" and event.actor in friends:
        return LogLine("roll", "", event.actor, thrown=event.thrown)  # for the recap's dice
    if event.kind not in _TOLD:
        return None
    actor, target = names.get(event.actor or "", ""), names.get(event.target or "", "")
    text = _TOLD[event.kind].format(actor=actor, target=target, label=event.label)
    aimed = f" → {target}" if event.kind == "action" and target else ""
    return LogLine(event.kind, text + aimed, event.actor, event.target)
