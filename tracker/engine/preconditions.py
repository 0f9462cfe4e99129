"""Judging whether a command can be carried out.

The palette and the step both ask here, so they agree. Nothing here changes the fight that it is
given.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from tracker.engine.actions.action import NOT_TRACKED
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.checks import Odds, percent
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.mechanics import turns
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.questions import NOTHING, Option
from tracker.model.errors import Refused

T = TypeVar("T")


class Judgement(NamedTuple):
    reasons: tuple[str, ...] = ()  # why it is refused
    overridden: tuple[str, ...] = ()  # what `!` has set aside
    vouched: tuple[str, ...] = ()  # needs that are not tracked
    example: ActionCall | None = None  # the call, with a possible value for whatever is missing

    def odds(self) -> Odds | None:
        try:
            return self.example.odds if self.example else None
        except NotGivenYet:
            return None

    def damage(self) -> float | None:
        """Return a harmful action's mean damage to everyone it hits, with misses counted."""
        call = self.example
        if call is None or call.intent is not Intent.HARM:
            return None
        try:
            return (
                sum(effect.amount for effect in call.expectations() if effect.what == DAMAGE)
                or None
            )
        except NotGivenYet:
            return None

    def outlook(self) -> str:
        """Return the chance, the damage and the roll as text, leaving out any that is absent."""
        odds, damage = self.odds(), about_damage(self.damage())
        chance = percent(odds.chance) if odds else ""
        return f"{chance}  {' · '.join(filter(None, [damage, odds and odds.working]))}".strip()


def about_damage(damage: float | None) -> str:
    return "" if damage is None else f"~{damage:.1f} damage"


def bind(fight: Fight, command: Command) -> ActionCall:
    if (action := book_of(fight).actions.get(command.verb)) is None:
        raise Refused(f'There is no command "{command.verb}"')
    return ActionCall.of(fight, action, command)


def judge(fight: Fight, command: Command) -> Judgement:
    try:
        return judge_call(prepare_call(bind(fight, command), command.answers))
    except Refused as refusal:
        return Judgement(refusal.reasons)


def prepare_call(call: ActionCall, answers: Mapping[str, str] | None = None) -> ActionCall:
    """Return the call with its typed answers, and the turn handed to its actor if that is due.

    Either would change the fight, so the call is then moved to a copy of the fight.
    """
    cost = call.action.cost
    hands_over = cost is not None and cost.hands_over_turn(call)
    if not (hands_over or answers):
        return call
    moved = ActionCall.of(call.fight.fork(answers), call.action, call.as_command())
    if hands_over:
        turns.hand_to(moved.actor, foreseen=True)
    return moved


def judge_call(call: ActionCall) -> Judgement:
    """Judge a call. A call with a choice still open is possible if any of the options is."""
    judgement = judge_as_given(call)
    param = call.missing
    if param is None or not param.exhaustive:
        return judgement
    options = param.options(call)
    if not options:
        return Judgement((*judgement.reasons, param.none_to_offer(call)))
    if judgement.reasons:
        return judgement
    first_refusal = None
    for value in options:
        option = call.given(param, value)
        if first_refusal and _fails_a_need(option):  # Only the first refusal's reasons are wanted.
            continue
        tried = judge_call(option)
        if not tried.reasons:
            return tried
        first_refusal = first_refusal or tried
    return first_refusal or judgement


def _fails_a_need(call: ActionCall) -> bool:
    for need in call.action.needs:
        try:
            if (need.firm or not call.forced) and isinstance(need.test(call), str):
                return True
        except NotGivenYet:
            continue
    return False


def judge_as_given(call: ActionCall) -> Judgement:
    """Judge a call by its arguments so far. A need that reads a missing argument is skipped."""
    action = call.action
    firm: list[str] = []
    soft: list[str] = []
    vouched: list[str] = []
    for need in action.needs:
        try:
            verdict = need.test(call)
        except NotGivenYet:
            continue
        if verdict is NOT_TRACKED:
            vouched.append(need.name)
        elif verdict:
            (firm if need.firm else soft).append(verdict)
    if action.cost or action.announces:
        own = (action.cost.unmet, _out_of_play) if action.cost else ()
        for objections in (*own, *book_of(call.fight).objectors):
            try:
                soft.extend(objections(call))
            except NotGivenYet:  # Objections raised before the missing argument still count.
                continue
    if call.forced or not (firm or soft):
        return Judgement(tuple(firm), tuple(soft), tuple(vouched), call)
    return Judgement(tuple(dict.fromkeys(firm + soft)), (), tuple(vouched), call)


def _out_of_play(call: ActionCall) -> Iterator[str]:
    """Object to a marker as the actor or a target, and to a target who has left the field."""
    if call.actor.record.is_marker:
        yield f"{call.actor} is a marker, and takes no action"
    for value in call.args.values():
        named = value.owner if isinstance(value, LocatedItem) else value
        for who in each_of(named) if isinstance(named, Fighter) else ():
            if who != call.actor and (gone := who.gone):
                yield f"{who} is out of everyone's reach ({gone.name})"
            elif who != call.actor and who.record.is_marker:
                yield f"{who} is a marker, and is no target"


def judged_option(call: ActionCall, param: Param[T], value: T | None) -> Option:
    """Return the option for a value, with its odds or the reason that it would be refused."""
    option, judgement = option_for(param, value), judge_call(call.given(param, value))
    if judgement.reasons:
        return option._replace(refusal="; ".join(judgement.reasons))
    described = "" if value is None else param.detail(call, value)
    return option._replace(detail=judgement.outlook() or described)


def option_for(param: Param[T], value: T | None) -> Option:
    if value is None:
        return Option(NOTHING, ())
    return Option(param.to_argument(value), param.names(value))
