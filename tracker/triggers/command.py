"""The `when` command, which sets, lists and removes triggers."""

from __future__ import annotations

from typing import cast

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing, near_miss
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Moment, Trigger
from tracker.triggers.lines import ABOUT_PEOPLE, described, ids_in
from tracker.triggers.params import ABOUT, DO, MOMENT, places
from tracker.triggers.rehearsal import doubts_about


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
    call.report["triggers"] = listed = [described(state, one) for one in state.triggers.values()]
    numbered = [f"{number}. {text}" for number, text in enumerate(listed, 1)]
    for text in numbered or ["No trigger is set"]:
        call.fight.say(text)


def _set(call: ActionCall) -> None:
    fight, plan = call.fight, call[DO]
    if len(fight.state.triggers) >= limits.TRIGGERS:
        raise Refused(f"A fight holds at most {limits.TRIGGERS} triggers")
    moment = cast("Moment", call[MOMENT])
    trigger = Trigger(fight.new_id("t"), moment, plan.line, call[ABOUT] or (), dict(plan.creature))
    fight.change(triggers={**fight.state.triggers, trigger.id: trigger})
    fight.say(f"Trigger {len(fight.state.triggers)} is set for {described(fight.state, trigger)}")
    for doubt in (*_doubts_about_the_moment(fight, trigger), *plan.doubts):
        fight.warn(doubt)


def _doubts_about_the_moment(fight: Fight, trigger: Trigger) -> list[str]:
    if trigger.when == "enters" and not existing(name := trigger.about[0], places(fight)):
        likely = near_miss(name, places(fight))
        return [
            f'No place is called "{name}" yet' + (f"; did you mean {likely}?" if likely else "")
        ]
    groups = [one for one in trigger.about if trigger.when in ABOUT_PEOPLE and not ids_in(one)]
    return doubts_about(fight, groups)


def drop(fight: Fight, trigger: Trigger) -> None:
    fight.change(
        triggers={key: one for key, one in fight.state.triggers.items() if key != trigger.id}
    )
