"""The kinds of argument an action takes: how each is read, defaulted, offered and spelt."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.action import Act
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing
from tracker.engine.morale import side_names
from tracker.engine.names import existing, matches, pick, pick_option
from tracker.engine.settings import Kind, Setting, read_dice
from tracker.engine.syntax import Word, join, quote
from tracker.engine.syntax import word as as_word
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import fold, hint

_LONGEST_NAME = 8  # in words
Condition = bool | Callable[[Act], bool]


def _holds(condition: Condition, act: Act) -> bool:
    return condition(act) if callable(condition) else condition


class Param:
    """Any parameter can also be given as NAME=VALUE, which is how a question is answered."""

    free_text = False  # it takes any words at all
    verbatim = False  # even those shaped like KEY=VALUE
    exhaustive = False  # `options` lists every value that could do
    most_words = 1

    def __init__(
        self,
        name: str,
        *,
        optional: Condition = False,
        offered: Condition = False,
        keyed: bool = False,
        default: Any = None,
        prompt: str = "",
    ) -> None:
        """An `offered` one is asked for on screen though optional; a `keyed` one is never
        positional; `default` may be a function of the act."""
        self.name, self.keyed, self.prompt = name, keyed, prompt or name.capitalize()
        self._optional = optional or keyed or default is not None
        self._offered, self._default = offered, default

    def required(self, act: Act) -> bool:
        return not _holds(self._optional, act)

    def offered(self, act: Act) -> bool:
        return _holds(self._offered, act)

    def default(self, act: Act) -> Any:
        return self._default(act) if callable(self._default) else self._default

    @property
    def placeholder(self) -> str:
        return self.name.upper()

    @property
    def usage(self) -> str:
        text = f"{self.name}={self.placeholder}" if self.keyed else self.placeholder
        return f"[{text}]" if self._optional else text

    def read(self, act: Act, word: Word) -> Any:
        raise NotImplementedError

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """Each value that the first few words could be, with how many it takes; longest first."""
        for count in range(min(len(words), self.most_words), 0, -1):
            try:
                yield self.read(act, join(list(words[:count]))), count
            except Refused:
                if count == 1:
                    raise

    def spell(self, value: Any, typed: str) -> str:
        return typed

    def explain(self, value: Any, spelt: str) -> str:
        """How it was understood, for the palette and the log."""
        return f"{self.name} {as_word(spelt).text}" if self.keyed else as_word(spelt).text

    def options(self, act: Act) -> Mapping[str, Any]:
        """Values worth offering, by their spelling."""
        return {}

    def none_to_offer(self, act: Act) -> str:
        return f"There is no {self.name} to choose"

    def completions(self, act: Act, typed: str) -> Collection[str]:
        return self.options(act)

    def aimed(self, act: Act) -> Any:
        """The value that the screen's selection implies, if any."""
        return None


class Someone(Param):
    exhaustive = True
    most_words = _LONGEST_NAME

    def __init__(self, name: str = "target", *, may_be_self: bool = False, **how: Any) -> None:
        super().__init__(name, **how)
        self.may_be_self = may_be_self

    def read(self, act: Act, word: Word) -> Any:
        who = act.fight.named(word.text)
        if who == act.maybe_actor and not self.may_be_self:
            raise Refused(f"The {self.name} must be someone else, not {who} themselves")
        return who

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """With only `Goblin 2` about, those two words are never `Goblin` and an amount.

        A name that is not exact leaves the last word for the amount.
        """
        names = {fold(one.name) for one in act.fight.state.combatants.values()}
        counts = range(min(len(words), self.most_words), 0, -1)
        exact = [count for count in counts if fold(join(list(words[:count])).text) in names]
        if not exact:
            wants_number = any(isinstance(one, Amount) for one in act.action.params)
            yield from super().readings(act, words[: max(1, len(words) - wants_number)])
        for count in exact:
            yield self.read(act, join(list(words[:count]))), count

    def spell(self, value: Any, typed: str) -> str:
        return quote(value.name)

    def options(self, act: Act) -> Mapping[str, Any]:
        order = sorted(act.fight.order, key=lambda who: who.id not in act.fight.desk.aim[:1])
        return {quote(who.name): who for who in order if self._admits(act, who)}

    def none_to_offer(self, act: Act) -> str:
        return "There is nobody else in the fight" if act.fight.everyone else "Nobody is here yet"

    def aimed(self, act: Act) -> Any:
        candidates = filter(None, map(act.fight.get, act.fight.desk.aim))
        return next((who for who in candidates if self._admits(act, who)), None)

    def _admits(self, act: Act, who: Fighter) -> bool:
        return self.may_be_self or who != act.maybe_actor


class Who(Someone):
    """One or several: `A,B`, a side, or `Goblin*`."""

    def __init__(self, name: str = "who") -> None:
        super().__init__(name, may_be_self=True)

    def read(self, act: Act, word: Word) -> list[Fighter]:
        if not word.parts:
            raise Refused("A name cannot be empty")
        return list(dict.fromkeys(who for part in word.parts for who in self._meant(act, part)))

    def _meant(self, act: Act, typed: str) -> list[Fighter]:
        fight = act.fight
        names = [one.name for one in fight.state.combatants.values()]
        if existing(typed, names) is None:
            sides = [side] if (side := existing(typed, fight.state.sides)) else []
            if not sides and not matches(typed, names):
                sides = matches(typed, fight.state.sides)
            if len(sides) == 1:
                if members := [who for who in fight.order if who.side == sides[0]]:
                    return members
                raise Refused(f'Nobody is on the side "{sides[0]}"')
            if "*" in typed:
                from fnmatch import fnmatchcase

                pattern = re.sub(r"[\[?]", r"[\g<0>]", fold(typed))
                if found := [who for who in fight.order if fnmatchcase(fold(who.name), pattern)]:
                    return found
        return [fight.named(typed)]

    def spell(self, value: Any, typed: str) -> str:
        return typed if typed and len(value) > 1 else ",".join(quote(who.name) for who in value)

    def options(self, act: Act) -> Mapping[str, Any]:
        return {spelt: [who] for spelt, who in super().options(act).items()}

    def completions(self, act: Act, typed: str) -> Collection[str]:
        return [*self.options(act), *map(quote, side_names(act.fight))]

    def aimed(self, act: Act) -> Any:
        desk = act.fight.desk
        return list(filter(None, map(act.fight.get, desk.marked or desk.aim[:1]))) or None


class Choice(Param):
    exhaustive = True

    def __init__(
        self,
        name: str,
        choices: Iterable[str] | Callable[[Act], Iterable[str]],
        aliases: Mapping[str, str] | None = None,
        **how: Any,
    ) -> None:
        super().__init__(name, **how)
        self.choices, self.aliases = choices, aliases or {}
        self.most_words = _LONGEST_NAME if callable(choices) else 1

    @property
    def placeholder(self) -> str:
        choices = [] if callable(self.choices) else list(self.choices)
        return "|".join(choices) if 0 < len(choices) <= 3 else self.name.upper()

    def read(self, act: Act, word: Word) -> Any:
        options = list(self.options(act).values())
        return self.aliases.get(word.text.lower()) or pick_option(word.text, options, self.name)

    def spell(self, value: Any, typed: str) -> str:
        return quote(value)

    def options(self, act: Act) -> Mapping[str, Any]:
        choices = self.choices(act) if callable(self.choices) else self.choices
        return {quote(choice): choice for choice in choices}


def flag(name: str, **how: Any) -> Choice:
    """A word that is either there or not."""
    return Choice(name, [name], aliases={}, optional=True, **how)


def a_side(**how: Any) -> Choice:
    return Choice("side", lambda act: side_names(act.fight), **how)


class Typed(Param):
    """A number or any other kind of setting."""

    def __init__(self, name: str, kind: Kind, usual: Iterable[int] = (), **how: Any) -> None:
        super().__init__(name, **how)
        self.kind, self.usual = kind, usual

    def read(self, act: Act, word: Word) -> Any:
        return self.kind.read(word, self.name, act.fight.rules)

    def options(self, act: Act) -> Mapping[str, Any]:
        return {str(number): number for number in self.usual}

    def completions(self, act: Act, typed: str) -> Collection[str]:
        return [*self.options(act), *self.kind.options(act.fight.rules)]


class Amount(Param):
    """A number or dice, which may have spaces in it."""

    def read(self, act: Act, word: Word) -> Any:
        return read_dice(word.text)

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        count = 1
        while count < len(words) and not words[count].text.isalpha():
            count += 1
        yield self.read(act, join(list(words[:count]))), count


class Words(Param):
    """Free text. Words shaped like KEY=VALUE stay in it unless the action knows the key."""

    free_text = True
    most_words = limits.LINE_LENGTH

    def __init__(
        self, name: str, known: Callable[[Act], Iterable[str]] = lambda act: (), **how: Any
    ) -> None:
        super().__init__(name, **how)
        self.known = known

    def read(self, act: Act, word: Word) -> Any:
        # Quotes within a sentence are part of it; only those around the whole are syntax.
        whole = re.fullmatch(r'"(?:[^"]|"")*+"?', word.raw)
        if not (text := (word.text if whole else word.raw).strip()):
            raise Refused(f"The {self.name} cannot be empty")
        return text

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """All the words, unless what follows wants the last one or two."""
        follows = self is not [param for param in act.action.params if not param.keyed][-1]
        spare = 2 if follows else 0
        for count in range(max(1, len(words) - spare), len(words) + 1):
            yield self.read(act, join(list(words[:count]))), count

    def spell(self, value: Any, typed: str) -> str:
        return quote(value)

    def options(self, act: Act) -> Mapping[str, Any]:
        return {quote(text): text for text in self.known(act)}


class Position(Param):
    def __init__(
        self,
        name: str = "square",
        reach: Callable[[Act], Collection[Square]] = lambda act: (),
        **how: Any,
    ) -> None:
        """`reach` gives the squares for the field to light up."""
        super().__init__(name, **how)
        self.reach = reach

    @property
    def placeholder(self) -> str:
        return "X,Y"

    def origin(self, act: Act) -> Square | None:
        """Where the one concerned stands now."""
        people = act.args.get("who") or [act.maybe_actor]
        return people[0].at if people[0] else None

    def read(self, act: Act, word: Word) -> Any:
        return Square.read(word.text)


class AnItem(Param):
    """One of the things that `among` lists, best first. `usual` says which to offer."""

    exhaustive = True
    most_words = _LONGEST_NAME

    def __init__(
        self,
        among: Callable[[Act], Iterable[Thing]],
        usual: Callable[[Thing], bool],
        where: str,
        name: str = "item",
        **how: Any,
    ) -> None:
        super().__init__(name, **how)
        self.among, self.usual, self.where = among, usual, where

    def read(self, act: Act, word: Word) -> Any:
        return self.find(word.text, list(self.among(act)))

    def find(self, typed: str, things: list[Thing]) -> Thing:
        usual = list(filter(self.usual, things))
        names = [thing.name for thing in things]
        if existing(typed, names) is None and matches(typed, [thing.name for thing in usual]):
            names = [thing.name for thing in usual]
        if not matches(typed, names):
            raise Refused(f'There is no "{typed}" {self.where}{hint(typed, map(str, usual))}')
        name = pick(typed, list({fold(name): name for name in names}.values()), "There is no")
        return next(thing for thing in usual + things if fold(thing.name) == fold(name))

    def spell(self, value: Any, typed: str) -> str:
        return quote(value.name)

    def options(self, act: Act) -> Mapping[str, Any]:
        options: dict[str, Thing] = {}
        for thing in filter(self.usual, self.among(act)):
            options.setdefault(quote(thing.name), thing)
        return options

    def none_to_offer(self, act: Act) -> str:
        return f"There is nothing {self.where}"


class SomeItems(AnItem):
    """One or more, apart by spaces or commas."""

    @property
    def placeholder(self) -> str:
        return "ITEM…"

    def read(self, act: Act, word: Word) -> Any:
        return self._find_all(act, word.parts or [""])

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        whole = join(list(words))
        names = [thing.name for thing in self.among(act)]
        spaced = all(existing(part, names) for part in whole.parts)
        parts = whole.parts if spaced else [part for word in words for part in word.parts]
        yield self._find_all(act, parts or [""]), len(words)

    def _find_all(self, act: Act, parts: Sequence[str]) -> list[Thing]:
        left, found = list(self.among(act)), []
        for part in parts:
            found.append(self.find(part, left))
            left.remove(found[-1])
        return found

    def spell(self, value: Any, typed: str) -> str:
        return ",".join(quote(thing.name) for thing in value)

    def options(self, act: Act) -> Mapping[str, Any]:
        """Each alone, then all of them."""
        alone = {spelt: [thing] for spelt, thing in super().options(act).items()}
        every = list(filter(self.usual, self.among(act)))
        return alone | ({self.spell(every, ""): every} if every else {})


class KeyValues(Param):
    """Every KEY=VALUE on the line. The resolver reads them, against `known`."""

    def __init__(self, known: Callable[[Act], Mapping[str, Setting]], **how: Any) -> None:
        super().__init__("values", prompt="KEY=VALUE", **how)
        self.known = known

    @property
    def placeholder(self) -> str:
        return "KEY=VALUE…"

    def read(self, act: Act, word: Word) -> Any:
        raise Refused(f'"{word.text}" is not KEY=VALUE{hint(word.text, self.known(act))}')

    def completions(self, act: Act, typed: str) -> Collection[str]:
        key, equals, _ = typed.partition("=")
        known = self.known(act)
        if equals and key in known:
            return [f"{key}={quote(one)}" for one in known[key].kind.options(act.fight.rules)]
        return [f"{key}=" for key in known]
