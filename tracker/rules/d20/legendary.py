"""Legendary actions: a counter that refills each turn, and a reminder to use it."""

from __future__ import annotations

from tracker.engine.mechanics import gauges
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.events import CommandEnded, Edited, Joined, PersonEvent, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.rules.d20 import space
from tracker.rules.d20.values import LEGENDARY, WEAPONS


@on(Joined, Edited)
def they_refill_each_turn(fight: Fight, event: PersonEvent) -> None:
    """So that a plain `legendary=3` is enough."""
    who = event.who
    if who[LEGENDARY] and LEGENDARY.name not in who.record.gauges:
        gauges.set_gauge(who, LEGENDARY.name, who[LEGENDARY], "turn")


@on(CommandEnded)
def offer_one_as_a_turn_ends(fight: Fight, ended: CommandEnded) -> None:
    finished = [
        one.who
        for one in ended.happened
        if isinstance(one, TurnEnded) and fight.get(one.who.id) and not one.who.down
    ]
    for who in fight.everyone if finished and fight.active else ():
        is_due = (
            who[LEGENDARY] and who not in (fight.active, finished[-1]) and not who.record.hidden
        )
        if is_due and (cue := _an_attack_by(who)):
            fight.cues.append(cue)


def _an_attack_by(who: Fighter) -> Cue | None:
    """On the weakest enemy within reach, with a weapon that is one of their legendary actions."""
    weapons = [one for one in who[WEAPONS] if one.legendary]
    for enemy in sorted(space.enemies_of(who), key=lambda one: one.hp or 0):
        for weapon in weapons:
            attack = Command("attack", {"target": enemy.id, "with": weapon.name}, who.id)
            if not enemy.record.hidden and not judge(who.fight, attack).reasons:
                return Cue(f"Legendary action: {who}'s {weapon} on {enemy}?", attack)
    return None


REACTIONS = (they_refill_each_turn, offer_one_as_a_turn_ends)
