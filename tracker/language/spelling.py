"""Spelling a command as a line that reads back as the same command."""

from __future__ import annotations

import re
from collections.abc import Iterator

import tracker.language.gm_syntax  # noqa: F401 - it registers its syntaxes
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import KeyValues
from tracker.engine.preconditions import bind
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.language.syntax import syntax_of
from tracker.language.words import quote


def spell(fight: Fight, command: Command) -> str:
    """Return the command as a line, with every name in full as it is in this fight."""
    call = bind(fight, command)
    words = [f"{quote(call.named_actor.name)}:"] if call.named_actor else []
    words.append(f"{command.verb}!" if command.forced else command.verb)
    words += _arguments(call)
    if command.modifier:
        words.append(f"mod={command.modifier}")
    words += [_answer(key, text) for key, text in command.answers.items()]
    return " ".join(words)


def _arguments(call: ActionCall) -> Iterator[str]:
    gap = False  # after an omitted name or required argument, a later one could be taken for it
    for param in call.action.params:
        if not param.applies(call):
            continue
        if (value := call.stated(param)) is None:
            gap = gap or (not param.keyed and (param.is_name or param.required(call)))
            continue
        spelt = syntax_of(param).spell(call, value)
        named = (param.keyed or gap) and not isinstance(param, KeyValues)
        yield f"{param.name}={spelt}" if named else spelt


def _answer(key: str, text: str) -> str:
    name, at, whose = key.partition("@")
    value = quote(text) if re.search(r'[\s":]|,$', text) else text
    return f"{name}{at}{whose and quote(whose)}={value}"
