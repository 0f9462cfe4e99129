"""Commands as rows of the palette: each with its odds, or the reason that it cannot be taken."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import percent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.preconditions import Judgement, about_damage, option_for
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.parser import Reading, read, read_arguments
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.errors import TrackerError
from tracker.model.text import listing
from tracker.table.views.choices import Choice


class Offer:
    """A command that is judged, and has its odds found, only when those are first wanted."""

    def __init__(
        self,
        action: Action,
        line: str,
        reading: Callable[[], Reading],
        implied: Fighter | None = None,
    ) -> None:
        """`implied` is a target that the palette's title already names."""
        self.action, self.line, self._reading, self._implied = action, line, reading, implied

    @cached_property
    def _read(self) -> Reading:
        return self._reading()

    @property
    def as_aimed(self) -> tuple[object, ...]:
        """Return the line, with any arguments that the selection has given it."""
        try:
            return self.line, *self._read.call.as_command().args.items()
        except TrackerError:
            return (self.line,)

    @cached_property
    def _judged(self) -> tuple[ActionCall | None, Judgement]:
        try:
            return self._read.judged() if self.action.cost else (None, Judgement())
        except TrackerError as error:
            return None, Judgement(error.reasons)

    @property
    def is_possible(self) -> bool:
        return not self._judged[1].reasons

    @cached_property
    def described(self) -> Choice:
        call, judgement = self._judged
        if call:
            return _describe(call, judgement, self.line, self._implied)
        return Choice(
            self.line, self.action.name, _summary(self.action), "; ".join(judgement.reasons)
        )

    def choice(self, group: str = "", hotkey: str = "") -> Choice:
        return Choice(
            self.line, self.action.name, group=group, hotkey=hotkey, in_full=lambda: self.described
        )


def of_action(
    fight: Fight,
    action: Action,
    actor: Fighter | None = None,
    implied: Fighter | None = None,
    *,
    forced: bool = False,
) -> Offer:
    line = (f"{quote(actor.name)}: " if actor else "") + action.verb + ("!" if forced else "")
    return Offer(
        action,
        line,
        lambda: read_arguments(ActionCall(fight, action, actor, forced=forced), []),
        implied,
    )


def of_line(fight: Fight, line: str) -> Offer:
    reading = read(fight, line)
    return Offer(reading.call.action, line, lambda: reading)


def describe_line(fight: Fight, line: str, answers: dict[str, str] | None = None) -> Choice:
    try:
        return _describe(*read(fight, line, answers).judged(), line)
    except TrackerError as error:
        return Choice(line, "", refusal="; ".join(error.reasons))


def follow_ups(fight: Fight) -> list[str]:
    return [spell(fight, command) for command in book_of(fight).follow_ups(fight)]


def _summary(action: Action) -> str:
    return action.summary.replace("`", "")


def _describe(
    call: ActionCall, judgement: Judgement, line: str, implied: Fighter | None = None
) -> Choice:
    action = call.action
    if judgement.reasons:
        return Choice(line, action.name, refusal="; ".join(judgement.reasons))
    odds, wanted = judgement.odds(), call.missing
    is_implied = list(call.args) == [TARGET.name] and call.stated(TARGET) == implied
    parts = [about_damage(judgement.damage()), "" if is_implied else call.explained]
    if wanted and (not action.cost or not wanted.exhaustive):
        parts.append(f"{wanted.placeholder}?")
    elif wanted and wanted.name != TARGET.name:
        labels = [option_for(wanted, value).label for value in wanted.options(call)]
        parts.append(f"{listing(labels, most=3)}?")
    parts.append(odds.working if odds else action.summary_of(call) or _summary(action))
    if judgement.vouched:
        parts.append(f"you vouch for: {', '.join(judgement.vouched)}")
    if judgement.overridden:
        parts.append(f"overriding: {'; '.join(judgement.overridden)}")
    chance = percent(odds.chance) if odds else ""
    return Choice(line, action.name, " · ".join(filter(None, parts)), chance=chance)
