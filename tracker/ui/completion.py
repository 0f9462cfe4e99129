"""What Tab can complete a half-typed line to."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import nsmallest

from tracker.engine.actions.action import ActionCall, NotGivenYet
from tracker.engine.actions.params import KeyValues, Param
from tracker.engine.parser import begin, bind, read_head
from tracker.engine.rulebook import book_of
from tracker.engine.step import weigh
from tracker.engine.syntax import join, quote, word
from tracker.model.errors import TrackerError
from tracker.model.text import fold, listing
from tracker.ui.choices import Row
from tracker.ui.offers import NewFight

_MOST = 40
_WEIGHED = 8  # rows that get their odds; more would only slow each key
_LONGEST_STEM = 4  # in words


def fitting(typed: str, candidates: Collection[str]) -> list[str]:
    """Those that begin so, shortest first; then those with a later word that does."""
    if not (wanted := fold(typed)):
        return list(candidates)[:_MOST]
    found = nsmallest(_MOST, (one for one in candidates if fold(one).startswith(wanted)), key=len)
    if len(found) < _MOST and wanted.isalpha():
        later = f" {typed.strip().lstrip(chr(34)).lower()}"
        found += [one for one in candidates if later in one.lower() and one not in found]
    return found[:_MOST]


def as_typed(candidate: str) -> str:
    """Quoted if need be, and followed by a space unless there is more to come."""
    unfinished = candidate.endswith(("/", "="))
    if " " in candidate and '"' not in candidate:
        candidate = quote(candidate)[: -1 if unfinished else None]
    return candidate if unfinished else f"{candidate} "


def completions(new_fight: NewFight, line: str) -> list[Row]:
    """Each row's value is the whole line as completed."""
    with suppress(TrackerError, NotGivenYet):
        words = read_head(new_fight(), line).rest
        between_words = line.endswith(" ") and line.count('"') % 2 == 0
        for start in range(max(0, len(words) - _LONGEST_STEM), len(words) + between_words):
            stem = join(words[start:]).raw if words[start:] else ""
            before = line.rstrip().removesuffix(stem.rstrip()) if stem else line
            if stem and before == line.rstrip():
                continue
            rows = [
                row for aimed in (False, True) for row in _after(new_fight, before, stem, aimed)
            ]
            unique = {row.value: row for row in rows if row.value != line}
            if unique and not (
                stem and between_words and all(fold(one) == fold(line) for one in unique)
            ):
                return list(unique.values())
    return []


def _after(new_fight: NewFight, before: str, stem: str, aimed: bool) -> Iterator[Row]:
    """With `aimed`, the selection stands in for a name that is not typed."""
    fight = new_fight()
    head = read_head(fight, before)
    if not aimed:
        fight.context = fight.context._replace(marked=(), aim=())
    elif not stem:
        return
    reading = bind(
        begin(fight, book_of(fight).action(head.verb), head.actor, head.forced), head.rest, {}
    )
    call = reading.call
    if reading.fault:
        return
    if call.action.cost:
        call.action.cost.prepare(call)
    for param in _open_params(call):
        with suppress(NotGivenYet):
            yield from _rows(call, param, before, stem)


def _open_params(call: ActionCall) -> Iterator[Param]:
    """Those that the next word could be for."""
    for param in call.action.params:
        if isinstance(param, KeyValues):
            yield param
        elif param.name not in call.args:
            yield param
            if param.required(call):
                return


def _rows(call: ActionCall, param: Param, before: str, stem: str) -> Iterator[Row]:
    key = f"{param.name}=" * param.keyed
    typed = stem.removeprefix(key) if stem.startswith(key) else ""
    candidates = param.completions(call, word(typed).text)
    if key:
        candidates = [key + one for one in candidates if stem.startswith(key)] or [key]
    options = param.options(call) if call.action.cost else {}
    for index, candidate in enumerate(fitting(stem, candidates)):
        row = Row(before + as_typed(candidate), word(candidate).text)
        if candidate == key:
            row = row._replace(detail=listing(param.completions(call, ""), most=6) or param.prompt)
        elif (spelt := candidate.removeprefix(key)) in options and index < _WEIGHED:
            _, detail, refusal = weigh(call, param, spelt, options[spelt])
            row = row._replace(detail=detail, refusal=refusal)
        yield row
