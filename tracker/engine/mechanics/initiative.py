"""Rolling initiative, alone or in groups, and moving someone in the order."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import GROUP_INITIATIVE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.text import fold


def roll_missing(fight: Fight, people: Iterable[Fighter]) -> bool:
    """Give an initiative to each of these people who lacks one, and say whether any did.

    Whoever joins a group that shares an initiative takes that initiative.
    """
    lacking = _groups(who for who in people if who.record.init is None)
    in_groups = lacking and fight[GROUP_INITIATIVE] != "off"
    others = (
        _groups(who for who in fight.everyone if who.record.init is not None) if in_groups else {}
    )
    for key, members in lacking.items():
        shared = {who.record.init for who in others.get(key, ())}
        _give(members, shared.pop() if len(shared) == 1 else _roll(members))
    return bool(lacking)


def roll_again(fight: Fight) -> None:
    """Reroll everyone's initiative. Fighters who are out keep theirs, unless their group rolls."""
    for members in _groups(fight.everyone).values():
        if not all(who.out for who in members):
            _give(members, _roll(members))


def _groups(people: Iterable[Fighter]) -> dict[tuple[str, ...], list[Fighter]]:
    """Return the people grouped by shared roll, leaving out any with no initiative roll."""
    groups: dict[tuple[str, ...], list[Fighter]] = {}
    for who in people:
        if who.fight.rules.base.initiative(who):
            groups.setdefault(_group_of(who), []).append(who)
    return groups


def _group_of(who: Fighter) -> tuple[str, ...]:
    match who.fight[GROUP_INITIATIVE]:
        case "sides":
            return "side", who.side
        case "copies" if not who.pc:
            stem, _, number = who.name.rpartition(" ")
            return "copies", who.side, fold(stem if stem and number.isdecimal() else who.name)
    return "alone", who.id


def _roll(members: list[Fighter]) -> int:
    """Roll one initiative for a group, with the best bonus among its members."""
    fight = members[0].fight
    specs = filter(None, map(fight.rules.base.initiative, members))
    spec = max(specs, key=lambda candidate: candidate.bonus)
    if len(members) > 1:
        spec = spec._replace(purpose=f"{spec.purpose}, for all {len(members)}")
    return roll_dice(fight, spec).report()


def _give(members: list[Fighter], initiative: float | None) -> None:
    for who in members:
        who.change(init=initiative)


def put_beside(who: Fighter, other: Fighter, *, after: bool) -> None:
    """Move a fighter next to another in the order, by taking their initiative and a tied place."""
    fight = who.fight
    order, rank = [fighter for fighter in fight.order if fighter != who], fight.rank()
    order.insert(order.index(other) + after, who)
    shift = (who.initiative or 0) - (who.record.init or 0)
    who.change(init=None if other.initiative is None else other.initiative - shift)
    tied = [fighter for fighter in order if rank(fighter)[:-1] == rank(other)[:-1]]
    for fighter, tie in zip(tied, sorted(fighter.record.tie for fighter in tied), strict=True):
        fighter.change(tie=tie)
