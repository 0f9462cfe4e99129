"""The `when` command, which sets, lists and removes triggers."""

from __future__ import annotations

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.state.fight import Fight
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Trigger
from tracker.triggers.describing import described
from tracker.triggers.moments import MOMENTS
from tracker.triggers.params import ABOUT, DO, MOMENT


@action(
    "When",
    "Set a trigger, such as: when round 3 do add Wolf 11 x2. Alone, list them",
    params=(MOMENT, ABOUT, DO),
    generation=1,
)
def when(call: ActionCall) -> None:
    fight = call.fight
    match call[MOMENT]:
        case "list":
            _list(call)
        case "remove":
            if fight.events.chain:
                raise Refused("A trigger cannot remove another, as their numbers change")
            trigger = [*fight.state.triggers.values()][int(call[ABOUT][0]) - 1]
            drop(fight, trigger)
            fight.say(f"Trigger removed: {described(fight.state, trigger)}")
        case _:
            _set(call)


def _list(call: ActionCall) -> None:
    call.recorded, state = False, call.fight.state
    call.report["triggers"] = listed = [
        described(state, trigger) for trigger in state.triggers.values()
    ]
    numbered = [f"{number}. {text}" for number, text in enumerate(listed, 1)]
    for text in numbered or ["No trigger is set"]:
        call.fight.say(text)


def _set(call: ActionCall) -> None:
    fight, plan = call.fight, call[DO]
    if len(fight.state.triggers) >= limits.TRIGGERS:
        raise Refused(f"A fight holds at most {limits.TRIGGERS} triggers")
    moment, about = MOMENTS[call[MOMENT]], call[ABOUT] or ()
    trigger = Trigger(fight.new_id("t"), moment.name, plan.line, about, dict(plan.creature))
    fight.change(triggers={**fight.state.triggers, trigger.id: trigger})
    fight.say(f"Trigger {len(fight.state.triggers)} is set for {described(fight.state, trigger)}")
    doubts = moment.subject.doubts(fight, about) if moment.subject else []
    for doubt in (*doubts, *plan.doubts):
        fight.warn(doubt)


def drop(fight: Fight, trigger: Trigger) -> None:
    fight.change(
        triggers={key: other for key, other in fight.state.triggers.items() if key != trigger.id}
    )
