"""What the tracker plays, in words: as a plan, and as an account for the GM to narrate."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.preconditions import bind
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import Source
from tracker.model.state import ACCOUNT, LogLine
from tracker.model.text import listing
from tracker.tactics.autoplay import Played
from tracker.tactics.candidates import is_attack
from tracker.tactics.duels import duels_for

_CHANGE = re.compile(r"'s (\w+): (-?[0-9]+) → (-?[0-9]+)$")
_TAKES = "\0"  # stands for their damage until it has all been counted
_AS_A_DEED = {"fled": "flees", "yielded": "yields", "grapple won": "wins the grapple"}
_NAMED = re.compile(r"((?: to )?)\{(\w+)\}")


def phrase(call: ActionCall) -> str:
    """As an order: `attack Kara`."""
    action = call.action
    template = next(
        filter(None, (one.phrases.get(action.verb) for one in duels_for(call.fight).advisors)), None
    )
    if template is None or action.source is Source.TABLE:
        template = _usual_template(call)

    def argument(found: re.Match[str]) -> str:
        param = action.by_name[found[2]]
        value = call[param]
        return "" if value is None else found[1] + listing(param.names(value), "and")

    return _NAMED.sub(argument, template)


def _usual_template(call: ActionCall) -> str:
    action = call.action
    if action.verb == "status":
        return "flee"
    aimed = call.args.get(TARGET.name) is not None
    if " " in action.name or action.source is Source.TABLE:
        return f"use {action.name}" + (" on {target}" if aimed else "")
    return action.verb + (" {target}" if aimed else " the {item}" if action.param("item") else "")


def _third_person(order: str) -> str:
    verb, space, rest = order.partition(" ")
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    return verb + ("es" if verb.endswith(("sh", "ch", "s", "o")) else "s") + space + rest


def in_words(calls: Sequence[ActionCall], word: Callable[[ActionCall], str] = phrase) -> str:
    """Of two moves running, only the second is told."""

    def is_outdone(call: ActionCall, later: ActionCall | None) -> bool:
        return (
            later is not None
            and later.action is call.action
            and "square" in call.args
            and call.action.intent is Intent.MOVE
        )

    orders = Counter(
        word(call) for call, later in zip_longest(calls, calls[1:]) if not is_outdone(call, later)
    )
    times = {1: "", 2: " twice"}
    return listing(
        (order + times.get(count, f" {count} times") for order, count in orders.items()),
        "and",
    )


def _as_a_deed(status: str) -> str:
    if status.endswith(" wound"):
        return f"has {'an' if status[0] in 'aeiou' else 'a'} {status}"
    return _AS_A_DEED.get(status, f"is {status}")


def _results(lines: Iterable[LogLine], names: Mapping[str, str], actor: str | None) -> str:
    """Each one's lot in a clause: `Kara takes 7 and is down`."""
    clauses: dict[str, list[str]] = defaultdict(list)
    taken = Counter[str]()
    for line in lines:
        who = names.get(line.target or "", "")
        if line.kind == "damage":
            if who not in taken:
                clauses[who].append(_TAKES)
            taken[who] += line.amount or 0
        elif told := _result(line, who, names, actor):
            clauses[told[0]].append(told[1])
    return "; ".join(
        f"{who} {listing(dict.fromkeys(told), 'and')}".replace(
            _TAKES, f"takes {taken[who] or 'nothing'}"
        ).strip()
        for who, told in clauses.items()
    )


def _result(
    line: LogLine, who: str, names: Mapping[str, str], actor: str | None
) -> tuple[str, str] | None:
    """Whom a line is about, and what is said of them."""
    match line.kind:
        case "heal":
            return who, f"heals {line.amount}"
        case "down":
            return who, "is down"
        case "fire":
            return who, "comes under fire"
        case "deed":  # a rule has put it in words of its own
            return who, line.label
        case "status" if line.target != actor:
            return who, _as_a_deed(line.label)
        case "action" if line.actor and line.actor != actor and line.target:
            return names[line.actor], "strikes first"
        case "value" if found := _CHANGE.search(line.text):
            by = int(found[3]) - int(found[2])
            return who, f"{'gains' if by > 0 else 'loses'} {abs(by)} {found[1]}"
        case "blast" | "item" if line.target != actor:
            return "", line.text[0].lower() + line.text[1:]
        case "morale" if "→" in line.text:
            return "", re.sub(r"Morale(.*):.*, ", r"the morale\1 is ", line.text)
    return None


def _deeds(fight: Fight, commands: Iterable[Played]) -> str:
    own = [one for one in commands if one.command.verb not in ("next", "morale-check")]
    asides = [verb for advisor in duels_for(fight).advisors for verb in advisor.asides]
    if len(own) > 1 and own[-1].command.verb in asides:
        own.pop()
    played = {bind(Fight(one.before, fight.rules), one.command): one for one in own}

    def deed(call: ActionCall) -> str:
        failed = any(
            (line.kind, line.label, line.actor) == ("roll", "failure", played[call].actor)
            for line in played[call].lines
        )
        is_a_task = call.action.intent in (Intent.HANDLE, Intent.AID)
        return f"fails to {phrase(call)}" if failed and is_a_task else _third_person(phrase(call))

    return in_words(list(played), deed)


def account(fight: Fight, played: Iterable[Played]) -> Iterator[LogLine]:
    """A sentence for each run of one combatant's actions, and for what else came about."""
    names = {key: one.name for key, one in (fight.state.departed | fight.state.combatants).items()}
    for actor, run in groupby(played, lambda one: None if one.is_the_gms else one.actor):
        commands = list(run)
        deeds = _deeds(fight, commands)
        results = _results((line for one in commands for line in one.lines), names, actor)
        told = f"{names[actor] if actor else 'The enemy'} {deeds}" if deeds else ""
        if not results and any(
            is_attack(book_of(fight).actions[one.command.verb]) for one in commands
        ):
            told += ", to no effect"
        if text := ": ".join(filter(None, [told, results])):
            yield LogLine(ACCOUNT, f"{text[0].upper()}{text[1:]}.", secret=True)
