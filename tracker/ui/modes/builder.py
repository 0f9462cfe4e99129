"""Building a character by a few questions. The answers become one `add` command."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.mechanics import morale
from tracker.engine.mechanics.items import kind_of
from tracker.engine.mechanics.roster import Recruiter, value_now
from tracker.engine.presentation import Presentation
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import SPECIES
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.kinds import shown
from tracker.engine.state.names import new_name
from tracker.language.syntax import spell_names
from tracker.language.words import quote, split
from tracker.model.errors import Refused
from tracker.model.state import PARTY, Item
from tracker.table.views.gear import describe_item, in_words, known_gear, label_of
from tracker.ui.panes.sheet import sheet_rows
from tracker.ui.toolkit.boxes import box, hint_bar
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Target, labelled, paragraph
from tracker.ui.toolkit.lists import BEGINS, EXACT, STEPS, Row, closeness, draw_rows
from tracker.ui.toolkit.router import LineMode
from tracker.ui.view_model import FightViewModel

_DONE = ""


class Step(NamedTuple):
    """One question. Those that take a list's option have `rows`."""

    prompt: str
    take: Callable[[str], dict[str, Any]]  # from the answer to what it adds to the character
    rows: Sequence[Row] = ()


class Builder(LineMode):
    def __init__(self, model: FightViewModel) -> None:
        self.model, self.editor, self.chosen = model, Editor(), 0
        parts = book_of(model.fight).presentations
        self._choices = [(part, stat) for part in parts for stat in part.choices]
        self._numbers = [stat.name for part in parts for stat in part.numbers]
        if model.fight.rules.base.starting_hp(self._trial({})) is None:
            self._numbers.insert(0, "hp")
        self.answers: list[dict[str, Any]] = []

    # The character so far

    @property
    def _values(self) -> dict[str, Any]:
        return {key: value for answer in self.answers for key, value in answer.items()}

    def _trial(self, values: Mapping[str, Any]) -> Fighter:
        """As they would be, in a fight of their own. Refuses a bad value."""
        state = self.model.table.state
        fight = Fight(evolve(state, combatants={}, active=None), self.model.table.rules)
        given = {key: value for key, value in values.items() if key not in ("name", "gear")}
        [who] = Recruiter(fight).add("Trial", given)
        gear = tuple(map(Item, values.get("gear", ())))
        wielded = [item for item in gear if not _is_worn(fight, item.name)][
            : max(1, who.empty_hands - 1)
        ]
        slung = list(gear)
        for item in wielded:
            slung.remove(item)
        who.change(held=tuple(wielded), slung=tuple(slung))
        return who

    def _line(self) -> str:
        values, record = self._values, self._trial(self._values).record
        name, gear = values.pop("name"), {"held": record.held, "slung": record.slung}
        values.pop("gear", None)
        words = [f"{key}={quote(str(value))}" for key, value in values.items()]
        words += [f"{slot}={spell_names(map(str, items))}" for slot, items in gear.items() if items]
        return " ".join(["add", name, *words])

    # The questions

    def _steps(self) -> Iterator[Step]:
        fight = self.model.fight
        yield Step("What are they called? Add x3 for three copies", _name)
        sides = [
            Row("pc", "player character"),
            *(Row(f"side={side}", side, "an NPC") for side in _npc_sides(fight)),
        ]
        yield Step(
            "Who plays them?",
            lambda answer: {"pc": "on"} if answer == "pc" else {"side": answer[5:]},
            sides,
        )
        for part, stat in self._choices:
            rows = [
                Row(one, one, self._explained(part, stat, one))
                for one in stat.kind.options(fight.rules)
            ]
            rows[:0] = [Row("none", "(none)")] if stat.default is None else []
            yield Step(f"{label_of(stat.name)}?", partial(_choice, stat.name), rows)
        if self._numbers:
            yield Step(
                "Their numbers, with spaces between. Those left out stay as shown",
                self._read_numbers,
            )
        gear = [Row(name, name, describe_item(fight, name)) for name in known_gear(fight)]
        while True:
            yield Step(
                "Gear? The first goes in hand, and a hand is kept free. Enter alone ends",
                self._more_gear,
                [Row(_DONE, "(done)"), *gear],
            )

    def _explained(self, part: Presentation, stat: Stat[Any], option: str) -> str:
        fight = self.model.fight
        if stat.name == SPECIES.name:
            return in_words(fight.rules.species[option])
        return part.explain(fight, stat, option)

    def _read_numbers(self, text: str) -> dict[str, Any]:
        if len(typed := text.split()) > len(self._numbers):
            raise Refused(f"There are only {len(self._numbers)} numbers to give")
        return dict(zip(self._numbers, typed, strict=False))

    def _more_gear(self, name: str) -> dict[str, Any]:
        return {"gear": (*self._values.get("gear", ()), new_name(name))}

    @property
    def _step(self) -> Step:
        return next(islice(self._steps(), len(self.answers), None))

    @property
    def _rows(self) -> list[Row]:
        step, typed = self._step, self.editor.text.strip()
        fits = {row: fit for row in step.rows if (fit := _fit(typed, row)) is not None}
        rows = sorted(fits, key=fits.__getitem__) if typed else list(step.rows)
        return (
            [*rows, Row(typed, typed, "an item of your own")]
            if typed and step.take == self._more_gear
            else rows
        )

    def key(self, key: str) -> None:
        if key == "escape":
            self.model.router.pop()
        elif key == "enter":
            self._submit()
        elif key == "backspace" and not self.editor.text and self.answers:
            self.answers.pop()
        elif key in STEPS:
            self.chosen = (self.chosen + STEPS[key]) % max(1, len(self._rows))
        elif self.editor.key(key):
            self.chosen = 0

    def _submit(self) -> None:
        step, rows, typed = self._step, self._rows, self.editor.text.strip()
        if step.rows and not rows:
            raise Refused(f'"{typed}" is none of these')
        answer = rows[self.chosen].value if rows else typed
        if step.take == self._more_gear and answer == _DONE:
            self.model.run_or_say(self._line())
            return
        self._trial(self._values | (given := step.take(answer)))
        self.answers.append(given)
        self.editor, self.chosen = Editor(), 0

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
            self._submit()
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        inner, step, values = width - 4, self._step, self._values
        if step.take == self._read_numbers:
            with suppress(Refused):
                self._trial(typed := values | step.take(self.editor.text))
                values = typed
        who, message = self._trial(values), self.model.router.message
        sheet = labelled([("HP", shown(who.hp) or "not set"), *sheet_rows(who)], inner)[:6]
        asked = paragraph(step.prompt, inner, "accent bold")
        room = height - 7 - len(sheet) - len(asked)
        if step.take == self._read_numbers:
            listed = labelled(
                ((label_of(key), shown(value_now(who, key)) or "not set") for key in self._numbers),
                inner,
                "bold",
            )[:room]
        else:
            listed = draw_rows(self._rows, self.chosen, inner, room)
        body = [*sheet, [], *asked, self.editor.draw(inner), *listed, [], [message]]
        hints = [("enter", "answer"), ("↑↓", "choose"), ("backspace", "back"), ("esc", "cancel")]
        title = (
            f"New character: {' '.join(one.text for one in split(values.get('name', '')))}".strip(
                ": "
            )
        )
        return [*box(title, body, width, height - 1, focused=True), hint_bar(hints, width)]


def _name(text: str) -> dict[str, Any]:
    if not text:
        raise Refused("A name cannot be empty")
    found = re.fullmatch(r"(.+?)(\s+[x×][0-9]+)?", text)
    assert found is not None
    return {"name": quote(new_name(found[1])) + (found[2] or "")}


def _choice(key: str, answer: str) -> dict[str, Any]:
    return {} if answer == "none" else {key: answer}


def _fit(typed: str, row: Row) -> int | None:
    """A profession is also found by its title, which begins its detail."""
    by_label = closeness(typed, row.label)
    return (
        BEGINS
        if by_label not in (EXACT, BEGINS) and row.detail.startswith(typed.lower())
        else by_label
    )


def _npc_sides(fight: Fight) -> list[str]:
    return sorted(morale.side_names(fight), key=lambda side: side == PARTY)


def _is_worn(fight: Fight, name: str) -> bool:
    """It works without being held."""
    kind = kind_of(fight, name)
    return bool(kind.target) or not {"armour", "cyberware", "medkit"}.isdisjoint(kind.traits)
