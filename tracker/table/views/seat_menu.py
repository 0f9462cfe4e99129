"""A seat's commands as a menu: each action, and the choices that narrow it to one line."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.preconditions import bind
from tracker.engine.rulebook import book_of
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.model.text import listing
from tracker.narration.grammar import capitalised
from tracker.table.views.seat_offers import INITIATIVE, SeatOffers
from tracker.table.views.snapshot import Json

_GROUPS = {
    Intent.HARM: "Attack",
    Intent.MOVE: "Move",
    Intent.AID: "Defend and help",
    Intent.HINDER: "Hinder",
    Intent.HANDLE: "Gear and tasks",
    None: "",
}
_OWN_NAMES = {"next": "End turn", INITIATIVE: "Roll initiative"}


def menu(offers: SeatOffers) -> list[Json]:
    """There are no odds, since they would give away a foe's numbers."""
    calls = {line: bind(offers.known, command) for line, command in offers.commands.items()}
    by_action = [
        (action, list(lines)) for action, lines in groupby(calls, lambda line: calls[line].action)
    ]
    by_action.sort(key=lambda pair: list(_GROUPS).index(pair[0].intent))
    return [
        {
            "name": _OWN_NAMES.get(action.verb, action.name),
            "group": _GROUPS[action.intent],
            "summary": action.summary_for_players if action.cost else "",
            "cost": action.cost.label.partition(",")[0].replace("`", "") if action.cost else "",
            "prompts": [_prompt(param) for param in action.params],
            "ways": [
                {"line": line, "picks": [_pick(calls[line], param) for param in action.params]}
                for line in sorted(lines, key=lambda line: _turns_on_a_friend(calls[line]))
            ],
        }
        for action, lines in by_action
    ]


def _prompt(param: Param[Any]) -> str:
    return capitalised(param.prompt.replace("_", " "))


def _pick(call: ActionCall, param: Param[Any]) -> Json:
    """Return the argument's label, and its square if it is one."""
    value = call.stated(param)
    if value is None and call.action.cost and param.applies(call) and not param.is_anothers:
        value = param.default(call)
    if isinstance(value, Square):
        return {"label": str(value), "square": list(value), **_caught(call, param, value)}
    label = "" if value is None else _label(param, value)
    if param.name == "action" and (named := book_of(call.fight).actions.get(label)):
        label = named.name
    return {
        "label": label,
        "detail": "" if value is None else param.detail(call, value),
        "is_someone": isinstance(call.stated(param), Fighter) and call.action.cost is not None,
    }


def _label(param: Param[Any], value: object) -> str:
    in_words = param.in_a_sentence(value) if param.is_name else ""
    return in_words or listing(param.names(value), "and")


def _caught(call: ActionCall, param: Param[Any], aim: Square) -> Json:
    """Return whom a blast there would catch, so that a player can spare their friends."""
    squares = param.blast(call, aim) if isinstance(param, OnTheField) and param.blast else ()
    names = [who.name for who in call.fight.order if who.at in squares and not who.out]
    return {"catches": listing(names, "and", most=12)} if names else {}


def _turns_on_a_friend(call: ActionCall) -> bool:
    target = call.args.get("target")
    return call.is_hostile and isinstance(target, Fighter) and target.record.is_ours
