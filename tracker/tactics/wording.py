"""What the tracker plays, in words: as a plan, and as an account for the GM to narrate."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import TARGET
from tracker.engine.legality import bind
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import Source
from tracker.model.state import ACCOUNT, LogLine
from tracker.model.text import listing
from tracker.tactics.duels import duels_for
from tracker.tactics.playing import Played, is_attack

_NAMED = re.compile(r"\{(\w+)\}")


def phrase(call: ActionCall) -> str:
    """As an order: `attack Kara`."""
    action = call.action
    template = next(
        filter(None, (one.phrases.get(action.verb) for one in duels_for(call.fight).advisors)), None
    )
    if template is None or action.source is Source.TABLE:
        template = _usual_template(call)

    def argument(found: re.Match[str]) -> str:
        param = action.by_name[found[1]]
        return listing(param.names(call[param]), "and")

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


def _outcome(
    lines: Sequence[LogLine], names: Mapping[str, str], actor: str | None
) -> Iterator[str]:
    for line in lines:
        who = names.get(line.target or "", "")
        match line.kind:
            case "damage":
                yield f"{who} takes {line.amount}"
            case "heal":
                yield f"{who} heals {line.amount}"
            case "status" if line.target != actor:
                yield (
                    f"{who} is {line.label}"
                    if line.label.endswith(("ed", "ing", "one", "able"))
                    else line.text
                )
            case "action" if line.actor != actor:
                yield line.text.replace(": ", " answers with ", 1).partition(" → ")[0]
            case "down" | "blast" | "item" if line.target != actor:
                yield line.text
            case "morale" if "→" in line.text:
                yield line.text.replace(":", "")
            case "value" if "next round" not in line.text:
                yield line.text.replace(":", "")


def account(fight: Fight, played: Iterable[Played]) -> Iterator[LogLine]:
    """A sentence for each run of one combatant's actions, and for what else came about."""
    names = {key: one.name for key, one in (fight.state.departed | fight.state.combatants).items()}
    for actor, run in groupby(played, lambda one: None if one.is_the_gms else one.actor):
        commands = list(run)
        orders = Counter(
            phrase(bind(Fight(one.before, fight.rules), one.command))
            for one in commands
            if one.command.verb not in ("next", "morale-check")
        )
        deeds = [
            _third_person(order) + (f" ({count} times)" if count > 1 else "")
            for order, count in orders.items()
        ]
        results = [text for one in commands for text in _outcome(one.lines, names, actor)]
        told = f"{names[actor] if actor else 'The enemy'} {listing(deeds, 'and')}" if deeds else ""
        if not results and any(is_attack(fight, one.command) for one in commands):
            told += ", to no effect"
        if text := ": ".join(filter(None, [told, ", ".join(results)])):
            yield LogLine(ACCOUNT, f"{text}.", secret=True)
