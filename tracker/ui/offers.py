"""What the palette lists: each action with its odds, or the reason it cannot be taken."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby, islice
from typing import Any

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import percent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.preconditions import Judgement, about_damage, option_for
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.language.parser import Reading, read, read_arguments
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.errors import TrackerError
from tracker.model.text import listing
from tracker.ui.toolkit.lists import A_WORD_BEGINS, BEGINS, EXACT, SCATTERED, Row, closeness

_MOST_LIKELY = 3


class Offer:
    """An action in the palette. It is judged, and its odds found, when first they are wanted."""

    def __init__(
        self, action: Action, line: str, reading: Callable[[], Reading], implied: str | None = None
    ) -> None:
        """`implied` is the id of a target that the palette's title already names."""
        self.action, self.line, self.implied, self._reading = action, line, implied, reading
        self._judged: tuple[ActionCall | None, Judgement] | None = None

    @property
    def judged(self) -> tuple[ActionCall | None, Judgement]:
        if self._judged is None:
            try:
                self._judged = self._reading().judged() if self.action.cost else (None, Judgement())
            except TrackerError as error:
                self._judged = None, Judgement(error.reasons)
        return self._judged

    @cached_property
    def row(self) -> Row:
        call, judgement = self.judged
        if call:
            return _describe(call, judgement, self.line, self.implied)
        summary = self.action.summary.replace("`", "")
        return Row(self.line, self.action.name, summary, "; ".join(judgement.reasons))


class Rows(Sequence[Row]):
    """Band by band, what can be done now and then what is dimmed; sorted only as far as shown."""

    def __init__(self, *bands: Sequence[Offer]) -> None:
        self._length = sum(map(len, bands))
        self._coming = (offer for band in bands for offer in self._possible_first(band))
        self._sorted: list[Offer] = []

    @staticmethod
    def _possible_first(band: Sequence[Offer]) -> Iterator[Offer]:
        yield from (offer for offer in band if not offer.judged[1].reasons)
        yield from (offer for offer in band if offer.judged[1].reasons)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        self._sorted += islice(self._coming, max(0, index + 1 - len(self._sorted)))
        return self._sorted[index].row


def _describe(call: ActionCall, judgement: Judgement, line: str, implied: str | None = None) -> Row:
    action = call.action
    if judgement.reasons:
        return Row(line, action.name, refusal="; ".join(judgement.reasons))
    odds, wanted = judgement.odds(), call.missing
    only_implied = (
        list(call.args) == [TARGET.name] and getattr(call.stated(TARGET), "id", "") == implied
    )
    parts = ["" if only_implied else call.explained]
    if wanted and (not action.cost or not wanted.exhaustive):
        parts.append(f"{wanted.placeholder}?")
    elif wanted and wanted.name != "target":
        parts.append(
            listing([option_for(wanted, one).label for one in wanted.options(call)], most=3) + "?"
        )
    parts.append(odds.working if odds else action.summary.replace("`", ""))
    if judgement.vouched:
        parts.append(f"you vouch for: {', '.join(judgement.vouched)}")
    if judgement.overridden:
        parts.append(f"overriding: {'; '.join(judgement.overridden)}")
    chance = percent(odds.chance) if odds else ""
    return Row(
        line,
        action.name,
        " · ".join(filter(None, parts)),
        chance=chance,
        damage=about_damage(judgement.damage()),
    )


def of_line(fight: Fight, line: str, answers: dict[str, str] | None = None) -> Row:
    try:
        return _describe(*read(fight, line, answers).judged(), line)
    except TrackerError as error:
        return Row(line, "", refusal="; ".join(error.reasons))


def follow_ups(fight: Fight) -> list[str]:
    return [spell(fight, one) for one in book_of(fight).follow_ups(fight)]


def everything(
    fight: Fight, actor: str | None = None, forced: bool = False, implied: str | None = None
) -> list[Offer]:
    """Earned follow-ups, then the rule actions, then the GM's commands; before the start, the
    commands first."""
    first = [
        Offer(read(fight, line).call.action, line, partial(read, fight, line))
        for line in ([] if actor or forced else follow_ups(fight))
    ]
    named = fight.get(actor)
    prefix, suffix = f"{quote(named.name)}: " if named else "", "!" if forced else ""

    def reading(action: Action) -> Reading:
        return read_arguments(ActionCall(fight, action, named, forced=forced), [])

    running, system = fight.running, book_of(fight).system
    listed = {one.action for one in first}
    rest = [action for action in book_of(fight).actions.values() if action not in listed]
    rest.sort(
        key=lambda action: (
            bool(action.cost) != running,
            action.verb != system.usual_attack,
            action.verb != system.usual_move,
        )
    )
    return first + [
        Offer(one, prefix + one.verb + suffix, partial(reading, one), implied) for one in rest
    ]


def ranked(offers: Sequence[Offer], typed: str) -> Rows:
    """A fit at the start of a word never gives way to a scattered one, even if it is dimmed."""
    if not typed:
        return Rows(*(list(band) for _, band in groupby(offers, lambda one: not one.action.cost)))
    fits: dict[int | None, list[Offer]] = defaultdict(list)
    for offer in offers:
        coded = typed.lower() in offer.action.aliases
        fits[EXACT if coded else closeness(typed, offer.action.verb)].append(offer)
    return Rows(fits[EXACT], fits[BEGINS] + fits[A_WORD_BEGINS], fits[SCATTERED])


def likely(fight: Fight) -> list[Offer]:
    """What whoever has the turn might do instead of an attack that is not possible."""
    from tracker.tactics.plan import suggest

    if fight.active is None:
        return []
    lines = suggest(fight.state, book_of(fight)).lines
    offers = [
        Offer(read(fight, line).call.action, line, partial(read, fight, line)) for line in lines
    ]
    possible = [one for one in offers if one.action.cost and not one.judged[1].reasons]
    for one in possible:
        if (call := one.judged[0]) and not one.row.chance:
            one.row = one.row._replace(detail=f"{call.explained} · as the tracker would")
    return possible[:_MOST_LIKELY]
