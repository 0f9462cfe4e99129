"""How the tactics do a mission's jobs aboard a ship."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from tracker.engine.advice import Fetch, Force, Hack, Job, Lift, PutDown, Wreck
from tracker.engine.mechanics.items import LocatedItem, carried
from tracker.engine.preconditions import bind
from tracker.engine.state.command import Command
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.battlestations import space, weapon_use
from tracker.rules.battlestations.statuses import CARRYING, RECOVERING
from tracker.rules.battlestations.values import HANDS


def steps_for(actor: Fighter, job: Job) -> list[Command]:
    steps = list(_steps(actor, job))
    return [Command("recovery"), *steps] if steps and actor.has(RECOVERING) else steps


def _steps(actor: Fighter, job: Job) -> Iterator[Command]:
    match job:
        case Wreck(module):
            for weapon in weapon_use.working_weapons(actor):
                yield Command("sabotage-module", {"module": module.name, "with": weapon.name})
            yield from _arming(actor)
        case Hack(module):
            yield from _if_it_can_succeed(actor, Command("password-hack", {"module": module.name}))
        case Force(airlock):
            for weapon in weapon_use.working_weapons(actor):
                yield Command("enter-by-force", {"airlock": airlock.name, "with": weapon.name})
            yield from _arming(actor)
            by_hacking = Command("enter-by-force", {"airlock": airlock.name, "with": None})
            yield from _if_it_can_succeed(actor, by_hacking)
        case Lift(load) if actor[HANDS] and not actor.has(CARRYING):
            yield Command("carry-the-fallen", {"target": load.id})
            yield from _freeing_a_hand(actor, load.at)
        case PutDown(load):
            yield Command("put-down", {"target": load.id})
        case Fetch(item) if actor[HANDS]:
            yield from _freeing_a_hand(actor, item.at)
            yield _taking(actor, item)


def _if_it_can_succeed(actor: Fighter, command: Command) -> list[Command]:
    return [command] if bind(actor.fight, evolve(command, actor=actor.id)).chance else []


def _arming(actor: Fighter) -> Iterator[Command]:
    if weapon_use.working_weapons(actor):
        return
    for thing in carried(actor, "slung"):
        if not thing.broken and weapon_use.is_weapon(actor.fight, thing):
            yield Command("draw", {"item": thing.name})
            yield from _freeing_a_hand(actor, actor.at)


def _freeing_a_hand(actor: Fighter, needed_at: Square | None) -> Iterator[Command]:
    """Sling something only on arriving, and a weapon only if nothing else is held."""
    if actor.empty_hands or not actor.held:
        return
    if actor.at and needed_at and not space.touches(actor.fight, [actor.at], [needed_at]):
        return
    held = reversed(carried(actor, "held"))
    spare = min(held, key=lambda thing: weapon_use.is_weapon(actor.fight, thing))
    yield Command("sling", {"item": spare.name})


def _taking(actor: Fighter, item: LocatedItem) -> Command:
    if item.owner:  # No action searches the fallen, so the GM hands it over.
        return Command("hand", {"target": actor.id, "item": item.name})
    return Command("pick-up", {"item": item.name})
