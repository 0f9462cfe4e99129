"""A hero's own sheet for their player, made only from the fight as the players know it."""

from __future__ import annotations

from tracker.engine.actions.call import ActionCall
from tracker.engine.legal_moves import ways_to_take
from tracker.engine.presentation import Row
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import SLOTS, Value
from tracker.table.views.gear import item_with_numbers, label_of


def has_turns(fight: Fight) -> bool:
    """Say whether the heroes take turns. If not, any of them may move at any time."""
    return not book_of(fight).system.presentation.quick_moves(fight)


def own_values(who: Fighter) -> dict[str, Value | None]:
    """Return the hero's counters, and the values that change in a fight, such as Luck."""
    parts = book_of(who.fight).presentations
    names = [*(stat.name for part in parts for stat in part.heroes_values), *who.record.gauges]
    return {name: who.value_named(name) for name in names}


def sheet_of(who: Fighter) -> list[Row]:
    fight, secret = who.fight, who.fight.rules.preparations
    rows = [row for part in book_of(fight).presentations for row in part.players_sheet(who)]
    for slot in SLOTS:
        items = (item_with_numbers(fight, item) for item in getattr(who.record, slot))
        rows.append((label_of(slot), ", ".join(items)))
    return [(label, text) for label, text in rows if text and label.lower() not in secret]


def available_actions(who: Fighter) -> list[Row]:
    """Return the name and summary of each legal action, but no odds, which would betray a foe."""
    fight = who.fight
    actions = book_of(fight).rule_actions if fight.running and not who.out else ()
    return [
        (action.name, action.summary_for_players)
        for action in actions
        if next(ways_to_take(ActionCall(fight, action, who)), None)
    ]
