"""The parameters that name a place, a goal's people or a goal, and how each is typed."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import belongs_to, group_meant
from tracker.engine.actions.params.values import Words
from tracker.engine.gm.field import read_area
from tracker.engine.mechanics import items
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.command import Argument
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing, matches, new_name, pick
from tracker.language.syntax import Readings, Syntax, WordsSyntax, syntax_for
from tracker.language.words import Word, join
from tracker.missions import places
from tracker.missions.titles import number_of, reference_to, title_of
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Goal
from tracker.model.text import listing

TERMS = ("optional", "hidden")  # They may end the line of a goal, in any order.


def _one_of(typed: str, names: Collection[str], what: str, how_to_make: str) -> str:
    """Return the name that is meant, or refuse and say what there is."""
    if matches(typed, names):
        return pick(typed, names, f"No {what} is called")
    there_is = f"choose from {listing(names, most=20)}" if names else how_to_make
    raise Refused(f'No {what} is called "{typed}"; {there_is}')


class PlaceParam(Param[str]):
    """A parameter for a place or some squares. With `!`, it may be one that is yet to be made."""

    is_name = True

    def read(self, call: ActionCall, text: str) -> str:
        if places.is_just_squares(squares := re.sub(r",\s+", ",", text)):
            read_area([squares])
            return squares
        known = self.options(call)
        if call.forced:
            return existing(text, known) or new_name(text)
        return _one_of(text, known, "place", "there is none yet, and room or place makes one")

    def options(self, call: ActionCall) -> Sequence[str]:
        return places.known_places(call.fight)


class ModuleParam(PlaceParam):
    def read(self, call: ActionCall, text: str) -> str:
        known = self.options(call)
        if call.forced:
            return existing(text, known) or new_name(text)
        return _one_of(text, known, "module", "there is none yet, and room draws one")

    def options(self, call: ActionCall) -> Sequence[str]:
        return [module.name for module in places.modules(call.fight)]


class Named(NamedTuple):
    """Whom or what a goal is about."""

    people: tuple[Fighter, ...] = ()
    groups: tuple[str, ...] = ()
    item: str = ""


def _item_names(fight: Fight) -> list[str]:
    carried = (thing for who in fight.everyone for thing in items.carried(who))
    return list(dict.fromkeys(thing.name for thing in (*items.on_floor(fight), *carried)))


class NamedParam(Param[Named]):
    """A parameter for people, sides and patterns. A command holds the people's ids."""

    is_name = True

    def __init__(self, name: str, *, or_an_item: bool = False, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        self.or_an_item = or_an_item

    def read(self, call: ActionCall, text: str) -> Named:
        fight = call.fight
        people = [who.name for who in fight.everyone if not who.record.is_marker]
        things = _item_names(fight) if self.or_an_item else []
        if not existing(text, people) and (item := existing(text, things)):
            return Named(item=item)
        if group := group_meant(fight, text):
            return Named(groups=(self._checked(call, group),))
        what = "person or item" if self.or_an_item else "person"
        name = _one_of(text, dict.fromkeys([*people, *things]), what, "nobody is here yet")
        return Named((fight.named(name),)) if name in people else Named(item=name)

    def _checked(self, call: ActionCall, group: str) -> str:
        fight = call.fight
        has_members = any(belongs_to(who, group) for who in fight.everyone)
        if has_members or group in fight.state.sides or call.forced:
            return group
        names = listing((who.name for who in fight.everyone), "and") or "nobody"
        raise Refused(
            f'Nobody fits "{group}"; the fight has {names}. For those yet to come, use goal!'
        )

    def to_argument(self, value: Named) -> Argument:
        return tuple(who.id for who in value.people), value.groups, value.item

    def from_argument(self, call: ActionCall, argument: Argument) -> Named:
        match argument:
            case (tuple(ids), tuple(groups), str(item)):
                checked = tuple(self._checked(call, group) for group in groups)
                return Named(tuple(map(call.fight.by_id, ids)), checked, item)
        return self.read(call, str(argument))

    def names(self, value: Named) -> tuple[str, ...]:
        names = (*(who.name for who in value.people), *value.groups)
        return names or (value.item,)

    def options(self, call: ActionCall) -> Sequence[Named]:
        fight = call.fight
        people = (who for who in fight.order if not who.record.is_marker)
        likeliest_first = [Named((who,)) for who in sorted(people, key=self._unlikelihood)]
        manned = {who.side for who in fight.everyone}
        sides = [Named(groups=(side,)) for side in side_names(fight) if side in manned]
        things = [Named(item=name) for name in _item_names(fight) if self.or_an_item]
        return [*likeliest_first, *sides, *things]

    def _unlikelihood(self, who: Fighter) -> tuple[bool, bool]:
        """Put NPCs before the players and, if someone is to be brought, the helpless first."""
        needs_bringing = self.or_an_item and (who.down or not who.record.takes_part)
        return not needs_bringing, who.pc


class GoalMeant(NamedTuple):
    goal: Goal
    number: int
    reference: str  # its title, or else its number

    @classmethod
    def of(cls, state: Encounter, goal: Goal) -> GoalMeant:
        return cls(goal, number_of(state, goal), reference_to(state, goal))


class GoalParam(Param[GoalMeant]):
    """A parameter for a goal, by its number or its title. A command holds its number."""

    exhaustive = is_name = True

    def read(self, call: ActionCall, text: str) -> GoalMeant:
        return GoalMeant.of(call.fight.state, goal_named(call.fight, text))

    def to_argument(self, value: GoalMeant) -> Argument:
        return value.number

    def label(self, value: GoalMeant) -> str:
        return value.reference

    def detail(self, call: ActionCall, value: GoalMeant) -> str:
        goal = value.goal
        title = title_of(call.fight.state, goal) if value.reference.isdecimal() else ""
        return ", ".join(filter(None, [title, goal.side, goal.state]))

    def options(self, call: ActionCall) -> Sequence[GoalMeant]:
        state = call.fight.state
        return [GoalMeant.of(state, goal) for goal in state.goals.values()]

    def none_to_offer(self, call: ActionCall) -> str:
        return "No goal is set"


def goal_named(fight: Fight, typed: str) -> Goal:
    """Return the goal that a number or a title means, or refuse and say what there is."""
    goals = list(fight.state.goals.values())
    titles = [title_of(fight.state, goal) for goal in goals]
    numbered = {str(number): goal for number, goal in enumerate(goals, 1)}
    if typed in numbered:
        return numbered[typed]
    fitting = [] if typed.isdecimal() else matches(typed, titles)
    meant = [goal for goal, title in zip(goals, titles, strict=True) if title in fitting]
    if len(meant) == 1:
        return meant[0]
    if not goals:
        raise Refused("No goal is set")
    there_are = listing((f"{number} ({title})" for number, title in enumerate(titles, 1)), most=20)
    fault = f'Several goals fit "{typed}"' if meant else f'There is no goal "{typed}"'
    raise Refused(f"{fault}; choose from {there_are}")


def _before_the_terms(words: Sequence[Word]) -> int:
    """Return how many words come before any terms, such as `optional`, that end the line."""
    count = len(words)
    while count > 1 and words[count - 1].raw.lower() in (*TERMS, *Terms.REQUIRED):
        count -= 1
    return count


@syntax_for(PlaceParam, GoalParam)
class LastNameSyntax(Syntax[Param[Any]]):
    """A name that takes all the words that are left, so that a slip in any of them is named."""

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        if not call.action.param("terms") or isinstance(self.param, GoalParam):
            count = len(words)
        else:
            count = _before_the_terms(words)
        yield self.read(call, join(words[:count])), count


@syntax_for(NamedParam)
class NamedSyntax(Syntax[NamedParam]):
    def read(self, call: ActionCall, word: Word) -> Named:
        parts = [self.param.read(call, part) for part in word.parts or [word.text]]
        if len(parts) > 1 and any(part.item for part in parts):
            raise Refused("A goal brings one item; set another goal for the rest")
        people = dict.fromkeys(who for part in parts for who in part.people)
        groups = dict.fromkeys(group for part in parts for group in part.groups)
        return Named(tuple(people), tuple(groups), parts[0].item)


class GoalText(Words):
    """The words of a goal that the GM judges."""


@syntax_for(GoalText)
class GoalTextSyntax(WordsSyntax):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        count = _before_the_terms(words)
        yield self.read(call, join(words[:count])), count


class Terms(Param[tuple[str, ...]]):
    """A parameter for whether a goal is optional, and whether it is hidden."""

    exhaustive = True
    REQUIRED = ("required",)

    def read(self, call: ActionCall, text: str) -> tuple[str, ...]:
        words = text.replace(",", " ").split()
        given = [_term_meant(word) for word in words]
        return tuple(term for term in TERMS if term in given) or self.REQUIRED

    def label(self, value: tuple[str, ...]) -> str:
        return " ".join(value)

    def detail(self, call: ActionCall, value: tuple[str, ...]) -> str:
        need = "not needed to win" if "optional" in value else "needed to win"
        return f"{need}, and kept from the players" if "hidden" in value else need

    def options(self, call: ActionCall) -> Sequence[tuple[str, ...]]:
        return [self.REQUIRED, *((term,) for term in TERMS), TERMS]


def _term_meant(typed: str) -> str:
    if len(meant := matches(typed, (*TERMS, *Terms.REQUIRED))) != 1:
        raise Refused(f'A goal can be required, optional or hidden, but not "{typed}"')
    return meant[0]


@syntax_for(Terms)
class TermsSyntax(Syntax[Terms]):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        yield self.read(call, join(words)), len(words)

    def spell(self, call: ActionCall, value: tuple[str, ...]) -> str:
        return self.param.label(value)

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return TERMS
