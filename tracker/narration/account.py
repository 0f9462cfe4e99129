"""The account of a command: its facts as sentences to read aloud."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from tracker.model.facts import (
    Damage,
    Detail,
    DiceRoll,
    Fact,
    Fall,
    Healing,
    MoraleChange,
    Move,
    Outcome,
    PassStart,
    StatusChange,
    TurnStart,
    ValueChange,
)
from tracker.model.text import listing
from tracker.narration.audience import Audience, LogLine, is_secret
from tracker.narration.clauses import clause_for
from tracker.narration.grammar import capitalised, fill, for_several

ACCOUNT, SECRET = "account", "secret"  # the kinds of line that hold its sentences
SECRET_MARK = "(Unseen) "
_NOBODY_KNOWN = "someone unseen"
_WITH_A_FIGURE = (Damage, Healing, ValueChange, Detail)  # These are never told of a group.


@define
class _Passage:
    """An outcome with the changes that it made, or changes that no outcome made."""

    position: int  # the index of the fact that it is told after
    outcome: Outcome | None
    secret: bool
    changes: list[Fact] = Factory(list)


def account(facts: Sequence[Fact]) -> list[str]:
    return [line.text for line in narrate(facts, Audience())]


def narrate(facts: Sequence[Fact], audience: Audience) -> list[LogLine]:
    """Return the sentences for an audience in order, with its asides among them."""
    return [line for _, line in narrate_with_positions(facts, audience)]


def narrate_with_positions(facts: Sequence[Fact], audience: Audience) -> list[tuple[int, LogLine]]:
    """Return each line with the index of the fact that it is told after."""
    placed: list[tuple[int, LogLine]] = []
    for index, fact in enumerate(facts):
        if audience.knows(fact) and (aside := audience.aside(fact)):
            placed.append((index, aside))
    for passage in _passages(facts, audience):
        if text := " ".join(_sentences(passage, audience)):
            is_unseen = passage.secret or _names_the_unseen(passage, audience)
            line = LogLine(SECRET, SECRET_MARK + text) if is_unseen else LogLine(ACCOUNT, text)
            placed.append((passage.position, line))
    return sorted(placed, key=lambda pair: pair[0])


def _passages(facts: Sequence[Fact], audience: Audience) -> list[_Passage]:
    """Put each change with its outcome. What the players missed is kept apart from the rest."""
    passages: list[_Passage] = []
    by_cause: dict[int | None, _Passage] = {}
    loose: dict[bool, _Passage] = {}  # by whether it is secret
    for index, fact in enumerate(facts):
        passage, secret = by_cause.get(fact.cause), is_secret(fact)
        if isinstance(fact, DiceRoll):
            if passage:  # It is told once its dice have fallen, so after any free attack.
                passage.position = index
        elif isinstance(fact, PassStart | TurnStart):
            loose.clear()
        elif not audience.knows(fact):
            continue
        elif isinstance(fact, Outcome):
            by_cause[index] = _Passage(index, fact, secret)
            passages.append(by_cause[index])
            loose.clear()
        elif passage and passage.secret == secret:
            if isinstance(fact, StatusChange) and _was_interrupted(passage, passages[-1]):
                passage.position = index
            passage.changes.append(fact)
        elif clause_for(fact, passage.outcome if passage else None, audience):
            if secret not in loose:
                loose[secret] = _Passage(index, None, secret)
                passages.append(loose[secret])
            loose[secret].changes.append(fact)
    return passages


def _was_interrupted(passage: _Passage, latest: _Passage) -> bool:
    """Say whether a reaction, such as a counterspell, came between a deed and its result."""
    deed, reaction = passage.outcome, latest.outcome
    if latest is passage or deed is None or reaction is None:
        return False
    return reaction.is_action and reaction.verb == deed.verb


def _names_the_unseen(passage: _Passage, audience: Audience) -> bool:
    outcome = passage.outcome
    people = (outcome.who, outcome.target, outcome.source) if outcome and outcome.phrase else ()
    return any(who and who.sight == "unseen" and audience.name(who) for who in people)


def _sentences(passage: _Passage, audience: Audience) -> Iterator[str]:
    """Yield the deed, then what it did to others, and last what it did to the actor."""
    outcome, about = passage.outcome, _clauses_by_person(passage, audience)
    if outcome and outcome.phrase and outcome.who:
        deed, own = _deed(outcome, audience), about.pop(outcome.who.id, [])
        first = [clause for fact, clause in own if _is_spending(fact)]
        rest = [(fact, clause) for fact, clause in own if not _is_spending(fact)]
        rest.sort(key=lambda pair: not isinstance(pair[0], Move))
        # `Vex is caught by fire and takes 2 damage` reads better as one sentence.
        is_one_sentence = not about and not re.search(",| and ", deed)
        last = [clause for _, clause in rest] if is_one_sentence else []
        actor = audience.name(outcome.who) or capitalised(_NOBODY_KNOWN)
        told = [*first, deed, *last]
        yield f"{actor} {listing(told, 'and', len(told))}."
        if rest and not is_one_sentence:
            about[outcome.who.id] = rest
    elif outcome and outcome.phrase:
        yield f"{capitalised(_deed(outcome, audience))}."
    yield from _results(about, audience)


def _is_spending(fact: Fact) -> bool:
    return isinstance(fact, ValueChange) and fact.spent


def _deed(outcome: Outcome, audience: Audience) -> str:
    terms = dict(outcome.terms)
    if outcome.target and outcome.who and outcome.target.id == outcome.who.id:
        terms["target"] = "themselves"
    elif outcome.target:
        terms["target"] = audience.name(outcome.target) or _NOBODY_KNOWN
        if "item" in terms and not audience.name(outcome.target):
            terms["item"] = "item"  # It may be theirs, and so unseen too.
    if outcome.source:
        terms["source"] = audience.name(outcome.source) or ""
    if outcome.who and not audience.name(outcome.who):
        terms.pop("with", None)  # A bite or a claw would tell what they are.
    return fill(outcome.phrase, terms)


_Clauses = dict[str | None, list[tuple[Fact, str]]]  # by the id of whom they are about


def _clauses_by_person(passage: _Passage, audience: Audience) -> _Clauses:
    about: _Clauses = {}
    for fact in passage.changes:
        if clause := clause_for(fact, passage.outcome, audience):
            told = about.setdefault(fact.who.id if fact.who else None, [])
            told[:] = [pair for pair in told if not _is_outdone(pair[0], fact, audience)]
            if not (isinstance(fact, Fall) and any(_says_they_fell(it) for it, _ in told)):
                told.append((fact, clause))
    return about


def _says_they_fell(fact: Fact) -> bool:
    return isinstance(fact, StatusChange) and fact.gained and fact.status in ("dying", "dead")


def _is_outdone(earlier: Fact, later: Fact, audience: Audience) -> bool:
    """Say whether the later fact tells all that the earlier one would."""
    if isinstance(earlier, Damage) and isinstance(later, Damage | Fall):
        is_worse = isinstance(later, Fall) or later.amount > 0
        return is_worse and not audience.knows_hp(earlier.who)
    if _says_they_fell(earlier) and _says_they_fell(later):
        return True
    if isinstance(earlier, StatusChange) and isinstance(later, Fall):
        return not earlier.gained
    if isinstance(earlier, MoraleChange) and isinstance(later, MoraleChange):
        return earlier.side == later.side and later.after != later.before
    return isinstance(earlier, Move) and isinstance(later, Move) and not earlier.entered


def _results(about: _Clauses, audience: Audience) -> Iterator[str]:
    """Yield a sentence for each person, or one for several to whom the same happened."""
    groups: dict[object, tuple[list[str], list[str]]] = {}
    for key, told in about.items():
        clauses, who = [clause for _, clause in told], told[0][0].who
        can_be_shared = who and not any(isinstance(fact, _WITH_A_FIGURE) for fact, _ in told)
        names, _ = groups.setdefault(tuple(clauses) if can_be_shared else key, ([], clauses))
        if who:
            names.append(audience.name(who) or capitalised(_NOBODY_KNOWN))
    for names, clauses in groups.values():
        if not names:
            yield from (f"{capitalised(clause)}." for clause in clauses)
            continue
        agreeing = list(map(for_several, clauses)) if len(names) > 1 else clauses
        yield f"{listing(names, 'and', len(names))} {listing(agreeing, 'and', len(agreeing))}."
