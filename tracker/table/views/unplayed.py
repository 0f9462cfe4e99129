"""What a forecast leaves out: all that is in the fight, and that the tactics do not play."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from tracker.engine.actions.intent import Intent
from tracker.engine.mechanics import ongoing
from tracker.engine.mechanics.items import carried, gear_names
from tracker.engine.mechanics.roster import own_counters
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import FOG
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.model.text import fold, listing
from tracker.tactics.copies import stem_of


def unplayed(fight: Fight) -> dict[str, list[str]]:
    """Return the names of what is not played, by whose it is. Numbered copies share an entry."""
    by_owner: dict[str, dict[str, None]] = defaultdict(dict)
    owners: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for who in fight.order:
        if not who.gone and (names := tuple(dict.fromkeys(_unplayed_of(who)))):
            owners[stem_of(who.name), names].append(who.name)
    for (stem, names), copies in owners.items():
        by_owner[stem if len(copies) > 1 else copies[0]] |= dict.fromkeys(names)
    if shared := list(_unplayed_in_the_scene(fight)):
        by_owner["The fight"] |= dict.fromkeys(shared)
    return {owner: list(names) for owner, names in by_owner.items()}


def as_sentences(fight: Fight) -> list[str]:
    """Return one sentence for each ability."""
    owned = unplayed(fight).items()
    return [f"{owner}: {name} is not played." for owner, names in owned for name in names]


def as_lines(fight: Fight) -> list[str]:
    """Return a heading, and a line for each owner."""
    owned = unplayed(fight).items()
    lines = [f"  {owner}: {listing(names, 'and', most=40)}" for owner, names in owned]
    return ["Not played, and so not counted:", *lines] if lines else []


def _unplayed_of(who: Fighter) -> Iterator[str]:
    fight, record = who.fight, who.record
    if record.is_marker:
        yield "whatever you do on its turn"
    for part in book_of(fight).parts:
        yield from part.unplayed(who)
    for name in sorted(own_counters(record, fight.rules)):
        yield f"the counter {name}"
    for status in record.statuses:
        if status.name not in fight.rules.statuses and not ongoing.acts(who, status):
            yield f"the status {status.name}"
    known = {fold(name) for name in gear_names(fight)}
    yield from (f"the {it.name}" for it in carried(who) if fold(it.name) not in known)
    if record.notes:
        yield "whatever the notes say"


def _unplayed_in_the_scene(fight: Fight) -> Iterator[str]:
    if fight[FOG]:
        yield "the fog"
    for action in book_of(fight).rule_actions:
        if action.source is Source.TABLE and action.intent is Intent.HANDLE:
            yield f"the action {action.name}"
