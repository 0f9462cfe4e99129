"""The state as the JSON of the public contract."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tracker.engine.mechanics import morale
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import as_plain
from tracker.engine.state.status_text import time_left
from tracker.engine.step import Done, Refusal
from tracker.missions.orders import orders_as_typed
from tracker.missions.victory import winner
from tracker.model.facts import Outcome
from tracker.model.state import SLOTS, Feature
from tracker.narration.account import account
from tracker.table.views.goals import goal_rows

Json = dict[str, Any]


def clock_fields(fight: Fight) -> Json:
    state = fight.state
    phased = fight.rules.base.has_phases and state.round
    return {
        "name": state.name,
        "rules": state.rules,
        "round": state.round,
        "phase": state.phase if phased else None,
        "ended": state.ended,
        "clocks": {name: clock.left for name, clock in sorted(state.clocks.items())},
    }


def field_fields(fight: Fight) -> Json:
    return {
        "walls": [list(square) for square in sorted(fight.state.walls)],
        "features": [_feature(fight, feature) for feature in fight.features()],
    }


def snapshot(fight: Fight) -> Json:
    return {
        **clock_fields(fight),
        "active": fight.active.name if fight.active else None,
        "winner": winner(fight),
        "goals": [row.json for row in goal_rows(fight.state)],
        "next_scene": fight.state.next_scene or None,
        "sides": {
            side: {
                name: morale.side_value(fight, side, key)
                for name, key in morale.SIDE_VALUES.items()
            }
            for side in morale.side_names(fight)
        },
        "combatants": [_combatant(who) for who in fight.order],
        "scene": {name: fight[key] for name, key in fight.rules.scene.items()},
        "house": {name: fight[key] for name, key in fight.rules.house.items()},
        **field_fields(fight),
    }


def _combatant(who: Fighter) -> Json:
    record, statuses = who.record, who.statuses
    state, unit = who.fight.state, who.fight.rules.base.pass_name
    keys = dict.fromkeys([*who.fight.rules.values, *sorted(record.values)])
    return {
        "name": record.name,
        "side": record.side,
        "pc": record.pc,
        "hidden": record.hidden,
        "init": who.initiative,
        "hp": record.hp,
        "max_hp": record.max_hp,
        "at": record.at and list(record.at),
        **{slot: [item.name for item in getattr(record, slot)] for slot in SLOTS},
        "broken": [item.name for slot in SLOTS for item in getattr(record, slot) if item.broken],
        "notes": record.notes or None,
        "values": {"orders": orders_as_typed(who)}
        | {key: as_plain(who.value_named(key)) for key in keys},
        "maxima": {key: gauge.most for key, gauge in record.gauges.items()},
        "statuses": [{"name": status.name, "amount": status.amount} for status in statuses],
        "durations": {
            status.name: time_left(state, unit, status) for status in statuses if status.until
        },
    }


def _feature(fight: Fight, feature: Feature) -> Json:
    return {
        "kind": feature.kind,
        "name": feature.name,
        "at": [list(square) for square in sorted(feature.squares)],
        "state": next(
            filter(None, (part.feature_state(feature) for part in book_of(fight).presentations)),
            None,
        ),
    }


def reply(outcome: Done | Refusal, fight: Fight, notices: Sequence[str] = ()) -> Json:
    """Return one reply of `tracker run --json`. `notices` are the table's additions to the log."""
    if isinstance(outcome, Refusal):
        return {
            "ok": False,
            "reason": " ".join([outcome.reason, *notices]),
            "state": snapshot(fight),
        }
    actions = (fact for fact in outcome.facts if isinstance(fact, Outcome) and fact.is_action)
    return {
        "ok": True,
        "log": [*(line.text for line in outcome.log), *notices],
        "outcomes": list(map(_outcome, actions)),
        "account": account(outcome.facts),
        **outcome.report,
        "state": snapshot(fight),
    }


def _outcome(action: Outcome) -> Json:
    return {
        "actor": action.who and action.who.name,
        "verb": action.verb,
        "target": action.target and action.target.name,
        "result": action.result,
    }
