"""Initiative, which is an ability check, and surprise."""

from __future__ import annotations

from itertools import groupby

from tracker.engine.state.common import REROLL_INITIATIVE
from tracker.engine.state.events import RoundBegan, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.rules.d20 import house
from tracker.rules.d20.conditions import CHECK_WITH_DISADVANTAGE, SURPRISED, statuses_among
from tracker.rules.d20.rolls import Edge
from tracker.rules.d20.values import INIT_ADVANTAGE, INIT_BONUS


def initiative_roll(who: Fighter) -> RollSpec:
    advantages = ["init_advantage"] if who[INIT_ADVANTAGE] is True else []
    edge = Edge(advantages, statuses_among(who, *CHECK_WITH_DISADVANTAGE))
    why = f"({edge})" if edge.disadvantages else ""
    return RollSpec("init", "initiative", who.id, edge.dice, who.terms(INIT_BONUS), why)


@on(RoundBegan)
def break_ties_by_modifier(fight: Fight, event: RoundBegan) -> None:
    """This is done only after a roll, so that the GM's own changes to the order stay."""
    has_just_rolled = fight.state.round == 1 or fight[REROLL_INITIATIVE]
    if not (fight[house.TIES_BY_MODIFIER] and has_just_rolled):
        return
    for _, equals in groupby(fight.order, lambda who: who.initiative):
        tied = list(equals)
        places = [who.record.tie for who in tied]
        tied.sort(key=lambda who: -who.stat(INIT_BONUS))
        for who, place in zip(tied, places, strict=True):
            who.change(tie=place)


@on(TurnEnded)
def end_surprise(fight: Fight, event: TurnEnded) -> None:
    event.who.lose(SURPRISED)


REACTIONS = (break_ties_by_modifier, end_surprise)
