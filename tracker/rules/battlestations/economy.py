"""A turn is one move, one action and any number of free actions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tracker.engine import turns
from tracker.engine.action import Act, Cost
from tracker.engine.durations import NEXT_PASS
from tracker.engine.fighter import Fighter
from tracker.model.state import Status

ACTION_SLOT, MOVE_SLOT, NO_SLOT = "action", "move", "free"


def on_overwatch(act: Act) -> bool:
    watch = act.actor.status("overwatch")
    if watch is None or act.actor == act.fight.active:
        return False
    return watch.note.partition(":")[0] in (act.action.verb, "")


def preparation(act: Act) -> Status | None:
    """The actor's `prepared`, if it is in force and for this very action."""
    status = act.actor.status("prepared")
    if status is None or status.pending:
        return None
    return status if status.note in (act.action.verb, "") else None


def moves_left(who: Fighter) -> int:
    return max(0, int(who["moves"] - who.spent("moves")))


def action_refusals(who: Fighter, verb: str) -> Iterator[str]:
    if who.spent("action"):
        yield f"{who} has no {'move and no ' * (verb == 'move')}action left this phase"
    if who.has("recovering") and verb != "recovery":
        yield f"{who} is recovering: their next action must be recovery"


class Turn(Cost):
    """`slot` says which part of the turn an act would use."""

    def __init__(self, label: str, slot: Callable[[Act], str]) -> None:
        super().__init__(label)
        self.slot = slot

    def prepare(self, act: Act) -> None:
        actor, active = act.actor, act.fight.active
        same_side = active and active != actor and active.side == actor.side
        if same_side and act.fight.house("any_order") and not actor.out and not on_overwatch(act):
            turns.hand_to(actor)

    def out_of_turn(self, act: Act) -> bool:
        return on_overwatch(act)

    def unmet(self, act: Act) -> Iterator[str]:
        yield from super().unmet(act)
        actor = act.actor
        if actor == act.fight.active:
            if self.slot(act) == ACTION_SLOT:
                yield from action_refusals(actor, act.action.verb)
        elif watch := actor.status("overwatch"):
            if not on_overwatch(act):
                yield f"{actor}'s overwatch is for another action ({watch.note})"
            elif actor.has("recovering"):
                yield f"{actor} is recovering"

    def pay(self, act: Act) -> None:
        actor = act.actor
        act.paid = self.slot(act)
        if on_overwatch(act):
            act.fight.say(f"{actor} acts on overwatch")
            actor.lose("overwatch", quietly=True)
        elif act.paid == ACTION_SLOT:
            actor.spend("action")
        elif act.paid == MOVE_SLOT:
            actor.spend("moves", actor.spent("moves") + 1)

    def finish(self, act: Act) -> None:
        """What was waiting for the next action is used up or lost, unless this act renews it."""
        actor, acted = act.actor, act.paid == ACTION_SLOT
        if acted:
            actor.lose("confused", "popped", quietly=True)
        if acted and self is not TWO_ACTIONS:
            actor.lose("working")
        if (acted or preparation(act)) and act.action.verb != "prepare":
            actor.lose("prepared")


ACTION = Turn("action", lambda act: ACTION_SLOT)
TWO_ACTIONS = Turn("two actions", ACTION.slot)
FREE = Turn("free", lambda act: NO_SLOT)
MOVE = Turn("move, else action", lambda act: MOVE_SLOT if moves_left(act.actor) else ACTION_SLOT)


def takes_action(act: Act) -> bool:
    cost = act.action.cost
    return isinstance(cost, Turn) and cost.slot(act) == ACTION_SLOT


def finishes_job(act: Act, subject: object) -> bool:
    """The first action of a two-action job only begins it."""
    job, begun = f"{act.action.verb} {subject}", act.actor.status("working")
    if begun and begun.note == job:
        act.actor.lose("working", quietly=True)
        return True
    act.actor.gain("working", until=NEXT_PASS, note=job)
    return False
