"""What a half-typed line, or a half-typed answer to a question, could mean."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import Question
from tracker.language.beginnings import finished, finished_lines
from tracker.language.completion import Creatures, candidates, completions, fitting
from tracker.language.parser import read
from tracker.language.syntax import spell_names
from tracker.language.words import split, word
from tracker.model.errors import TrackerError
from tracker.table.views.choices import Choice, narrowed
from tracker.table.views.unused_words import unused_verbs, unused_words

_LIKELIEST_COMMANDS = ("add", "note", "reveal", "damage", "status", "clock")


def for_a_line(
    fight: Fight, typed: Choice, creatures: Creatures, *, is_whole: bool
) -> list[Choice]:
    """Return the line with any beginning finished, the line as typed, and then its next words.

    The names in a line that `is_whole` were not typed just now, and so are not beginnings.
    """
    endings = [] if is_whole else finished_lines(fight, typed.value, creatures)
    following = (Choice(*row) for row in completions(fight, typed.value, creatures))
    others = (row for row in following if row.value.strip() not in map(str.strip, endings))
    return _with_endings(typed, endings) + _in_use(fight, others)


def for_a_question(
    fight: Fight,
    line: str,
    answers: Mapping[str, str],
    question: Question,
    typed: str,
    creatures: Creatures,
) -> list[Choice]:
    """`line` is the command that asks, and `answers` are to its earlier questions."""
    options = [
        Choice(spell_names(option.names), option.label or "(none)", option.detail, option.refusal)
        for option in question.options
    ]
    if not question.free_text:
        return _in_use(fight, narrowed(options, typed), but=typed)

    def answered(text: str) -> ActionCall:
        return read(fight, line, {**answers, question.key: text}).call

    call = read(fight, line, answers).call
    param, by_value = call.action.param(question.key), {row.value: row for row in options}
    own = _with_endings(Choice(typed, typed), finished(typed, answered, creatures)) if typed else []
    taken = {word(row.value).text for row in own}
    known = fitting(typed, candidates(call, param, typed, creatures) if param else ())
    others = (by_value.get(text) or Choice(text, word(text).text) for text in known)
    return own + _in_use(fight, (row for row in others if word(row.value).text not in taken))


def for_a_command(fight: Fight, typed: str, creatures: Creatures) -> list[Choice]:
    """Return the rows for a whole command that is typed as an answer, such as a trigger's."""
    if " " in typed:
        rows = for_a_line(fight, Choice(typed, typed), creatures, is_whole=False)
        wants_more = (typed.endswith(" ") or len(rows) > 1) and still_wanted(fight, typed)
        return [row for row in rows if not (wants_more and row.value == typed)]
    actions, unused = book_of(fight).actions, unused_verbs(fight) - {typed}
    commands_first = sorted(actions, key=lambda verb: bool(actions[verb].cost))
    verbs = dict.fromkeys([*_LIKELIEST_COMMANDS, *commands_first])
    usable = (verb for verb in verbs if not actions[verb].at_table and verb not in unused)
    return narrowed([Choice(f"{verb} ", verb, actions[verb].summary) for verb in usable], typed)


def still_wanted(fight: Fight, line: str) -> str:
    """Return the prompt for what the line lacks. One that cannot be read lacks nothing."""
    try:
        reading = read(fight, line)
    except TrackerError:
        return ""
    call = reading.call
    # Alone, a verb such as goal would only list what there is.
    offered = (param for param in call.action.params[:1] if param.offered(call))
    wanted = call.missing or next((param for param in offered if not call.answered(param)), None)
    return wanted.prompt_in(call) if wanted and not reading.fault else ""


def _with_endings(typed: Choice, lines: Sequence[str]) -> list[Choice]:
    """Return a row for each way to finish what was typed, and then one that keeps it as it is."""
    begun, rows = {part.text for part in split(typed.value)}, []
    for line in lines:
        ending = " ".join(part.text for part in split(line) if part.text not in begun)
        rows.append(Choice(line, ending, "" if word(line).text == ending else line))
    as_typed = Choice(typed.value, "As typed", "a new name, which quotes also keep")
    return [*rows, as_typed] if rows else [typed]


def _in_use(fight: Fight, choices: Iterable[Choice], but: str = "") -> list[Choice]:
    unused = unused_words(fight) - {but}
    return [choice for choice in choices if choice.label.rstrip("=") not in unused]
