"""Advice on playing Battlestations well, for the automatic tactics."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import combinations

from tracker.dice.odds import rough_mean
from tracker.engine.actions.intent import Expectation
from tracker.engine.advice import Advisor, Idea, Job, MoveOption, Outlook, Stakes
from tracker.engine.mechanics import geometry, morale, terrain, ties
from tracker.engine.mechanics.items import has_trait, on_floor
from tracker.engine.state.command import Command
from tracker.engine.state.common import OPEN, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.model.state import Square
from tracker.model.text import plural
from tracker.rules.battlestations import (
    economy,
    grenades,
    house,
    jobs,
    movement,
    overwatch,
    skills,
    space,
    weapon_use,
)
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import ACTION_TAKEN, GRENADE, PUFFED
from tracker.rules.battlestations.statuses import (
    ASSISTED,
    GRAPPLE_WON,
    OVERWATCH,
    PEEKING,
    RECOVERING,
    RUSHED,
)
from tracker.rules.battlestations.values import ATHLETICS, LUCK, MOVES, PUFF
from tracker.rules.common import AIRLOCK

_PEEK_SAVING = 0.18  # the share of incoming damage that +1 on the target number saves
_OVERWATCH_SHARE = 0.6  # Overwatch is worth less than an attack, as the enemy may not come.


class BattlestationsAdvisor(Advisor):
    passed_over = (
        "overwatch",
        "prepare",
        "assist",
        "brace",
        "dive-on-grenade",
        "deactivate-bot",
        "block",
        "peek",
        *("sling", "pack", "drop-item", "give"),
        *("quicksling", "quickgive", "quickpick", "quicksnatch", "quickswitch"),
    )
    unweighed = (LUCK, PEEKING, OVERWATCH, RUSHED, RECOVERING, ASSISTED)
    fixed_arguments = {"second": None, "range": None}

    def worth(self, effect: Expectation, stakes: Stakes) -> float | None:
        if effect.what is RUSHED:
            return -0.2 * stakes.own_threat
        if effect.what is GRAPPLE_WON:  # The winner will crush or disarm, whichever is better.
            crush = min(stakes.rival_hp, effect.size or 0)
            return effect.amount * max(crush, stakes.own_threat if stakes.rival.held else 0)
        return None

    def ideas(self, outlook: Outlook) -> Iterator[Idea]:
        actor = outlook.actor
        if actor.record.statuses:
            yield from _airlock_throw_ideas(outlook)
        if actor[ACTION_TAKEN]:
            return
        if actor.has(RECOVERING):
            yield Idea(Command("recovery"), "it is owed", 99)
        yield from _grenade_ideas(outlook)
        yield from _weapon_ideas(outlook)

    def last_ideas(self, outlook: Outlook) -> Iterator[Idea]:
        actor = outlook.actor
        if not actor[ACTION_TAKEN]:
            yield from _spare_action_ideas(outlook)
        if not actor.has(PEEKING) and movement.has_a_square_left(actor):
            yield from _peek_ideas(outlook)

    def steps_for(self, actor: Fighter, job: Job) -> list[Command]:
        return jobs.steps_for(actor, job)

    def ways(self, who: Fighter) -> list[MoveOption]:
        ways, free_move = [], economy.moves_left(who) > 0
        if free_move or not (who[ACTION_TAKEN] or who.has(RECOVERING)):
            most = space.move_allowance(who)  # A full move leaves no square to peek with.
            ways.append(
                MoveOption("move", GRID.paths(who, most), takes_action=not free_move, tiring=most)
            )
        if who[PUFF] and not who[PUFFED]:
            ways.append(MoveOption("puff", GRID.paths(who, who[PUFF])))
        if free_move and who.at and not (who[ACTION_TAKEN] or who.has(PEEKING)):
            ways.append(
                MoveOption("peek", dict.fromkeys(_beside(who, who.at), 1), only_to_see=True)
            )
        return [] if space.immobile(who) else ways

    def vantage(self, who: Fighter) -> Collection[Square]:
        return space.sighting_squares(who)

    def stride(self, who: Fighter) -> int:
        return space.move_allowance(who) * who[MOVES] + who[PUFF]

    def diagonals(self, fight: Fight) -> bool:
        return fight[house.DIAGONALS]

    def hazards(self, who: Fighter) -> Callable[[Square], float] | None:
        fight = who.fight
        if not (centres := [at for live in fight.features(GRENADE) for at in live.squares]):
            return None
        blast = rough_mean(read_dice(fight[house.GRENADE_DAMAGE]))
        return lambda square: blast * sum(grenades.reaches(fight, at, square) for at in centres)


def _beside(who: Fighter, at: Square) -> list[Square]:
    walls = terrain.barriers(who.fight).to_sight
    return list(geometry.neighbours(at, walls, who.fight[house.DIAGONALS]))


def _peek_ideas(outlook: Outlook) -> Iterator[Idea]:
    """Suggest a peek into the square farthest from the enemy, of those that add no danger."""
    if not (danger := outlook.danger()):
        return
    square, foes = None, [foe.at for foe in outlook.foes if foe.at]
    if at := outlook.actor.at:
        safe = [option for option in _beside(outlook.actor, at) if outlook.danger(option) <= danger]
        if not safe:
            return
        square = max(
            safe, key=lambda option: min((geometry.steps(option, foe) for foe in foes), default=0)
        )
    yield Idea(Command("peek", {"square": square}), "to be harder to hit", _PEEK_SAVING * danger)


def _grenade_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor, fight = outlook.actor, outlook.actor.fight
    held, slung = (
        [item.name for item in slot if not item.broken and has_trait(fight, item.name, "grenade")]
        for slot in (actor.held, actor.record.slung)
    )
    if not (held or slung) or actor.at is None:
        return
    foes = [foe.at for foe in outlook.foes if foe.at][:8]
    friends = [who.at for who in (actor, *outlook.friends) if who.at and not who.gone]
    between = (Square((a.x + b.x) // 2, (a.y + b.y) // 2) for a, b in combinations(foes, 2))
    aims = [at for at in dict.fromkeys([*foes, *between]) if terrain.in_sight(fight, actor.at, at)]
    clear = [
        at for at in aims if not any(grenades.reaches(fight, at, friend) for friend in friends)
    ]
    caught = {at: sum(grenades.reaches(fight, at, foe) for foe in foes) for at in clear}
    if not caught or not (most := max(caught.values())):
        return
    why = f"the blast catches {plural(most, 'foe')} and no friend"
    if held:
        yield Idea(Command("throw-grenade", {"square": max(caught, key=caught.__getitem__)}), why)
    elif most > 1 and actor.empty_hands:
        blast = rough_mean(read_dice(fight[house.GRENADE_DAMAGE]))
        yield Idea(Command("draw", {"item": slung[0]}), why, most * blast / 3)


def _weapon_ideas(outlook: Outlook) -> Iterator[Idea]:
    """Suggest firing a manned heavy weapon, and rearming if the actor holds no working weapon."""
    actor = outlook.actor
    for gun in space.manned_by(actor):
        for foe in outlook.foes:
            yield Idea(Command("attack", {"target": foe.id, "with": gun.name}), "the heavy weapon")
    if weapon_use.working_weapons(actor):
        return
    if not actor.empty_hands:
        for item in actor.held:
            if item.broken:
                yield Idea(Command("drop-item", {"item": item.name}), "it is broken", 9)
    for thing in on_floor(actor.fight):
        if not thing.broken and weapon_use.is_weapon(actor.fight, thing):
            yield Idea(Command("pick-up", {"item": thing.name}), "it is a weapon")


def _airlock_throw_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    for loser in ties.holders_of(actor, GRAPPLE_WON):
        if actor.at and loser.hp and actor.fight.features(AIRLOCK):
            saves = float(skills.check_by(loser, ATHLETICS, 8).odds().chance)
            throw = Command("throw", {"target": loser.id, "choice": "airlock"}, actor.id)
            yield Idea(throw, "an airlock is beside them", (1 - saves) * loser.hp)


def _spare_action_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor, fight = outlook.actor, outlook.actor.fight
    threat = max(outlook.threat(actor, foe) for foe in outlook.foes)
    shoots = bool(weapon_use.guns(actor))
    coming = any(
        outlook.could_reach_me(foe) and (shoots or not weapon_use.guns(foe)) for foe in outlook.foes
    )
    if coming and (outlook.patience or actor[TACTICS] == "hold"):
        trigger = overwatch.SIGHT if shoots else overwatch.ADJACENT
        watch = Command("overwatch", {"trigger": trigger, "action": "attack"})
        yield Idea(watch, "the enemy is about to come", _OVERWATCH_SHARE * threat)
    walls, diagonals = terrain.barriers(fight).to_feet, fight[house.DIAGONALS]
    ways = (
        geometry.way_length(actor.at, foe.at, walls, diagonals)
        for foe in outlook.foes
        if actor.at and foe.at
    )
    if min(ways, default=0) >= geometry.NO_WAY:
        for lock in fight.features(AIRLOCK):
            if OPEN.of(lock):
                continue
            weapon = next(iter(weapon_use.working_weapons(actor)), None)
            force = Command(
                "enter-by-force", {"airlock": lock.name, "with": weapon and weapon.name}
            )
            yield Idea(force, "it shuts them out", threat + 1)
    if 0 < morale.side_value(fight, actor.side, morale.MORALE) < 2:
        yield Idea(Command("rally"), "their side is about to break", 0.1)


ADVISOR = BattlestationsAdvisor()
