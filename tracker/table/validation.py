"""Checks that a state makes sense under its rules, after a hand edit and before each save."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from attrs import evolve

from tracker.engine.mechanics import clocks, morale
from tracker.engine.mechanics.roster import counters, own_counters
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.gear import ITEM_VALUES
from tracker.engine.state.keys import Settable, Setting, by_name, read_settings
from tracker.engine.state.kinds import DOSE, merged
from tracker.engine.state.rules import Rules
from tracker.missions.goal_kinds import GOAL_KINDS
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Values
from tracker.model.text import fold_keeping_invisible, hint
from tracker.triggers.moments import MOMENTS

_DOSES = by_name(Setting("damage", DOSE, ""), Setting("heal", DOSE, ""))


def _read(values: Values, known: Mapping[str, Settable], rules: Rules, where: str) -> Values:
    try:
        return merged({}, read_settings(values, known, rules))
    except Refused as refusal:
        raise Refused(f"at {where}: {refusal}") from None


def validated(state: Encounter, rules: Rulebook, since: Encounter | None = None) -> Encounter:
    """Return the state with its values normalised, or refuse it and name the faulty place.

    With `since`, only the combatants that have changed since that state are checked.
    """
    fight, known_good = Fight(state, rules), since.combatants if since else {}
    changed = (key for key, record in state.combatants.items() if known_good.get(key) is not record)
    _check_people(fight, [Fighter(fight, key) for key in changed])
    for trigger in state.triggers.values():
        if trigger.when not in MOMENTS:
            raise Refused(
                f'at triggers: there is no moment "{trigger.when}"{hint(trigger.when, MOMENTS)}'
            )
    for goal in state.goals.values():
        if goal.kind not in GOAL_KINDS:
            raise Refused(f'at goals: there is no kind "{goal.kind}"{hint(goal.kind, GOAL_KINDS)}')
    for name, clock in state.clocks.items():
        if not 0 <= clock.left <= clocks.LONGEST:
            raise Refused(f"at clocks.{name}: left is from 0 to {clocks.LONGEST:,}")
    sides = {
        name: evolve(side, values=_read(side.values, morale.SIDE_VALUES, rules, f"sides.{name}"))
        for name, side in fight.state.sides.items()
    }
    return evolve(
        fight.state,
        sides=sides,
        active=state.active if state.active in state.combatants else None,
        scene=_read(state.scene, rules.scene, rules, "scene"),
        house=_read(state.house, rules.house, rules, "house"),
        items={
            key: _read(kind, ITEM_VALUES, rules, f"items.{key}")
            for key, kind in state.items.items()
        },
    )


def _check_people(fight: Fight, changed: Iterable[Fighter]) -> None:
    names = [fold_keeping_invisible(record.name) for record in fight.state.combatants.values()]
    if len(set(names)) < len(names) or not all(names):
        twin = next(
            who
            for who in fight.everyone
            if names.count(fold_keeping_invisible(who.name)) > 1
            or not fold_keeping_invisible(who.name)
        )
        raise Refused(f'at combatants: the name "{twin}" is empty or used twice')
    for who in changed:
        record, where = who.record, f"combatant {who}"
        known = {**fight.rules.values, **counters(own_counters(record, fight.rules))}
        values = _read(record.values, known, fight.rules, where)
        if (
            max(abs(record.hp or 0), abs(record.max_hp or 0), abs(record.init or 0))
            > 2 * limits.NUMBER
        ):
            raise Refused(f"at {where}: HP and initiative go up to {limits.NUMBER:,}")
        for status in record.statuses:
            _read({"damage": status.damage, "heal": status.heal}, _DOSES, fight.rules, where)
        side = (
            record.side
            if record.side in fight.state.sides
            else morale.ensure_side(fight, record.side)
        )
        # A gauge belongs to a whole-number value, and is dropped with that value.
        gauges = {
            key: gauge for key, gauge in record.gauges.items() if type(values.get(key)) is int
        }
        if any(not 0 <= gauge.most <= limits.NUMBER for gauge in gauges.values()):
            raise Refused(f"at {where}: a counter's maximum is from 0 to {limits.NUMBER:,}")
        if (values, side, gauges) != (record.values, record.side, record.gauges):
            who.change(values=values, side=side, gauges=gauges)
