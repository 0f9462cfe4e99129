"""What the players may see. `for_players` alone decides; every player view is drawn from it.

It starts from `known_to_players`, and copies out only what is allowed.
"""

from __future__ import annotations

from typing import NamedTuple

from attrs import evolve

from tracker.engine.mechanics import morale, turns
from tracker.engine.state.common import COVER, FLED, FOE_HEALTH, HOLD, YIELDED
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import shown
from tracker.missions.victory import winner
from tracker.model.state import PARTY, SLOTS
from tracker.table.views.field import FieldView, field_view
from tracker.table.views.gear import label_of
from tracker.table.views.goals import GoalRow, players_goal_rows
from tracker.table.views.hero import available_actions, own_values, sheet_of
from tracker.table.views.pips import clock_faces
from tracker.table.views.player_state import known_to_players
from tracker.table.views.roster import Badge, RosterRow, health_of, role_of
from tracker.table.views.snapshot import Json, clock_fields, field_fields

OUT_OF_THE_FIGHT = ("down", FLED.name, YIELDED.name)  # the words for health that mean this
_HOW_HURT = ("near the end", "badly hurt", "hurt", "grazed")  # by the quarters of their HP left


class PlayerView(NamedTuple):
    title: str
    clock: str
    rows: tuple[RosterRow, ...]
    up: str | None  # an id
    next: str | None
    field: FieldView
    names: dict[str, str]  # by id
    json: Json
    clocks: tuple[str, ...] = ()
    morale: str = ""  # the party's, as a word
    uses_morale: bool = False
    goals: tuple[GoalRow, ...] = ()


def for_players(fight: Fight, *, sheets: bool = False) -> PlayerView:
    """Return the players' view. With `sheets`, each hero's JSON has their sheet and actions."""
    seen = known_to_players(fight)
    up, coming = seen.active, turns.up_next(seen, seen.order) if seen.running else None
    rows, goals = tuple(map(_row, seen.order)), tuple(players_goal_rows(fight.state))
    json = {
        **clock_fields(seen),
        "active": up.name if up else None,
        "next": coming.name if coming else None,
        "winner": _winner_as_seen(fight, seen),
        "goals": [goal.json for goal in goals],
        "sides": {side: _side(seen, side) for side in dict.fromkeys(row.side for row in rows)},
        "combatants": [
            _combatant(who, row, sheets) for who, row in zip(seen.order, rows, strict=True)
        ],
        **field_fields(seen),
    }
    ids = up.id if up else None, coming.id if coming else None
    return PlayerView(
        seen.state.name,
        turns.clock(seen),
        rows,
        *ids,
        _field(seen),
        {who.id: who.name for who in seen.everyone},
        json,
        tuple(clock_faces(seen)),
        morale.WORDS[morale.side_value(seen, PARTY, morale.MORALE)],
        morale.is_in_use(seen),
        goals,
    )


def _winner_as_seen(fight: Fight, seen: Fight) -> str | None:
    """Judge by every goal, so that a hidden one is no false win, but name no unseen side."""
    side = winner(Fight(evolve(seen.state, goals=fight.state.goals), seen.rules))
    people = seen.state.combatants | seen.state.departed
    return side if any(person.side == side for person in people.values()) else None


def _row(who: Fighter) -> RosterRow:
    rules = {status.name: who.fight.rules.status(status.name) for status in who.statuses}
    badges = tuple(Badge(name, rule.good, rule.out) for name, rule in rules.items())
    if role := role_of(who.record):
        badges += (Badge(role, good=True),)
    row = RosterRow(who.id, who.name, who.side, who.record.is_ours, _health(who), badges)
    if who.record.is_marker:
        return row._replace(health="")
    numbered = row._replace(hp=who.hp, max_hp=who.record.max_hp)
    if row.friendly:
        values = ", ".join(
            f"{label_of(key)} {shown(value)}" for key, value in own_values(who).items()
        )
        return numbered._replace(hold=who[HOLD], cells=(values,))
    match who.fight[FOE_HEALTH]:
        case "numbers":
            return numbered
        case "none" if not who.down:
            return row._replace(health="")
        case "finer" if row.health == "hurt" and who.hp and (most := who.record.max_hp):
            return row._replace(health=_HOW_HURT[min(3, (4 * who.hp - 1) // most)])
    return row


def _health(who: Fighter) -> str:
    """Return how they are, in a word. Someone who has given up is not down."""
    gave_up = (rule.name for rule in (FLED, YIELDED) if who.has(rule) and not who.hp_at_most(0))
    return next(gave_up, health_of(who))


def _field(seen: Fight) -> FieldView:
    view = field_view(seen)
    if view.in_view is None:
        return view
    # The players' map lacks unseen walls, so its view would spread and its hull would leak.
    explored = seen.state.seen
    return view._replace(
        explored=explored,
        in_view=view.in_view & explored,
        blasts=view.blasts & explored,
        hull=frozenset(),
    )


def _combatant(who: Fighter, row: RosterRow, sheets: bool) -> Json:
    own = row.friendly
    return {
        "name": row.name,
        "side": row.side,
        "pc": who.pc,
        "hidden": False,
        "takes_part": who.record.takes_part,
        "init": who.initiative if own else None,
        "hp": row.hp,
        "max_hp": row.max_hp,
        "health": row.health or None,
        "at": who.at and list(who.at),
        **{slot: [item.name for item in getattr(who.record, slot) if own] for slot in SLOTS},
        "values": {key.name: who[key] if own else None for key in (HOLD, COVER)}
        | (own_values(who) if own else {}),
        **({"sheet": sheet_of(who), "can": available_actions(who)} if sheets and who.pc else {}),
        "statuses": [{"name": badge.text, "amount": None} for badge in row.badges],
    }


def _side(seen: Fight, side: str) -> Json:
    own = {
        key.name: morale.side_value(seen, side, key) if side == PARTY else None
        for key in (morale.MORALE, morale.PRESSURE)
    }
    return own | {"broken": not morale.side_value(seen, side, morale.MORALE)}
