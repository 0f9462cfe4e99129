"""The five things that the winner of a grapple may do."""

from __future__ import annotations

from itertools import islice

from tracker.engine import geometry, harm, items
from tracker.engine.action import NOT_TRACKED, Act, Cost, Verdict, action, need
from tracker.engine.durations import NEXT_PASS
from tracker.engine.fighter import Fighter
from tracker.engine.items import has_trait
from tracker.engine.needs import empty_hand, in_slot
from tracker.engine.params import Choice, Position, Someone, flag
from tracker.model.errors import Refused
from tracker.model.state import Square, Status
from tracker.rules.battlestations import space
from tracker.rules.battlestations.attacks import THEIR_ITEM
from tracker.rules.battlestations.grappling import WON
from tracker.rules.battlestations.skills import (
    check_by,
)


class Loser(Someone):
    def aimed(self, act: Act) -> object:
        won = act.actor.status(WON)
        return (won and act.fight.get(won.other)) or super().aimed(act)


def _win(act: Act) -> Status | None:
    """A defender may have beaten several in one phase, with a follow-up on each."""
    return next((won for won in act.actor.all_of(WON) if won.other in (act.target.id, None)), None)


class Winnings(Cost):
    def finish(self, act: Act) -> None:
        if won := _win(act):
            act.actor.drop_status(won, quietly=True)


@need("a grapple won")
def grapple_won(act: Act) -> Verdict:
    if not act.actor.has(WON):
        return f"{act.actor} has no grapple won"
    return None if _win(act) else f"{act.actor} has no grapple won against {act.target}"


def _margin(act: Act) -> int:
    """Where the GM overrides the need for a grapple, it is 1."""
    won = _win(act)
    return 1 if won is None or won.amount is None else max(0, won.amount)


LOSER = Loser()
_FOLLOW_UP = {"cost": Winnings("the grapple won", any_time=True), "tag": "GCW"}


@action(
    "Block",
    "The Margin comes off their move to the end of next phase; at 0 they cannot move or Puff",
    params=(LOSER,),
    needs=(grapple_won,),
    **_FOLLOW_UP,
)
def block(act: Act) -> None:
    act.target.gain("blocked", _margin(act), NEXT_PASS, stacks=True)


@action(
    "Crush",
    "The Margin is damage; each 6 in all raise a bot's damage level",
    params=(LOSER,),
    needs=(grapple_won,),
    **_FOLLOW_UP,
)
def crush(act: Act) -> None:
    target = act.target
    dealt = harm.strike(act.actor, target, _margin(act))
    if target["bot"]:
        levels, left = divmod(target.mark("crushed", 0) + dealt, 6)
        target.remember("crushed", left or None)
        target.adjust("damage_level", levels)


@action(
    "Hinder",
    "The Margin comes off their checks during next phase",
    params=(LOSER,),
    needs=(grapple_won,),
    **_FOLLOW_UP,
)
def hinder(act: Act) -> None:
    act.target.gain("hindered", _margin(act), NEXT_PASS, pending=True, stacks=True)


@need("powered armour, to throw powered armour")
def strong_enough(act: Act) -> Verdict:
    def powered(who: Fighter) -> bool:
        return "powered-armour" in who["traits"]

    if powered(act.target) and not powered(act.actor):
        return f"{act.target} wears powered armour, and only powered armour can throw that"
    return None


def _by_airlock(act: Act) -> Verdict:
    pair = [*space.squares_of(act.actor), *space.squares_of(act.target)]
    gaps = [space.gap(act.fight, pair, lock.squares) for lock in act.fight.features("airlock")]
    if not pair or None in gaps:
        return NOT_TRACKED
    return None if any(gap is not None and gap <= 1 for gap in gaps) else "No airlock is adjacent"


@need("an adjacent airlock, to throw them out of it")
def airlock_if_chosen(act: Act) -> Verdict:
    return _by_airlock(act) if act["choice"] == "airlock" else None


def _flight(act: Act, toward: Square | None) -> list[Square]:
    """The squares they pass over, up to the last where they can land."""
    fight, start, thrower = act.fight, act.target.at, act.actor.at
    if start and thrower and toward is None:
        toward = Square(2 * start.x - thrower.x, 2 * start.y - thrower.y)
    if start is None or toward is None:
        return []
    diagonals, flown = fight.house("diagonals"), [start]
    for square in islice(geometry.ray(start, toward, diagonals=diagonals), _margin(act)):
        if square not in geometry.neighbours(flown[-1], fight.state.walls, diagonals):
            break
        flown.append(square)
    while len(flown) > 1 and space.obstacle(act.target, flown[-1]):
        flown.pop()
    return flown[1:]


@action(
    "Throw",
    "They go the Margin in squares, or out of an airlock unless they pass Athletics vs 8",
    params=(
        LOSER,
        Choice(
            "choice",
            ("squares", "airlock"),
            keyed=True,
            default="squares",
            offered=lambda act: (
                bool(act.fight.features("airlock")) and not isinstance(_by_airlock(act), str)
            ),
            prompt="across the deck, or into space?",
        ),
        Position(
            reach=lambda act: space.free_squares(act.target, _margin(act)),
            optional=True,
            offered=lambda act: act.target.at is not None and act["choice"] != "airlock",
            prompt="toward where? (Enter at once: straight away)",
        ),
    ),
    needs=(grapple_won, strong_enough, airlock_if_chosen),
    **_FOLLOW_UP,
)
def throw(act: Act) -> None:
    target = act.target
    if "choice" not in act.spelt and not act["square"] and _by_airlock(act) is None:
        raise Refused("An airlock is adjacent: add choice= with squares or airlock")
    if act["choice"] == "airlock":
        save = check_by(target, "athletics", 8, name="vs")
        if space.helpless(target) or not save.roll(act.fight).passed:
            target.change(at=None)
            target.gain("spaced")
    elif flown := _flight(act, act["square"]):
        target.change(at=flown[-1])
        act.fight.log("move", f"{target} lands at {flown[-1]}", target=target)
    elif target.at is None or (act.actor.at in (None, target.at) and not act["square"]):
        act.fight.say(f"{target} is thrown {_margin(act)} squares; place them where they land")
    else:
        act.fight.say(f"{target} stays at {target.at}")


@need("not armour or cyberware")
def detachable(act: Act) -> Verdict:
    fixed = [one for one in ("armour", "cyberware") if has_trait(act.fight, act.thing.name, one)]
    return f"The {act.thing} is {fixed[0]}, which cannot be wrested" if fixed else None


def _drops(act: Act) -> bool:
    return bool(act["drop"] or act["square"])


@need("an empty hand, unless it is dropped")
def hand_unless_dropped(act: Act) -> Verdict:
    # On screen the GM has yet to be asked whether to drop it.
    undecided = act.fight.desk.interactive and "drop" not in act.args
    return None if _drops(act) or undecided else empty_hand.test(act)


@need("an adjacent square to drop it in")
def drop_square(act: Act) -> Verdict:
    if (square := act["square"]) is None:
        return None
    if square in act.fight.state.walls:
        return f"{square} is a wall"
    gap = space.gap(
        act.fight, [*space.squares_of(act.actor), *space.squares_of(act.target)], [square]
    )
    return NOT_TRACKED if gap is None else None if gap <= 1 else f"{square} is not adjacent"


@action(
    "Wrest",
    "Take one of their items, or drop it nearby; a grenade is not set off",
    params=(
        LOSER,
        THEIR_ITEM,
        flag("drop", offered=True, prompt="keep it, or drop it?"),
        Position(optional=True),
    ),
    needs=(grapple_won, in_slot("held", "slung"), detachable, hand_unless_dropped, drop_square),
    **_FOLLOW_UP,
)
def wrest(act: Act) -> None:
    if _drops(act):
        items.drop(act.fight, act.thing, act["square"] or act.actor.at)
    else:
        items.transfer(act.thing, act.actor)


ACTIONS = (block, crush, hinder, throw, wrest)
