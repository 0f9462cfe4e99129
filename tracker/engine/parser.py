"""Reads a line into an act: who does what, with which arguments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.actions.action import Action, ActionCall, NotGivenYet
from tracker.engine.actions.params import KeyValues, Param
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import WHOLE
from tracker.engine.state.names import matches
from tracker.engine.syntax import Word, quote, split, split_actor, word
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.text import clean, hint


class Reading(NamedTuple):
    call: ActionCall
    fault: Refused | None = None  # an argument that could not be read; those before it are in
    unread: int = 0  # how many words were left then


class Head(NamedTuple):
    actor: Fighter | None
    verb: str
    forced: bool
    rest: list[Word]


def read_head(fight: Fight, line: str) -> Head:
    if len(line) > limits.LINE_LENGTH:
        raise Refused(f"A command is at most {limits.LINE_LENGTH:,} characters long")
    line, actor = clean(line), None
    if halves := split_actor(line):
        names = [one.name for one in fight.state.combatants.values()]
        first, *more = halves[0].split() or [""]
        if matches(halves[0], names) or not (more and book_of(fight).verbs_like(first.rstrip("!"))):
            actor, line = fight.named(halves[0]), halves[1]
    verb, *rest = split(line) or [word("")]
    return Head(actor, verb.text.removesuffix("!"), verb.text.endswith("!"), rest)


def read(fight: Fight, line: str, answers: Mapping[str, str] | None = None) -> Reading:
    head = read_head(fight, line)
    action = book_of(fight).action(head.verb)
    return bind(begin(fight, action, head.actor, head.forced), head.rest, answers or {})


def begin(fight: Fight, action: Action, actor: Fighter | None, forced: bool = False) -> ActionCall:
    call = ActionCall(fight, action, actor)
    call.forced = forced
    if action.cost and call.maybe_actor is None:
        if fight.running:
            raise Refused("Nobody has the turn; pass it on with next, or name the actor")
        raise Refused(fight.why_not_running)
    return call


def bind(call: ActionCall, words: Sequence[Word], answers: Mapping[str, str]) -> Reading:
    """Tries each way of sharing the words out, since names and dice may have spaces in them."""
    answered = [one for key, text in answers.items() for one in _as_words(call, key, text)]
    call, positional, keyed = _sort_words(call, [*words, *answered])
    best: tuple[tuple[int, ...], Reading] | None = None
    for reading in _share(call, call.action.params, positional, keyed):
        if reading.fault is None and missing(reading.call) is None:
            return reading
        rank = (reading.fault is not None, reading.unread)
        if best is None or rank < best[0]:
            best = rank, reading
    assert best is not None
    return best[1]


def _as_words(call: ActionCall, key: str, text: str) -> list[Word]:
    """An answer as the line would have had it. Those for rolls and choices are not the line's."""
    if (param := call.action.param(key)) is None:
        return []
    if not param.runs_on:
        return [word(f"{key}={text}")]
    plain = " ".join(one.raw for one in split(text) if not one.keyed())
    return [word(f"{key}={plain}")] * bool(plain) + [one for one in split(text) if one.keyed()]


def missing(call: ActionCall) -> Param | None:
    """The first parameter that must still be given."""
    for param in call.action.params:
        if param.name not in call.args and param.required(call):
            return param
    return None


def spell(call: ActionCall) -> str:
    """The act as a command, with every name in full."""
    words = [f"{quote(call.named_actor.name)}:"] if call.named_actor else []
    words.append(call.action.verb + "!" * call.forced)
    gap = False  # once one is left out, a later one could be taken for it
    for param in call.action.params:
        if spelt := call.spelt.get(param.name):
            named = (param.keyed or gap) and not isinstance(param, KeyValues)
            words.append(f"{param.name}={spelt}" if named else spelt)
        elif param.name not in call.args and param.required(call):
            gap = True
    return " ".join(words + [f"mod={call.gm_modifier}"] * bool(call.gm_modifier))


def _sort_words(
    call: ActionCall, words: Sequence[Word]
) -> tuple[ActionCall, list[Word], dict[str, Word]]:
    """Parts the positional words from parameters given by name, typed dice and settings."""
    action, fight = call.action, call.fight
    names = {param.name for param in action.params}
    takes_values = "values" in names
    # In `note roll=3 was wrong` there is nothing to roll, so every word is the note's.
    all_text = any(param.verbatim for param in action.params)
    positional: list[Word] = []
    keyed: dict[str, Word] = {}
    values: dict[str, Word] = {}
    for one in words:
        pair = one.keyed()
        if pair is None or (all_text and (positional or pair[0] not in names)):
            positional.append(one)
            continue
        key, value = pair
        if "@" in key and key.partition("@")[0] in book_of(fight).answer_names:
            fight.answers.add({key: value.text})
        elif takes_values and not (key in names and key not in _value_keys(call)):
            values[key] = value
        elif key in names:
            keyed[key] = value
        elif key == "mod" and action.cost:
            call.gm_modifier = int(WHOLE.read_text(value.text, key, fight.rules))
        elif key in book_of(fight).answer_names:
            fight.answers.add({key: value.text})
        elif action.params and action.params[-1].free_text:
            positional.append(one)
        else:
            known = [*names, *["mod"] * bool(action.cost), *book_of(fight).answer_names]
            raise Refused(f'{action.verb} takes no "{key}="{hint(key, known)}')
    if values:
        spelt = " ".join(f"{key}={value.raw}" for key, value in values.items())
        call = call.given("values", values, spelt)
    return call, positional, keyed


def _value_keys(call: ActionCall) -> Mapping[str, object]:
    param = call.action.param("values")
    return param.known(call) if isinstance(param, KeyValues) else {}


def _share(
    call: ActionCall, params: Sequence[Param], words: Sequence[Word], keyed: Mapping[str, Word]
) -> Iterator[Reading]:
    if not params:
        extra = " ".join(one.raw for one in words)
        fault = Refused(f'"{extra}" is too much for: {call.action.usage}') if words else None
        yield Reading(call, fault, len(words))
        return
    param, later = params[0], params[1:]
    given = keyed.get(param.name)
    if given and given.raw and param.runs_on:
        words = [*split(given.raw), *words]
        given = None

    def on(value: object, typed: str, used: int) -> Iterator[Reading]:
        spelt = "" if value is None else param.spell(value, typed)
        return _share(call.given(param.name, value, spelt), later, words[used:], keyed)

    try:
        if given is not None:
            if given.raw or param.required(call):
                yield from on(param.read(call, given), given.raw, 0)
            else:  # offered, and declined
                yield from _share(
                    call.given(param.name, param.default(call), ""), later, words, keyed
                )
            return
        if words and not param.keyed:
            for value, used in param.readings(call, words):
                yield from on(value, " ".join(one.raw for one in words[:used]), used)
    except Refused as fault:
        yield Reading(call, fault, len(words))
    except NotGivenYet:
        yield Reading(call)  # it hangs on an earlier one, which will be asked for
    if param.name in keyed:
        return
    if param.name in call.args or not param.required(call):
        yield from _share(call, later, words, keyed)
    elif (aimed := _aim(call, param, later, words)) is not None:
        yield from on(aimed, "", 0)
    elif not words or param.keyed:
        yield from _share(call, later, words, keyed)


def _aim(call: ActionCall, param: Param, later: Sequence[Param], words: Sequence[Word]) -> object:
    """The selection stands in for a name, unless the next word may be a name mistyped."""
    if words:
        names = [one.name for one in call.fight.state.combatants.values()]
        if not later or later[0].free_text or matches(words[0].text, names):
            return None
    return param.aimed(call)
