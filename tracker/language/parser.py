"""Reads a line into a command: who does what, with which arguments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tracker.language.gm_syntax  # noqa: F401 - it registers its syntaxes
from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import Flag
from tracker.engine.odds import AnotherCommand
from tracker.engine.preconditions import Judgement, as_the_step_finds_it, judge_as_given, judge_call
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import WHOLE
from tracker.engine.state.names import existing, matches
from tracker.engine.state.relative_values import plain_key
from tracker.language.syntax import KeyValuesSyntax, Readings, Syntax, syntax_for, syntax_of
from tracker.language.words import Word, join, quote, split, split_actor, word
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.text import clean, fold, hint, listing


class Reading(NamedTuple):
    """A line as far as it could be read."""

    call: ActionCall
    answers: Mapping[str, str]  # its typed dice and choices
    fault: Refused | None = None  # an argument that could not be read; those before it are in
    unread: int = 0  # how many words were left then

    def judged(self) -> tuple[ActionCall, Judgement]:
        """The call as the step would find it, and whether it would be accepted."""
        call = as_the_step_finds_it(self.call, self.answers)
        if self.fault:
            return call, Judgement((*self.fault.reasons, *judge_as_given(call).reasons))
        return call, judge_call(call)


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


def parse(fight: Fight, line: str, replies: Mapping[str, str] | None = None) -> Command:
    """The command that a line means, perhaps with arguments still missing; or a refusal.

    `replies` are what a person has typed in answer to its questions, by each question's key.
    """
    reading = read(fight, line, replies)
    if reading.fault:
        raise Refused(*reading.judged()[1].reasons)
    return reading.call.as_command(reading.answers)


def read(fight: Fight, line: str, replies: Mapping[str, str] | None = None) -> Reading:
    """A newer verb may also begin an older one, as `open` does `open-fire`.

    The older keeps every line that it can read; the newer has the rest.
    """
    head, book = read_head(fight, line), book_of(fight)

    def read_as(action: Action) -> Reading:
        call = ActionCall(fight, action, head.actor, forced=head.forced)
        return read_arguments(call, head.rest, replies)

    older = book.action(head.verb)
    newer = book.actions.get(head.verb.lower(), older)
    if newer is older:
        return read_as(older)
    reading = None
    with suppress(Refused):
        reading = read_as(older)
        is_bare = not head.rest and any(one.required(reading.call) for one in older.params)
        if not (reading.fault or is_bare):
            return reading
    other = read_as(newer)
    return reading if other.fault and reading and reading.fault else other


def read_arguments(
    call: ActionCall, words: Sequence[Word], replies: Mapping[str, str] | None = None
) -> Reading:
    """Tries each way of sharing the words out, since names and dice may have spaces in them."""
    if not words and not replies:  # as the palette asks, for every action at each key
        return Reading(_with_the_selection(call), {})
    replies = replies or {}
    replied = [one for key, text in replies.items() for one in _as_words(call, key, text)]
    call, line = _sort_words(call, words, replied)
    answers = {key: word(text).text for key, text in replies.items() if "@" in key} | line.answers
    best: tuple[tuple[int, ...], Reading] | None = None
    for share in _share(call, call.action.params, line.positional, line.keyed):
        reading = Reading(share.call, answers, share.fault, share.unread)
        if share.fault is None and share.call.missing is None:
            return reading
        rank = (share.fault is not None, share.unread)
        if best is None or rank < best[0]:
            best = rank, reading
    assert best is not None
    return best[1]


def _with_the_selection(call: ActionCall) -> ActionCall:
    for param in call.action.params:
        if param.required(call) and (aimed := param.aimed(call)) is not None:
            call = call.given(param, aimed)
    return call


def _as_words(call: ActionCall, key: str, text: str) -> list[Word]:
    """A reply as the line would have had it. Those for rolls and choices are not the line's."""
    if (param := call.action.param(key)) is None:
        return []
    if not syntax_of(param).runs_on:
        return [word(f"{key}={text}")]
    plain = " ".join(one.raw for one in split(text) if not one.keyed())
    keyed = [one for one in split(text) if one.keyed()]
    return [word(f"{key}={plain}"), *keyed] if plain else keyed


class _SortedWords(NamedTuple):
    positional: list[Word]
    keyed: dict[str, Word]  # parameters given by name
    answers: dict[str, str]


def _sort_words(
    call: ActionCall, words: Sequence[Word], replied: Sequence[Word]
) -> tuple[ActionCall, _SortedWords]:
    """Parts the positional words from parameters given by name, typed dice and settings."""
    line = _SortedWords([], {}, {})
    action, book = call.action, book_of(call.fight)
    names, syntaxes = action.by_name, [syntax_of(param) for param in action.params]
    settings = next((one for one in syntaxes if isinstance(one, KeyValuesSyntax)), None)
    # In `note roll=3 was wrong` there is nothing to roll, so every word is the note's.
    all_text = any(one.verbatim for one in syntaxes)
    values: dict[str, Word] = {}
    for index, one in enumerate([*words, *replied]):
        pair, is_text = one.keyed(), all_text and index < len(words)
        if pair is None or (is_text and (line.positional or pair[0] not in names)):
            line.positional.append(one)
            continue
        key, value = pair
        if "@" in key and key.partition("@")[0] in book.answer_names:
            line.answers[_with_the_name_in_full(call.fight, key)] = value.text
        elif settings and (key not in names or key in settings.param.known(call)):
            values[_in_full(key, settings.param.known(call))] = value
        elif key in names:
            line.keyed[key] = value
        elif key == "mod" and action.cost:
            call.gm_modifier = WHOLE.read_text(value.text, key, book)
        elif key in book.answer_names:
            line.answers[key] = value.text
        elif syntaxes and syntaxes[-1].free_text:
            line.positional.append(one)
        else:
            known = [*names, *(["mod"] if action.cost else []), *book.answer_names]
            raise Refused(f'{action.verb} takes no "{key}="{hint(key, known)}')
    if any(one.numeric for one in syntaxes):
        _set_closing_flags_apart(call, line)
    if settings and values:
        call = call.given(settings.param, settings.gathered(call, values))
    return call, line


def _in_full(key: str, known: Collection[str]) -> str:
    """`cog` is `cognition`. A key that is unknown stays, to be refused when it is read."""
    typed = plain_key(key)
    begun = [] if typed in known else [one for one in known if one.startswith(typed)]
    if len(begun) > 1:
        raise Refused(f'There is no key "{typed}"; it could be {listing(begun)}')
    return begun[0] + key.removeprefix(typed) if begun else key


def _set_closing_flags_apart(call: ActionCall, line: _SortedWords) -> None:
    """So they may come in any order after the amount, which is then the last word."""
    flags = {
        option: param.name
        for param in call.action.params
        if isinstance(param, Flag)
        for option in param.options(call)
    }
    words = line.positional
    end = len(words)
    while end and len(matches(words[end - 1].raw, flags)) == 1 and not words[end - 1].quoted:
        end -= 1
    if end and not words[end - 1].raw.isalpha():
        for one in words[end:]:
            [meant] = matches(one.raw, flags)
            earlier = line.keyed.setdefault(flags[meant], one)
            if matches(earlier.raw, flags) != [meant] and earlier in words:
                raise Refused(f'Give "{earlier.raw}" or "{one.raw}", not both')
        del words[end:]


def _with_the_name_in_full(fight: Fight, key: str) -> str:
    """`dmg@g2` is Goblin 2's. A name that fits nobody may be that of a newcomer, and stays."""
    name, _, whose = key.partition("@")
    names = [one.name for one in fight.state.combatants.values()]
    if name in ("hp", "init") or existing(whose, names):
        return key
    typed, hash_, count = whose.rpartition("#") if re.search("#[0-9]+$", whose) else (whose, "", "")
    found = matches(typed, names)
    return f"{name}@{fold(found[0])}{hash_}{count}" if len(found) == 1 else key


class _Share(NamedTuple):
    call: ActionCall
    fault: Refused | None = None
    unread: int = 0


def _share(
    call: ActionCall, params: Sequence[Param[Any]], words: Sequence[Word], keyed: Mapping[str, Word]
) -> Iterator[_Share]:
    """Each way of giving the words to the parameters."""
    if not params:
        extra = " ".join(one.raw for one in words)
        fault = Refused(f'"{extra}" is too much for: {call.action.usage}') if words else None
        yield _Share(call, fault, len(words))
        return
    param, later, syntax = params[0], params[1:], syntax_of(params[0])
    given = keyed.get(param.name)
    if given and given.raw and syntax.runs_on:
        words = [*split(given.raw), *words]
        given = None

    def going_on(value: object, used: int = 0) -> Iterator[_Share]:
        return _share(call.given(param, value), later, words[used:], keyed)

    try:
        if given is not None:
            declined = not (given.raw or param.required(call))
            yield from going_on(None if declined else syntax.read(call, given))
            return
        if words and not param.keyed:
            for value, used in syntax.readings(call, words):
                yield from going_on(value, used)
    except Refused as fault:
        yield _Share(call, fault, len(words))
    except NotGivenYet:
        yield _Share(call)  # it hangs on an earlier one, which will be asked for
    if param.name in keyed:
        return
    if call.answered(param) or not param.required(call):
        yield from _share(call, later, words, keyed)
    elif (aimed := _aim(call, param, later, words)) is not None:
        yield from going_on(aimed)
    elif not words or param.keyed:
        yield from _share(call, later, words, keyed)


def _aim(
    call: ActionCall, param: Param[Any], later: Sequence[Param[Any]], words: Sequence[Word]
) -> object:
    """The selection stands in for a name, unless the next word may be a name mistyped."""
    if words:
        names = [one.name for one in call.fight.state.combatants.values()]
        if not later or syntax_of(later[0]).free_text or matches(words[0].text, names):
            return None
        if not syntax_of(later[0]).is_surely(call, words, names):
            return None
    return param.aimed(call)


@syntax_for(AnotherCommand)
class CommandSyntax(Syntax[AnotherCommand]):
    """The rest of the line is a command of its own, by the same actor."""

    free_text = verbatim = True

    def read(self, call: ActionCall, word: Word) -> Command:
        return self._parsed(call, word.text)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        yield self._parsed(call, join(words).raw), len(words)

    def _parsed(self, call: ActionCall, text: str) -> Command:
        line = f"{quote(call.named_actor.name)}: {text}" if call.named_actor else text
        if book_of(call.fight).action(read_head(call.fight, line).verb) is call.action:
            raise Refused(f"{call.action.verb} cannot be about itself")
        return parse(call.fight, line)
