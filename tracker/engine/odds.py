"""The `odds` command, which judges another command and changes nothing."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.preconditions import bind, judge_call, prepare_call
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Argument, Command
from tracker.model.errors import Refused


class AnotherCommand(Param[Command]):
    def to_argument(self, value: Command) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Command:
        if not isinstance(argument, Command):
            raise Refused(f"{call.action.verb} needs a command")
        return argument

    def label(self, value: Command) -> str:
        return value.verb

    def options(self, call: ActionCall) -> Sequence[Command]:
        return [Command(action.verb) for action in book_of(call.fight).rule_actions]


COMMAND_TO_JUDGE = AnotherCommand("command")


@action(
    "Odds",
    "Show an action's sum, exact chance and expected damage; changes nothing",
    params=(COMMAND_TO_JUDGE,),
)
def odds(call: ActionCall) -> None:
    call.recorded = False
    asked = prepare_call(bind(call.fight, call[COMMAND_TO_JUDGE]), call[COMMAND_TO_JUDGE].answers)
    judgement, verb = judge_call(asked), asked.action.verb
    if asked.missing and judgement.reasons:
        raise Refused(*judgement.reasons)
    check_odds, damage = judgement.odds(), judgement.damage()
    if check_odds is None and damage is None:
        raise Refused(f"{verb} makes no check here, so it has no odds: {asked.action.usage}")
    call.report["chance"] = round(float(check_odds.chance), 4) if check_odds else 1.0
    if damage is not None:
        call.report["damage"] = round(damage, 4)
    call.fight.say(f"{asked.action.name}: {judgement.outlook()}")
    if judgement.reasons:
        call.fight.say(f"Not possible now: {'; '.join(judgement.reasons)}")
