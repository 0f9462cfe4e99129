"""Moving and jumping on a field measured in metres."""

from __future__ import annotations

import math
from collections.abc import Iterator

from tracker.engine.action import NOT_TRACKED, Act, OncePerTurn, Verdict, action, need
from tracker.engine.fighter import Fighter
from tracker.engine.needs import with_status
from tracker.engine.params import Choice, Position, Typed, flag
from tracker.engine.settings import Number, Source
from tracker.model.state import Square

SPEEDS = ("speed", "swim", "climb", "fly")
MOVE_ACTION = OncePerTurn("move action")
_METRES = Number(0, 1000, places=2)
_WIDEST_LIT = 40  # metres of reach that the field lights up


def metres(a: Square | None, b: Square | None) -> float | None:
    return None if a is None or b is None else math.dist(a, b)


def _share(act: Act) -> float:
    return 0.5 if act.action is reposition else 1


def _speed(act: Act) -> int:
    return max(0, act.actor.stat(act["using"]))


def _farthest(act: Act) -> float:
    """A running jump carries on beyond the run."""
    leap: float = act["jump"] if act["running"] and act["jump"] else 0
    return _speed(act) * _share(act) + leap


def _in_range(act: Act) -> Iterator[Square]:
    if at := act.actor.at:
        most = min(_farthest(act), _WIDEST_LIT)
        span = range(-int(most), int(most) + 1)
        near = (Square(at.x + x, at.y + y) for x in span for y in span if math.hypot(x, y) <= most)
        yield from (square for square in near if square not in act.fight.state.walls)


def grabbed_by(holder: Fighter) -> list[Fighter]:
    held = holder.fight.bearers("grabbed")
    return [who for who in held if any(one.other == holder.id for one in who.all_of("grabbed"))]


@need("not in a grab")
def unhindered(act: Act) -> Verdict:
    if act.actor.has("grabbed"):
        return f"{act.actor} is grabbed, and must escape"
    held = grabbed_by(act.actor)
    return f"{act.actor} has grabbed {held[0]}, and must release them" if held else None


@need("within the speed used")
def within_speed(act: Act) -> Verdict:
    actor, square = act.actor, act["square"]
    if actor[act["using"]] is None:
        return f"{actor} has no {act['using']} speed"
    if square in act.fight.state.walls:
        return f"{square} is a wall"
    if (far := metres(actor.at, square)) is None:
        return None if actor.at else NOT_TRACKED
    most = _farthest(act)
    half = "half " * (act.action is reposition)
    return (
        None if far <= most else f"{square} is {far:.1f} m away; {half}the speed reaches {most:g} m"
    )


@need("a full speed's run, for a running jump")
def run_up(act: Act) -> Verdict:
    if not act["running"]:
        return None
    actor = act.actor
    last = actor.mark("last_run") if actor.mark("ran_in", -1) >= act.fight.state.passes - 1 else 0
    runs = [metres(actor.at, act["square"]), last]
    if any(run is not None and run >= _speed(act) for run in runs):
        return None
    if actor.at is None or None in runs:
        return NOT_TRACKED
    return f"A running start needs {_speed(act)} m, in this move or the last"


@need("a jump within one's powers")
def jump_possible(act: Act) -> Verdict:
    actor, running = act.actor, bool(act["running"])
    both = actor.stat("athletics"), max(actor.stat(speed) for speed in SPEEDS)
    across = (max(both) if running else min(both)) * _share(act)
    up = actor.stat("size") * (1 if running else 0.5) * _share(act)
    start = "running" if running else "standing"
    if act["jump"] and act["jump"] > across:
        return f"{actor}'s {start} jump is {across:g} m at most, not {act['jump']}"
    if act["up"] and act["up"] > up:
        return f"{actor}'s {start} jump goes up {up:g} m at most, not {act['up']}"
    return None


def _closes_on(act: Act, other: Fighter) -> bool:
    now, then = metres(act.actor.at, other.at), metres(act["square"], other.at)
    return now is not None and then is not None and then < now


def _speeds(act: Act) -> list[str]:
    return [speed for speed in SPEEDS if act.actor[speed] is not None]


_PARAMS = (
    Choice(
        "using",
        SPEEDS,
        {"walk": "speed", "run": "speed"},
        keyed=True,
        default="speed",
        offered=lambda act: len(_speeds(act)) > 1,
        prompt="at which speed?",
    ),
    Position(
        reach=lambda act: set(_in_range(act)),
        optional=True,
        offered=lambda act: act.actor.at is not None,
        prompt="to where?",
    ),
    flag("running"),
    Typed("jump", _METRES, keyed=True),
    Typed("up", _METRES, keyed=True),
)
_MOVING = {
    "cost": MOVE_ACTION,
    "needs": (unhindered, with_status("prone", wanted=False), within_speed, run_up, jump_possible),
    "closes_on": _closes_on,
}


def _go(act: Act) -> None:
    actor, square = act.actor, act["square"]
    run = metres(actor.at, square)
    actor.remember("last_run", None if run is None else round(run, 2))
    actor.remember("ran_in", act.fight.state.passes)
    if square:
        actor.change(at=square)


@action("Move", "Up to the speed used, with a jump across or up", params=_PARAMS, **_MOVING)
def move(act: Act) -> None:
    _go(act)


_AGILITY = ("coordination", "mobility")


@action(
    "Reposition",
    "Half a move and half the jump; gains Coordination or Mobility as momentum",
    params=(
        *_PARAMS,
        Choice(
            "choice", _AGILITY, keyed=True, default=lambda act: max(_AGILITY, key=act.actor.stat)
        ),
    ),
    **_MOVING,
)
def reposition(act: Act) -> None:
    _go(act)
    act.actor.adjust("momentum", act.actor.stat(act["choice"]))


@action("Stand", "Ends prone", cost=MOVE_ACTION, needs=(with_status("prone"),), source=Source.HOUSE)
def stand(act: Act) -> None:
    act.actor.lose("prone")


ACTIONS = (move, reposition, stand)
