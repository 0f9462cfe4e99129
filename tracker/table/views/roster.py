"""The turn order as rows, for the GM. `player_view` makes the same rows with less in them."""

from __future__ import annotations

from typing import NamedTuple

from tracker.engine.mechanics.roster import own_counters
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import COVER, DAMAGE_TAKEN, HOLD
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.kinds import SwitchOrCount, TextOrCount, shown
from tracker.model.state import Combatant
from tracker.table.views.pips import pips

# Whatever the rules, someone with one of these is not going to act.
_GRAVE = ("down", "dying", "unconscious", "petrified", "paralyzed", "stunned", "incapacitated")

_ROLES = {
    "guard": "guarding",
    "protect": "protecting",
    "unaware": "unaware",
    "bystander": "bystander",
    "flee": "fleeing",
}


class Badge(NamedTuple):
    text: str
    good: bool = False
    grave: bool = False
    name: str = ""  # a shorter text, for a narrow roster


class RosterRow(NamedTuple):
    id: str
    name: str
    side: str
    friendly: bool
    health: str  # unhurt, hurt or down
    badges: tuple[Badge, ...]
    init: str = ""
    hp: int | None = None
    max_hp: int | None = None
    hold: int = 0
    cells: tuple[str, ...] = ()  # the ruleset's columns
    hidden: bool = False
    finished: bool = False
    taken: int = 0  # the damage taken by someone with no HP

    @property
    def hp_text(self) -> str:
        if self.hp is None:
            return f"-{self.taken}" if self.taken else ""
        return str(self.hp) if self.max_hp is None else f"{self.hp}/{self.max_hp}"


def health_of(who: Fighter) -> str:
    hp, most = who.hp, who.record.max_hp
    if who.down:
        return "down"
    hurt = who[DAMAGE_TAKEN] if hp is None else most is not None and hp < most
    return "hurt" if hurt else "unhurt"


def _is_a_counter(who: Fighter, key: str) -> bool:
    stat = who.fight.rules.values.get(key)
    if stat is None or key in who.record.gauges or key in own_counters(who.record, who.fight.rules):
        return True
    may_be_a_count = isinstance(stat.kind, TextOrCount | SwitchOrCount)
    return may_be_a_count and type(who.record.values[key]) is int


def _count(who: Fighter, key: str) -> str:
    left, gauge = who.value_named(key), who.record.gauges.get(key)
    return pips(left, gauge.most) if gauge and isinstance(left, int) else shown(left)


def _is_grave(rule: StatusRule) -> bool:
    return rule.out or rule.name in _GRAVE


def _mildness(fight: Fight, rule: StatusRule) -> tuple[bool, bool, bool]:
    """Sort the grave statuses first, then other harm, then mere labels, and good ones last."""
    return not _is_grave(rule), rule.good, rule.name not in fight.rules.statuses


def role_of(person: Combatant) -> str:
    """Return one word for what sets someone apart from those who simply fight, if anything does."""
    if person.is_marker:
        return "marker"
    return _ROLES[person.orders.kind] if person.orders else ""


def roster_row(who: Fighter) -> RosterRow:
    fight, record = who.fight, who.record
    statuses = who.statuses
    summed_up = {name for status in statuses for name in status.sources}
    rules = [
        (status, fight.rules.status(status.name))
        for status in statuses
        if status.name not in summed_up
    ]
    badges = [
        Badge(who.describe(status, brief=True), rule.good, _is_grave(rule), status.name)
        for status, rule in sorted(rules, key=lambda pair: _mildness(fight, pair[1]))
    ]
    if who[COVER]:
        badges.append(Badge(f"{fight.rules.base.cover_name} {who[COVER]}", good=True))
    counters = sorted(key for key in record.values if _is_a_counter(who, key))
    badges += [Badge(f"{key} {_count(who, key)}", good=True) for key in counters]
    if role := role_of(record):
        badges.insert(sum(badge.grave for badge in badges), Badge(role, good=True))
    if record.hidden:
        badges.insert(sum(badge.grave for badge in badges), Badge("hidden", good=True))
    return RosterRow(
        who.id,
        record.name,
        record.side,
        record.is_ours,
        health_of(who),
        tuple(badges),
        shown(who.initiative),
        record.hp,
        record.max_hp,
        who[HOLD],
        tuple(column.cell(who) for column in book_of(fight).columns),
        record.hidden,
        fight.running and record.finished == fight.state.passes,
        who[DAMAGE_TAKEN],
    )
