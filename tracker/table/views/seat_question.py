"""A command's question as a player is asked it. Nothing of the GM's wording is used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tracker.dice import Dice
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import ROLL_IT, Question
from tracker.model.facts import Fact, Outcome
from tracker.narration.account import narrate
from tracker.narration.grammar import capitalised
from tracker.table.views.player_log import Players
from tracker.table.views.snapshot import Json

_MOST_DICE_APART = 4  # For more than this, the player gives only the total.
_LINES_SO_FAR = 6


class SeatQuestion(NamedTuple):
    json: Json
    answers: dict[str, str]  # the step's answer for each line that the seat may send


def for_a_seat(question: Question, rules: Rulebook) -> SeatQuestion:
    wording, state = question.for_player, question.state
    assert wording is not None and state is not None
    fight = Fight(state, rules)
    players = Players(fight)

    def known_name(key: str | None) -> str | None:
        return players.name(who.person) if (who := fight.get(key)) else None

    details = wording.options or {option.label: option.detail for option in question.options}
    ids = {who.name: who.id for who in fight.everyone}
    lines = {value: known_name(ids[value]) if value in ids else value for value in details}
    options = [
        {"line": line, "label": capitalised(line), "detail": details[value]}
        for value, line in lines.items()
        if line
    ]
    answers = {line: value for value, line in lines.items() if line}
    if question.dice:
        label = "Keep the roll" if question.is_reroll else "Roll for me"
        options, answers = [{"line": ROLL_IT, "label": label, "detail": ""}], {ROLL_IT: ROLL_IT}
    prompt = wording.prompt.replace("{other}", known_name(wording.other) or "someone unseen")
    so_far = narrate(_settled(question.facts, rules), players)[-_LINES_SO_FAR:]
    json = {
        "prompt": capitalised(prompt),
        "options": options,
        "dice": question.dice and _dice(question, question.dice.dice),
        "so_far": [line.text for line in so_far],
    }
    return SeatQuestion(json, answers)


def _dice(question: Question, dice: Dice) -> Json:
    """`sides` has an entry for each die, or is empty if only their total is wanted."""
    if question.wants_total:
        return {"text": f"Roll {dice.text}, and give your total with every bonus", "sides": []}
    text = " and ".join(f"{term.number}d{len(term.faces)}" for term in dice.terms)
    sides = [len(term.faces) for term in dice.terms for _ in range(min(term.number, 99))]
    is_plain = all(term.kept == term.number for term in dice.terms)
    explodes = any(term.explodes for term in dice.terms)
    by_total = explodes or (is_plain and len(sides) > _MOST_DICE_APART)
    asked = f"the total of {text}" if by_total else text
    return {
        "text": f"If you reroll, give {asked} again"
        if question.is_reroll
        else f"Give {asked}, with no bonus added",
        "sides": [] if by_total else sides,
    }


def _settled(facts: Sequence[Fact], rules: Rulebook) -> Sequence[Fact]:
    """Return the facts from before any outcome that still hangs on the answer.

    Until its check is made, an outcome would be told as a success.
    """
    outcomes = [index for index, fact in enumerate(facts) if isinstance(fact, Outcome)]
    end, index = len(facts), outcomes[-1] if outcomes else None
    while index is not None and isinstance(outcome := facts[index], Outcome):
        action = rules.actions.get(outcome.verb)
        if outcome.result is None and (action is None or action.check):
            end = index
        index = outcome.cause
    return facts[:end]
