"""What Tab can complete a half-typed line to."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from heapq import nsmallest
from typing import Any, NamedTuple

from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import KeyValues
from tracker.engine.gm.people import NEWCOMER
from tracker.engine.preconditions import judged_option, prepare_call
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.language.parser import read, read_head
from tracker.language.syntax import spell_names, syntax_of
from tracker.language.words import join, quote, word
from tracker.model.errors import TrackerError
from tracker.model.text import fold, listing

_MOST_ROWS = 40
_ROWS_WITH_ODDS = 8  # more would only slow each key
_LONGEST_STEM = 4  # in words


Creatures = Callable[[], Collection[str]]  # the library's names, listed only if `add` wants them


class Completion(NamedTuple):
    line: str  # the whole line, as completed
    label: str
    detail: str = ""
    refusal: str = ""


def candidates(
    call: ActionCall, param: Param[Any], typed: str, creatures: Creatures = tuple
) -> Collection[str]:
    """Return everything that might be typed for one parameter."""
    return creatures() if param is NEWCOMER else syntax_of(param).completions(call, typed)


def fitting(typed: str, among: Collection[str]) -> list[str]:
    """Return the texts that start with `typed`, shortest first, then any with a word that does."""
    if not (wanted := fold(typed)):
        return list(among)[:_MOST_ROWS]
    matching = nsmallest(
        _MOST_ROWS, (text for text in among if fold(text).startswith(wanted)), key=len
    )
    if len(matching) < _MOST_ROWS and wanted.isalpha():
        later = f" {typed.strip().lstrip(chr(34)).lower()}"
        matching += [text for text in among if later in text.lower() and text not in matching]
    return matching[:_MOST_ROWS]


def as_typed(candidate: str) -> str:
    """Return a candidate quoted if need be, and followed by a space unless more is to come."""
    unfinished = candidate.endswith(("/", "="))
    if " " in candidate and '"' not in candidate:
        candidate = quote(candidate)[: -1 if unfinished else None]
    return candidate if unfinished else f"{candidate} "


def completions(fight: Fight, line: str, creatures: Creatures = tuple) -> list[Completion]:
    with suppress(TrackerError, NotGivenYet):
        head = read_head(fight, line)
        if inner := inner_command(fight, head.verb, line):
            outer = line.removesuffix(inner)
            return [
                row._replace(line=outer + row.line) for row in completions(fight, inner, creatures)
            ]
        words = head.rest
        between_words = line.endswith(" ") and line.count('"') % 2 == 0
        last_start = len(words) if between_words else len(words) - 1
        for start in range(max(0, len(words) - _LONGEST_STEM), last_start + 1):
            stem = join(words[start:]).raw if words[start:] else ""
            before = line.rstrip().removesuffix(stem.rstrip()) if stem else line
            if stem and before == line.rstrip():
                continue
            rows = [
                row
                for aimed in (False, True)
                for row in _next_word_completions(fight, before, stem, creatures, aimed=aimed)
            ]
            unique = {row.line: row for row in rows if row.line != line}
            if unique and not (
                stem
                and between_words
                and all(fold(completed) == fold(line) for completed in unique)
            ):
                return list(unique.values())
    return []


def inner_command(fight: Fight, verb: str, line: str) -> str:
    """Return the command nested in a line, such as what follows `do` in `when`, or else ""."""
    for param in book_of(fight).action(verb).params:
        if param.is_command and (match := re.search(rf"(?i)\s{param.name}\s+(.*)", line)):
            return match[1]
    return ""


def _next_word_completions(
    fight: Fight, before: str, stem: str, creatures: Creatures, *, aimed: bool
) -> Iterator[Completion]:
    """Yield the completions of `stem`. With `aimed`, the selection fills in an omitted name."""
    if not aimed:
        fight = Fight(fight.state, fight.rules, fight.context._replace(marked=(), aim=()))
    elif not stem:
        return
    reading = read(fight, before)
    if reading.fault:
        return
    call = prepare_call(reading.call, reading.answers)
    for param in _open_params(call):
        with suppress(NotGivenYet):
            yield from _for_param(call, param, before, stem, creatures)


def _open_params(call: ActionCall) -> Iterator[Param[Any]]:
    """Yield the parameters that the next word could be for."""
    for param in call.action.params:
        if isinstance(param, KeyValues):
            yield param
        elif param.applies(call) and not call.answered(param):
            yield param
            if param.required(call):
                return


def _for_param(
    call: ActionCall, param: Param[Any], before: str, stem: str, creatures: Creatures
) -> Iterator[Completion]:
    key = f"{param.name}=" if param.keyed else ""
    typed = stem.removeprefix(key) if stem.startswith(key) else ""
    among = candidates(call, param, word(typed).text, creatures)
    if key:
        among = [key + text for text in among if stem.startswith(key)] or [key]
    values = param.options(call) if call.action.cost else ()
    options = {spell_names(param.names(value)): value for value in values}
    for index, candidate in enumerate(fitting(stem, among)):
        row = Completion(before + as_typed(candidate), word(candidate).text)
        if candidate == key:
            row = row._replace(detail=listing(candidates(call, param, ""), most=6) or param.prompt)
        elif (spelt := candidate.removeprefix(key)) in options and index < _ROWS_WITH_ODDS:
            weighed = judged_option(call, param, options[spelt])
            row = row._replace(detail=weighed.detail, refusal=weighed.refusal)
        yield row
