"""Reading a line into a command: who does what, with which arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tracker.language.gm_syntax  # noqa: F401 - it registers its syntaxes
from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import Flag
from tracker.engine.odds import AnotherCommand
from tracker.engine.preconditions import Judgement, judge_as_given, judge_call, prepare_call
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Settable
from tracker.engine.state.kinds import WHOLE, read_dice
from tracker.engine.state.names import existing, matches
from tracker.engine.state.relative_values import plain_key
from tracker.language.syntax import KeyValuesSyntax, Readings, Syntax, syntax_for, syntax_of
from tracker.language.words import Word, join, quote, split, split_actor, word
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.text import clean, fold, hint, listing

_MOST_ADDED_DICE, _WIDEST_MODIFIER = 4, 40  # Beyond these, a check would have no exact odds.


class Reading(NamedTuple):
    """A line as far as it could be read."""

    call: ActionCall
    answers: Mapping[str, str]  # its typed dice and choices
    fault: Refused | None = None  # why an argument could not be read; `call` has the earlier ones
    unread: int = 0  # how many words were left at the fault

    def judged(self) -> tuple[ActionCall, Judgement]:
        """Return the call as the step would find it, and whether it would be accepted."""
        call = prepare_call(self.call, self.answers)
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
        names = [record.name for record in fight.state.combatants.values()]
        first, *more = halves[0].split() or [""]
        if matches(halves[0], names) or not (more and book_of(fight).verbs_like(first.rstrip("!"))):
            actor, line = fight.named(halves[0]), halves[1]
    verb, *rest = split(line) or [word("")]
    return Head(actor, verb.text.removesuffix("!"), verb.text.endswith("!"), rest)


def parse(fight: Fight, line: str, replies: Mapping[str, str] | None = None) -> Command:
    """Return the command that a line means, perhaps with arguments still missing, or refuse.

    `replies` are what a person has typed in answer to its questions, by each question's key.
    """
    reading = read(fight, line, replies)
    if reading.fault:
        raise Refused(*reading.judged()[1].reasons)
    return reading.call.as_command(reading.answers)


def read(fight: Fight, line: str, replies: Mapping[str, str] | None = None) -> Reading:
    """Read a line as far as possible.

    A newer verb may also abbreviate an older one, as `open` does `open-fire`. The older verb keeps
    every line that it can read, and the newer verb gets the rest.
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
        is_bare = not head.rest and any(param.required(reading.call) for param in older.params)
        if not (reading.fault or is_bare):
            return reading
    other = read_as(newer)
    return reading if other.fault and reading and reading.fault else other


def read_arguments(
    call: ActionCall, words: Sequence[Word], replies: Mapping[str, str] | None = None
) -> Reading:
    """Read the words as arguments, trying each split, since names and dice may contain spaces."""
    if not words and not replies:  # the palette asks this for every action at each key
        return Reading(_with_the_selection(call), {})
    replies = replies or {}
    replied = [
        reply_word for key, text in replies.items() for reply_word in _as_words(call, key, text)
    ]
    call, line = _sort_words(call, words, replied)
    answers = {key: word(text).text for key, text in replies.items() if "@" in key} | line.answers
    best: tuple[tuple[int, ...], Reading] | None = None
    for assignment in _assignments(call, call.action.params, line.positional, line.keyed):
        reading = Reading(assignment.call, answers, assignment.fault, assignment.unread)
        if assignment.fault is None and assignment.call.missing is None:
            return reading
        rank = (assignment.fault is not None, assignment.unread)
        if best is None or rank < best[0]:
            best = rank, reading
    assert best is not None
    return best[1]


def _with_the_selection(call: ActionCall) -> ActionCall:
    for param in call.action.params:
        takes_it = param.required(call) and not param.doubts_the_selection(call)
        if takes_it and (aimed := param.aimed(call)) is not None:
            call = call.given(param, aimed)
    return call


def _as_words(call: ActionCall, key: str, text: str) -> list[Word]:
    """Return a reply as words of the line. A reply for a roll or a choice gives no words."""
    if (param := call.action.param(key)) is None:
        return []
    if not syntax_of(param).runs_on:
        return [word(f"{key}={text}")]
    plain = " ".join(part.raw for part in split(text) if not part.keyed())
    keyed = [part for part in split(text) if part.keyed()]
    return [word(f"{key}={plain}"), *keyed] if plain else keyed


class _SortedWords(NamedTuple):
    positional: list[Word]
    keyed: dict[str, Word]  # parameters given by name
    answers: dict[str, str]


def _sort_words(
    call: ActionCall, words: Sequence[Word], replied: Sequence[Word]
) -> tuple[ActionCall, _SortedWords]:
    """Separate the positional words from parameters given by name, typed dice and settings."""
    line = _SortedWords([], {}, {})
    action, book = call.action, book_of(call.fight)
    names, syntaxes = action.by_name, [syntax_of(param) for param in action.params]
    settings = next((syntax for syntax in syntaxes if isinstance(syntax, KeyValuesSyntax)), None)
    # In `note roll=3 was wrong` there is nothing to roll, so every word is the note's.
    all_text = any(syntax.verbatim for syntax in syntaxes)
    values: dict[str, Word] = {}
    for index, typed in enumerate([*words, *replied]):
        pair, is_text = typed.keyed(), all_text and index < len(words)
        if pair is None or (is_text and (line.positional or pair[0] not in names)):
            line.positional.append(typed)
            continue
        key, value = pair
        if "@" in key and key.partition("@")[0] in book.answer_names:
            line.answers[_expand_name(call.fight, key)] = value.text
        elif settings and (key not in names or key in settings.param.known(call)):
            values[_expand_key(key, settings.param.known(call))] = value
        elif key in names:
            line.keyed[key] = value
        elif key == "mod" and action.cost:
            call.gm_modifier = _read_modifier(value.text, action, book)
        elif key in book.answer_names:
            line.answers[key] = value.text
        elif syntaxes and syntaxes[-1].free_text:
            line.positional.append(typed)
        else:
            known = [*names, *(["mod"] if action.cost else []), *book.answer_names]
            raise Refused(f'{action.verb} takes no "{key}="{hint(key, known)}')
    if any(syntax.numeric for syntax in syntaxes):
        _extract_trailing_flags(call, line)
    if settings and values:
        call = call.given(settings.param, settings.gathered(call, values))
    return call, line


def _read_modifier(text: str, action: Action, rules: Rulebook) -> int | str:
    """Return the number after `mod=`, or its dice with a sign before them."""
    takes_dice = rules.base.adds_dice_to_checks and action in rules.system.actions
    if not (takes_dice and "d" in text.lower()):
        return WHOLE.read_text(text, "mod", rules)
    added = read_dice(text)
    count, (lowest, highest) = sum(term.number for term in added.terms), added.bounds
    if count > _MOST_ADDED_DICE or highest - lowest > _WIDEST_MODIFIER:
        raise Refused(f'mod takes a number or a few small dice, such as 1d4, and not "{text}"')
    return added.text if added.text[0] in "+-" else f"+{added.text}"


def _expand_key(key: str, known: Mapping[str, Settable]) -> str:
    """Expand a short key, such as `cog` to `cognition`. An unknown key stays, to be refused."""
    typed = plain_key(key)
    completions = [] if typed in known else [name for name in known if name.startswith(typed)]
    oldest = min((known[name].generation for name in completions), default=0)
    completions = [name for name in completions if known[name].generation == oldest]
    if len(completions) > 1:
        raise Refused(f'There is no key "{typed}"; it could be {listing(completions)}')
    return completions[0] + key.removeprefix(typed) if completions else key


def _extract_trailing_flags(call: ActionCall, line: _SortedWords) -> None:
    """Move trailing flags to the keyed words, so they may follow the amount in any order."""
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
        for flag_word in words[end:]:
            [meant] = matches(flag_word.raw, flags)
            earlier = line.keyed.setdefault(flags[meant], flag_word)
            if matches(earlier.raw, flags) != [meant] and earlier in words:
                raise Refused(f'Give "{earlier.raw}" or "{flag_word.raw}", not both')
        del words[end:]


def _expand_name(fight: Fight, key: str) -> str:
    """Expand the name in a key such as `dmg@g2`. An unknown name stays: it may be a newcomer's."""
    name, _, whose = key.partition("@")
    names = [record.name for record in fight.state.combatants.values()]
    if name in ("hp", "init") or existing(whose, names):
        return key
    typed, hash_, count = whose.rpartition("#") if re.search("#[0-9]+$", whose) else (whose, "", "")
    matching = matches(typed, names)
    return f"{name}@{fold(matching[0])}{hash_}{count}" if len(matching) == 1 else key


class _Assignment(NamedTuple):
    call: ActionCall
    fault: Refused | None = None
    unread: int = 0


def _assignments(
    call: ActionCall, params: Sequence[Param[Any]], words: Sequence[Word], keyed: Mapping[str, Word]
) -> Iterator[_Assignment]:
    """Yield each way of assigning the words to the parameters."""
    if not params:
        extra = " ".join(unread.raw for unread in words)
        fault = Refused(f'"{extra}" is too much for: {call.action.usage}') if words else None
        yield _Assignment(call, fault, len(words))
        return
    param, later, syntax = params[0], params[1:], syntax_of(params[0])
    given = keyed.get(param.name)
    if not param.applies(call):
        if given:
            yield _Assignment(
                call, Refused(f'"{param.name}=" has no place in this {call.action.verb}')
            )
        else:
            yield from _assignments(call, later, words, keyed)
        return
    if given and given.raw and syntax.runs_on:
        words = [*split(given.raw), *words]
        given = None

    def assign_rest(value: object, used: int = 0) -> Iterator[_Assignment]:
        return _assignments(call.given(param, value), later, words[used:], keyed)

    try:
        if given is not None:
            declined = not (given.raw or param.required(call))
            yield from assign_rest(None if declined else syntax.read(call, given))
            return
        if words and not param.keyed:
            for value, used in syntax.readings(call, words):
                yield from assign_rest(value, used)
    except Refused as fault:
        yield _Assignment(call, fault, len(words))
    except NotGivenYet:
        yield _Assignment(call)  # it depends on an earlier argument, which will be asked for
    if param.name in keyed:
        return
    if call.answered(param) or not param.required(call):
        yield from _assignments(call, later, words, keyed)
    elif (aimed := _selection_for(call, param, later, words)) is not None:
        if param.doubts_the_selection(call):
            yield from _assignments(call, later, words, keyed)
        else:
            yield from assign_rest(aimed)
    elif not words or param.keyed:
        yield from _assignments(call, later, words, keyed)


def _selection_for(
    call: ActionCall, param: Param[Any], later: Sequence[Param[Any]], words: Sequence[Word]
) -> object:
    """Return the GM's selection in place of an omitted name.

    Return None if the next word may be the name, even a mistyped one.
    """
    if words:
        names = [record.name for record in call.fight.state.combatants.values()]
        if not later or syntax_of(later[0]).free_text or matches(words[0].text, names):
            return None
        if not syntax_of(later[0]).claims(call, words, names):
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
