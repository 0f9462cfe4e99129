"""Building a character from the answers to a few questions, which become one `add` command."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.mechanics import morale
from tracker.engine.mechanics.items import kind_of
from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.presentation import Presentation
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import SPECIES
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.names import new_name
from tracker.language.syntax import spell_names
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.state import PARTY, Item
from tracker.table.views.choices import Choice
from tracker.table.views.gear import describe_item, in_words, known_gear, label_of

Values = dict[str, Any]
_NO_MORE_GEAR = ""


class Step(NamedTuple):
    """One question. If it has `choices`, the answer is one of them."""

    prompt: str
    read: Callable[[str], Values]  # from the answer to what it adds to the character
    choices: Sequence[Choice] = ()
    numbers: Sequence[str] = ()  # the values that the answer gives, in order
    is_gear: bool = False


class CharacterBuilder:
    def __init__(self, fight: Fight) -> None:
        self._fight, self._parts = fight, book_of(fight).presentations
        self.answers: list[Values] = []

    @property
    def _numbers(self) -> list[str]:
        """Return the numbers to ask for. HP is one of them, unless the rules work it out."""
        choices = (stat.name for part in self._parts for stat in part.choices)
        chosen = {name: self.values[name] for name in choices if name in self.values}
        numbers = [stat.name for part in self._parts for stat in part.numbers_after(chosen)]
        has_hp = self._fight.rules.base.starting_hp(self.trial(chosen)) is not None
        return numbers if has_hp else ["hp", *numbers]

    @property
    def values(self) -> Values:
        return {key: value for answer in self.answers for key, value in answer.items()}

    @property
    def step(self) -> Step:
        return next(islice(self._steps(), len(self.answers), None))

    def answer(self, text: str) -> str | None:
        """Take the answer to this step. If it was the last, return the command instead."""
        step = self.step
        is_done = step.is_gear and text == _NO_MORE_GEAR
        given = {} if is_done else step.read(text)
        self.trial(self.values | given)
        if is_done or not any(islice(self._steps(), len(self.answers) + 1, None)):
            return self._command(self.values | given)
        self.answers.append(given)
        return None

    def trial(self, values: Mapping[str, Any]) -> Fighter:
        """Return the character in a fight of their own, or refuse a bad value."""
        fight = Fight(evolve(self._fight.state, combatants={}, active=None), self._fight.rules)
        given = {key: value for key, value in values.items() if key not in ("name", "gear")}
        [who] = Recruiter(fight).add("Trial", given)
        slung = list(map(Item, values.get("gear", ())))
        wielded = [item for item in slung if not _is_worn(fight, item.name)]
        held = wielded[: max(1, who.empty_hands - 1)]
        for item in held:
            slung.remove(item)
        who.change(held=tuple(held), slung=tuple(slung))
        return who

    def _command(self, values: Values) -> str:
        record, name = self.trial(values).record, values.pop("name")
        gear = {"held": record.held, "slung": record.slung}
        words = [f"{key}={quote(str(value))}" for key, value in values.items() if key != "gear"]
        words += [f"{slot}={spell_names(map(str, items))}" for slot, items in gear.items() if items]
        return " ".join(["add", name, *words])

    def _steps(self) -> Iterator[Step]:
        fight = self._fight
        yield Step("What are they called? Add x3 for three copies", _read_name)
        sides = sorted(morale.side_names(fight), key=lambda side: side == PARTY)
        npcs = (Choice(f"side={side}", side, "an NPC") for side in sides)
        yield Step("Who plays them?", _read_player, [Choice("pc", "player character"), *npcs])
        for part in self._parts:
            for stat in part.choices:
                read = partial(_read_option, stat.name)
                yield Step(f"{label_of(stat.name)}?", read, self._options(part, stat))
        if self._numbers:
            several = "Their numbers, with spaces between. Those left out stay as shown"
            prompt = several if self._numbers[1:] else f"{label_of(self._numbers[0])}?"
            yield Step(prompt, self._read_numbers, numbers=self._numbers)
        gear = [Choice(name, name, describe_item(fight, name)) for name in known_gear(fight)]
        prompt = "Gear? The first goes in hand, and a hand is kept free. Enter alone ends"
        choices = [Choice(_NO_MORE_GEAR, "(done)"), *gear]
        while gear:
            yield Step(prompt, self._read_gear, choices, is_gear=True)

    def _options(self, part: Presentation, stat: Stat[Any]) -> list[Choice]:
        fight = self._fight

        def explained(option: str) -> str:
            if stat.name == SPECIES.name:
                return in_words(fight.rules.species[option])
            return part.explain(fight, stat, option)

        choices = [Choice(name, name, explained(name)) for name in stat.kind.options(fight.rules)]
        return [Choice("none", "(none)"), *choices] if stat.default is None else choices

    def _read_numbers(self, text: str) -> Values:
        if len(typed := text.split()) > len(self._numbers):
            raise Refused(f"There are only {len(self._numbers)} numbers to give")
        return dict(zip(self._numbers, typed, strict=False))

    def _read_gear(self, name: str) -> Values:
        return {"gear": (*self.values.get("gear", ()), new_name(name))}


def _read_name(text: str) -> Values:
    if not (found := re.fullmatch(r"(.+?)(\s+[x×][0-9]+)?", text)):
        raise Refused("A name cannot be empty")
    return {"name": quote(new_name(found[1])) + (found[2] or "")}


def _read_player(answer: str) -> Values:
    return {"pc": "on"} if answer == "pc" else {"side": answer.removeprefix("side=")}


def _read_option(key: str, answer: str) -> Values:
    return {} if answer == "none" else {key: answer}


def _is_worn(fight: Fight, name: str) -> bool:
    """Say whether the item works without being held."""
    kind = kind_of(fight, name)
    return bool(kind.target) or not {"armour", "cyberware", "medkit"}.isdisjoint(kind.traits)
