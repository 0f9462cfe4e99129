"""What the palette lists: each action with its odds, or the reason it cannot be taken."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tracker.engine.action import Action
from tracker.engine.checks import percent
from tracker.engine.fight import Fight
from tracker.engine.judging import judge
from tracker.engine.reading import Reading, begin, bind, missing, read
from tracker.engine.syntax import quote, word
from tracker.model.errors import TrackerError
from tracker.model.text import listing
from tracker.ui.choices import BEGINS, EXACT, SCATTERED, Row, closeness

NewFight = Callable[[], Fight]  # judging an act may hand the turn over, so each gets its own


def describe(reading: Reading, line: str, *, implied: str | None = None) -> Row:
    """`implied` is the id of a target that the palette's title already names."""
    act, judgement = reading.act, judge(reading)
    action = act.action
    if judgement.reasons:
        return Row(line, action.name, refusal="; ".join(judgement.reasons))
    odds, wanted = judgement.odds(), missing(act)
    only_implied = list(act.args) == ["target"] and getattr(act["target"], "id", "") == implied
    parts = ["" if only_implied else act.explained]
    if wanted and (not action.cost or not wanted.exhaustive):
        parts.append(f"{wanted.placeholder}?")
    elif wanted and wanted.name != "target":
        parts.append(listing([word(one).text for one in wanted.options(act)], most=3) + "?")
    parts.append(odds.working if odds else action.summary.replace("`", ""))
    if judgement.vouched:
        parts.append(f"you vouch for: {', '.join(judgement.vouched)}")
    if judgement.overridden:
        parts.append(f"overriding: {'; '.join(judgement.overridden)}")
    chance = percent(odds.chance) if odds else ""
    return Row(line, action.name, " · ".join(filter(None, parts)), chance=chance)


def of_line(fight: Fight, line: str, answers: dict[str, str] | None = None) -> Row:
    try:
        return describe(read(fight, line, answers), line)
    except TrackerError as error:
        return Row(line, "", refusal=str(error).removesuffix("."))


def of_action(
    fight: Fight, action: Action, actor: str | None, forced: bool, implied: str | None
) -> Row:
    who = fight.get(actor)
    line = (f"{quote(who.name)}: " if who else "") + action.verb + "!" * forced
    if not action.cost:
        return Row(line, action.name, action.summary.replace("`", ""))
    try:
        return describe(bind(begin(fight, action, who, forced), [], {}), line, implied=implied)
    except TrackerError as error:
        return Row(line, action.name, refusal="; ".join(error.reasons))


def follow_ups(fight: Fight) -> list[str]:
    return [line for part in fight.rules.parts for line in part.follow_ups(fight)]


def everything(
    new_fight: NewFight, actor: str | None = None, forced: bool = False, implied: str | None = None
) -> list[tuple[Action, Row]]:
    """Earned follow-ups, then the rule actions, then the GM's commands."""
    fight = new_fight()
    earned = [] if actor or forced else follow_ups(fight)
    first = [(read(new_fight(), line).act.action, of_line(new_fight(), line)) for line in earned]
    listed = {action for action, _ in first}
    usual = fight.rules.base.usual_attack
    actions = sorted(
        fight.rules.actions.values(),
        key=lambda one: (bool(one.cost) != fight.running, one.verb != usual),
    )
    return first + [
        (one, of_action(new_fight(), one, actor, forced, implied))
        for one in actions
        if one not in listed
    ]


def ranked(offers: Iterable[tuple[Action, Row]], typed: str) -> list[Row]:
    """What fits best comes first, and among equals what can be done now."""
    scored = []
    for action, row in offers:
        fit = EXACT if typed.lower() in action.aliases else closeness(typed, action.verb)
        if fit is not None:
            band = (fit > EXACT) + (fit >= SCATTERED)
            scored.append(((band, bool(row.refusal), fit > BEGINS), row))
    return [row for _, row in sorted(scored, key=lambda pair: pair[0])]
