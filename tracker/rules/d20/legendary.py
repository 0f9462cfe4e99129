"""Legendary actions: a counter that refills each turn, and a reminder to use it."""

from __future__ import annotations

from tracker.engine.mechanics import gauges
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.events import CommandEnded, Edited, Joined, PersonEvent, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.text import listing
from tracker.rules.d20 import areas, space
from tracker.rules.d20.values import LEGENDARY, WEAPONS

_MOST_WEIGHED = 12  # enemies, in aiming an area


@on(Joined, Edited)
def make_legendary_actions_refill(fight: Fight, event: PersonEvent) -> None:
    """Make the counter refill each turn, so that a plain `legendary=3` is enough."""
    who = event.who
    if who[LEGENDARY] and LEGENDARY.name not in who.record.gauges:
        gauges.set_gauge(who, LEGENDARY.name, who[LEGENDARY], "turn")


@on(CommandEnded)
def offer_legendary_actions(fight: Fight, ended: CommandEnded) -> None:
    finished = [
        event.who
        for event in ended.happened
        if isinstance(event, TurnEnded) and fight.get(event.who.id) and not event.who.down
    ]
    if not (finished and fight.active):
        return
    for who in fight.everyone:
        is_due = (
            who[LEGENDARY] and who not in (fight.active, finished[-1]) and not who.record.hidden
        )
        if is_due and who.record.will_fight and (cue := _legendary_attack_cue(who)):
            fight.cues.append(cue)


def _legendary_attack_cue(who: Fighter) -> Cue | None:
    """Return an offer of a legendary attack: on several enemies, or else the weakest in reach."""
    weapons = [weapon for weapon in who[WEAPONS] if weapon.legendary]
    enemies = sorted(
        (it for it in space.enemies_of(who) if not it.record.hidden), key=lambda it: it.hp or 0
    )
    groups = [
        (weapon, aim.caught)
        for weapon in weapons
        if weapon.area
        for aim in areas.weapon_aims(who, who.at, weapon, enemies[:_MOST_WEIGHED])[:1]
    ]
    singles = [(weapon, (enemy,)) for enemy in enemies for weapon in weapons if not weapon.area]
    crowds = [(weapon, caught) for weapon, caught in groups if len(caught) > weapon.legendary]
    for weapon, caught in (*crowds, *singles, *groups):
        ids = tuple(enemy.id for enemy in caught)
        attack = Command(
            "attack", {"target": ids if ids[1:] else ids[0], "with": weapon.name}, who.id
        )
        if not judge(who.fight, attack).reasons:
            return Cue(
                f"Legendary action: {who}'s {weapon} on {listing(map(str, caught), 'and')}?", attack
            )
    return None


REACTIONS = (make_legendary_actions_refill, offer_legendary_actions)
