"""The one pure step: an encounter and a command give a result, a refusal or a question."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine import morale
from tracker.engine.action import Act
from tracker.engine.fight import Desk, Fight
from tracker.engine.fighter import Fighter
from tracker.engine.judging import judge, judge_act
from tracker.engine.params import Param, Position
from tracker.engine.questions import Asking, Option, Question
from tracker.engine.reading import missing, read, spell
from tracker.engine.rulebook import Rulebook
from tracker.engine.syntax import word
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Event
from tracker.model.text import listing

_OPTIONS_JUDGED = 200  # of a longer list, the rest are judged when picked


class Done(NamedTuple):
    state: Encounter
    events: tuple[Event, ...]
    line: str  # complete with its dice and choices
    recorded: bool = True
    chance: float | None = None


class Refusal(NamedTuple):
    reason: str


Outcome = Done | Refusal | Question


def step(
    state: Encounter,
    rules: Rulebook,
    line: str,
    answers: Mapping[str, str] | None = None,
    desk: Desk | None = None,
) -> Outcome:
    """After a question, add its answer and run the step again from the same encounter."""
    answers = answers or {}
    chosen = {key: word(text).text for key, text in answers.items() if "@" in key}
    fight = Fight(state, rules, desk, chosen)
    try:
        act = perform(fight, line, answers)
        if not act.recorded:
            return Done(state, tuple(fight.events), line, recorded=False, chance=act.chance)
        settle(fight)
    except Refused as refusal:
        return Refusal(str(refusal))
    except Asking as asking:
        return asking.question._replace(events=tuple(fight.events))
    fight.change(commands=state.commands + 1)
    recalled = " ".join([act.line, *fight.answers.as_words(exact=bool(act.action.param("values")))])
    return Done(fight.state, tuple(fight.events), recalled)


def perform(
    fight: Fight, line: str, answers: Mapping[str, str] | None = None, *, asking: bool = True
) -> Act:
    """Carries out one command within a step. One that comes from a file is not `asking`."""
    reading = read(fight, line, answers)
    act, judgement = reading.act, judge(reading)
    if judgement.reasons:
        raise Refused(*judgement.reasons)
    _ask_for_arguments(act, asking and fight.desk.interactive)
    act.line = spell(act)
    cost = act.action.cost
    if cost:
        _announce(act)
    if judgement.overridden:
        fight.log("override", f"GM override: {'; '.join(judgement.overridden)}")
    if cost is None:
        act.action.resolve(act)
        return act
    act.freeze()
    cost.pay(act)
    for part in fight.rules.parts:
        part.before_action(act)
    act.action.resolve(act)
    cost.finish(act)
    return act


def settle(fight: Fight) -> None:
    """Whatever the command was, the rulesets draw its consequences."""
    for part in fight.rules.parts:
        part.settle(fight)
    fallen = [who for who in fight.touched if who.down and who.earlier and not who.earlier.down]
    for who in fallen:
        fight.log("down", f"{who} is down", target=who)
    for side in dict.fromkeys(who.side for who in fallen):
        morale.note_losses(fight, side)


def _announce(act: Act) -> None:
    target = act.args.get("target")
    text = f"{act.actor}: {act.action.name}" + (f" → {act.explained}" if act.explained else "")
    aimed_at = target if isinstance(target, Fighter) else None
    act.fight.log("action", text, actor=act.actor, target=aimed_at, label=act.action.name)


def _ask_for_arguments(act: Act, asking: bool) -> None:
    if not asking:
        if param := missing(act):
            options = listing(param.options(act))
            wanted = f"{param.name}: {options}" if options else f"{param.name}: {act.action.usage}"
            raise Refused(f"{act.action.verb} needs its {wanted}")
        return
    for param in act.action.params:
        if param.name not in act.args and (param.required(act) or param.offered(act)):
            raise Asking(_question(act, param))


def _question(act: Act, param: Param) -> Question:
    optional = not param.required(act)
    options = [
        weigh(act, param, spelt, value) if index < _OPTIONS_JUDGED else Option(spelt)
        for index, (spelt, value) in enumerate(param.options(act).items())
    ]
    if optional and param.exhaustive and param.default(act) is None:
        options.insert(0, weigh(act, param, "", None))
    return Question(
        param.name,
        f"{act.action.name}: {param.prompt}",
        tuple(sorted(options, key=lambda option: bool(option.refusal))),
        free_text=not param.exhaustive,
        optional=optional,
        squares=(lambda: param.reach(act)) if isinstance(param, Position) else None,
        origin=param.origin(act) if isinstance(param, Position) else None,
        complete=lambda typed: param.completions(act, typed),
    )


def weigh(act: Act, param: Param, spelt: str, value: object) -> Option:
    """An option with its odds, or the reason it would be refused."""
    judgement = judge_act(act.given(param.name, value, spelt))
    if judgement.reasons:
        return Option(spelt, refusal="; ".join(judgement.reasons))
    return Option(spelt, str(judgement.odds() or ""))
