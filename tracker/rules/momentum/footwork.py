"""Moving and jumping on a field measured in metres."""

from __future__ import annotations

import math
from typing import Any

from tracker.engine.action import NOT_TRACKED, Act, OncePerTurn, Verdict, action, need
from tracker.engine.fighter import Fighter
from tracker.engine.needs import with_status
from tracker.engine.params import Choice, Position, Typed
from tracker.engine.settings import Number, Source
from tracker.model.state import Square

SPEEDS = ("speed", "swim", "climb", "fly")
MOVE_ACTION = OncePerTurn("move action")
_METRES = Number(0, 1000, places=2)
_WIDEST_LIT = 40  # metres of reach that the field lights up


def either(off: str, on: str, **how: Any) -> Choice:
    """Two words, of which the second also works as a switch: `running` or `running=yes`."""
    switch = {"on": on, "yes": on, "true": on, "off": off, "no": off, "false": off}
    return Choice(on, (off, on), switch, default=off, **how)


def metres(a: Square | None, b: Square | None) -> float | None:
    return None if a is None or b is None else math.dist(a, b)


def _repositions(act: Act) -> bool:
    return act.action is reposition or act["as"] == "reposition"


def _share(act: Act) -> float:
    return 0.5 if _repositions(act) else 1


def _speed(act: Act) -> int:
    return max(0, act.actor.stat(act["using"]))


def _on_foot(act: Act) -> float:
    return _speed(act) * _share(act)


def _running(act: Act) -> bool:
    return bool(act["running"] == "running")


def _run(act: Act) -> float | None:
    """How far this move goes before any jump that carries it further."""
    far = metres(act.actor.at, act["square"])
    return None if far is None else min(far, _on_foot(act))


def _in_range(act: Act) -> set[Square]:
    """The square is asked for before the start is, so any jump may yet be a running one."""
    if not (at := act.actor.at):
        return set()
    most = min(_on_foot(act) + (act["jump"] or 0), _WIDEST_LIT)
    span = range(-int(most), int(most) + 1)
    near = {Square(at.x + x, at.y + y) for x in span for y in span if math.hypot(x, y) <= most}
    return near - act.fight.state.walls


def holders_of(who: Fighter) -> list[Fighter]:
    return list(filter(None, (who.fight.get(grab.other) for grab in who.all_of("grabbed"))))


def grabbed_by(holder: Fighter) -> list[Fighter]:
    return [who for who in holder.fight.bearers("grabbed") if holder in holders_of(who)]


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
    most = _on_foot(act)
    if act["jump"] and _running(act):  # it carries on beyond the run
        most += act["jump"]
    if far <= most:
        return None
    half = "half " if _repositions(act) else ""
    return f"{square} is too far, at {far:.1f} m: {half}the speed reaches {most:g} m"


@need("a full speed's run, for a running jump")
def run_up(act: Act) -> Verdict:
    if not _running(act):
        return None
    actor = act.actor
    just_moved = actor.mark("ran_in", -1) >= act.fight.state.passes - 1
    runs = [_run(act), actor.mark("last_run") if just_moved else 0]
    if any(run is not None and run >= _speed(act) for run in runs):
        return None
    if None in runs:
        return NOT_TRACKED
    return f"A running start needs the full speed, {_speed(act)} m, in this move or the last"


@need("a jump within one's powers")
def jump_possible(act: Act) -> Verdict:
    actor, running = act.actor, _running(act)
    both = actor.stat("athletics"), max(actor.stat(speed) for speed in SPEEDS)
    across = max(0, max(both) if running else min(both)) * _share(act)
    up = actor.stat("size") * (1 if running else 0.5) * _share(act)
    jump = f"{actor}'s {act['running']} jump"
    if act["jump"] and act["jump"] > across:
        return f"By Athletics and speed, {jump} is {across:g} m at most, not {act['jump']}"
    if act["up"] and act["up"] > up:
        return f"By Size, {jump} goes up {up:g} m at most, not {act['up']}"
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
    # `leap` is how Jump leads to the other three; a typed line goes straight to them.
    Choice(
        "leap",
        ("across", "up"),
        keyed=True,
        optional=lambda act: act.action.verb != "jump" or bool(act.args.keys() & {"jump", "up"}),
        prompt="across or up?",
    ),
    Typed(
        "jump",
        _METRES,
        keyed=True,
        optional=lambda act: act.args.get("leap") != "across",
        prompt="how many metres across?",
    ),
    Typed(
        "up",
        _METRES,
        keyed=True,
        optional=lambda act: act.args.get("leap") != "up",
        prompt="how many metres up?",
    ),
    Position(
        reach=_in_range,
        optional=True,
        offered=lambda act: act.actor.at is not None,
        prompt="to where?",
    ),
    either(
        "standing",
        "running",
        optional=lambda act: not act.args.get("leap"),
        prompt="from what start?",
    ),
)
_MOVING = {
    "cost": MOVE_ACTION,
    "needs": (unhindered, with_status("prone", wanted=False), within_speed, run_up, jump_possible),
    "closes_on": _closes_on,
}


def _go(act: Act) -> None:
    actor, square, run = act.actor, act["square"], _run(act)
    actor.remember("last_run", None if run is None else round(run, 2))
    actor.remember("ran_in", act.fight.state.passes)
    if square:
        actor.change(at=square)


@action("Move", "Up to the speed used, with a jump across or up", params=_PARAMS, **_MOVING)
def move(act: Act) -> None:
    _go(act)


def _agility(act: Act) -> list[str]:
    """The higher first."""
    return sorted(("coordination", "mobility"), key=act.actor.stat, reverse=True)


_GAIN = Choice(
    "choice",
    _agility,
    keyed=True,
    default=lambda act: _agility(act)[0],
    offered=lambda act: (
        _repositions(act) and act.actor.stat("coordination") != act.actor.stat("mobility")
    ),
    prompt="gaining which as momentum?",
)


@action(
    "Reposition",
    "Half a move and half the jump; gains Coordination or Mobility as momentum",
    params=(*_PARAMS, _GAIN),
    **_MOVING,
)
def reposition(act: Act) -> None:
    _go(act)
    act.actor.adjust("momentum", act.actor.stat(act["choice"]))


@action(
    "Jump",
    "A Move or a Reposition that asks about its jump, so that a plain one need not",
    params=(
        Choice(
            "as",
            ("move", "reposition"),
            keyed=True,
            default="move",
            offered=True,
            prompt="as which action?",
        ),
        *_PARAMS,
        _GAIN,
    ),
    source=Source.HOUSE,
    **_MOVING,
)
def jump(act: Act) -> None:
    (reposition if _repositions(act) else move).resolve(act)


@action("Stand", "Ends prone", cost=MOVE_ACTION, needs=(with_status("prone"),), source=Source.HOUSE)
def stand(act: Act) -> None:
    act.actor.lose("prone")


ACTIONS = (move, reposition, jump, stand)
