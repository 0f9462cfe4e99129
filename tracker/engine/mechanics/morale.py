"""Sides and their morale. All of it is our house rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from attrs import evolve

from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import MORALE_BASE, MORALE_START, MOST_MORALE
from tracker.engine.state.events import CommandEnded, Fell
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Setting, by_name
from tracker.engine.state.kinds import COUNT, WHOLE, Number, merged
from tracker.engine.state.names import existing, new_name
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import TWO_D6, Modifier, RollSpec
from tracker.model.state import Side, Value

WORDS = ("broken", "shaken", "wary", "steady", "bold", "fearless")
MORALE = Setting[int | None]("morale", Number(0, MOST_MORALE), None, total=True)
PRESSURE = Setting[int | None]("pressure", WHOLE, 0)
DISTANCE = Setting[int | None]("distance", COUNT, 0, total=True)
SIDE_VALUES = by_name(MORALE, PRESSURE, DISTANCE)


def side_names(fight: Fight) -> list[str]:
    return sorted(fight.state.sides, key=lambda name: fight.state.sides[name].number)


def ensure_side(fight: Fight, name: str) -> str:
    sides = fight.state.sides
    if known := existing(name, sides):
        return known
    name = new_name(name)
    number = 1 + max((side.number for side in sides.values()), default=-1)
    fight.change(sides={**sides, name: Side(number)})
    return name


def side_value(fight: Fight, side: str, key: Setting[int | None]) -> int:
    value = fight.state.sides[side].values.get(key.name, key.default)
    return value if isinstance(value, int) else fight[MORALE_START]


def set_side(fight: Fight, side: str, changes: Mapping[str, Value | None]) -> None:
    sides = fight.state.sides
    changed = evolve(sides[side], values=merged(sides[side].values, changes))
    fight.change(sides={**sides, side: changed})


def shift(fight: Fight, side: str, by: int) -> None:
    before = side_value(fight, side, MORALE)
    after = min(MOST_MORALE, max(0, before + by))
    set_side(fight, side, {MORALE.name: after})
    fight.log("morale", f"Morale of {side}: {before} → {after}, {WORDS[after]}")


def check(fight: Fight, side: str, roll_name: str = "roll") -> None:
    limit = fight[MORALE_BASE] + side_value(fight, side, MORALE)
    pressure = (Modifier(side_value(fight, side, PRESSURE), "pressure"),)
    goal = f"vs {limit} or less"
    rolled = roll_dice(
        fight, RollSpec(roll_name, f"Morale of {side}", None, TWO_D6, pressure, goal)
    )
    if rolled.report("holds" if rolled.total <= limit else "fails") > limit:
        shift(fight, side, -1)


@on(CommandEnded)
def announce_losses(fight: Fight, ended: CommandEnded) -> None:
    """Says who fell and stayed down, and what that means for their side."""
    fell = {event.who for event in ended.happened if isinstance(event, Fell)}
    fallen = [who for who in fight.everyone if who in fell and who.down] if fell else []
    for who in fallen:
        fight.log("down", f"{who} is down", target=who, secret=not _visibly_down(who))
    for side, just_fallen in Counter(who.side for who in fallen).items():
        members = [who for who in fight.everyone if who.side == side]
        down, half = sum(who.down for who in members), len(members) / 2
        if down == len(members):
            fight.log("morale", f"All of {side} are down: the command end shows the recap")
        elif down - just_fallen < half <= down:
            fight.log("morale", f"Half of {side} are down: time for a morale-check")


def _visibly_down(who: Fighter) -> bool:
    """Whether they would be down without the statuses that are hidden from the players."""
    if not any(one.hidden for one in who.record.statuses):
        return True
    unveiled = who.fight.fork()
    shown_statuses = tuple(one for one in who.record.statuses if not one.hidden)
    unveiled.put(evolve(who.record, statuses=shown_statuses))
    return Fighter(unveiled, who.id).down
