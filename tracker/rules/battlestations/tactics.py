"""Advice on playing Battlestations well, for the automatic tactics."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tracker.engine.advice import (
    OWED,
    Advisor,
    DuelSetup,
    Idea,
    Job,
    MoveOption,
    Occasion,
    Outlook,
    Stakes,
)
from tracker.engine.mechanics import geometry, morale, terrain, ties
from tracker.engine.state.command import Command
from tracker.engine.state.common import OPEN
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question
from tracker.model.state import Square
from tracker.rules.battlestations import (
    economy,
    grenade_ideas,
    house,
    jobs,
    movement,
    overwatch,
    skills,
    space,
    upkeep,
    weapon_ideas,
    weapon_use,
)
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import ACTION_TAKEN, PUFFED
from tracker.rules.battlestations.statuses import (
    ASSISTED,
    CPR,
    GRAPPLE_WON,
    HINDERED,
    OVERWATCH,
    PEEKING,
    POPPED,
    PREPARED,
    RECOVERING,
    RUSHED,
    WORKING,
)
from tracker.rules.battlestations.values import ATHLETICS, LUCK, PUFF
from tracker.rules.common import AIRLOCK

_ONE_POINT = 0.17  # the share of an attack's damage that 1 on the roll gains or loses
_LEAST_SAVING = 0.04  # A peek must save this share of the actor's HP to be worth the table's time.
_OVERWATCH_SHARE = 0.45  # Overwatch is worth less than an attack, as the enemy may not come.
_COST_OF_POPPING = 0.5
_WAVERING = 2  # the morale at which words may decide a fight


def _worth_of_a_grapple_won(margin: float, stakes: Stakes) -> float:
    """The winner will crush or disarm, whichever is better."""
    return max(min(stakes.rival_hp, margin), stakes.own_threat if stakes.rival.held else 0)


def _worth_of_being_rushed(penalty: float, stakes: Stakes) -> float:
    return 0 if stakes.bearer[ACTION_TAKEN] else -0.2 * stakes.own_threat


class _Duel(DuelSetup):
    left_out = (
        *("overwatch", "prepare", "assist", "brace", "peek", "block"),
        *("dive-on-grenade", "deactivate-bot", "repair-item"),
        *("sling", "pack", "unpack", "drop-item", "give"),
        *("quicksling", "quickgive", "quickpick", "quicksnatch", "quickswitch"),
    )
    fixed_arguments = {"second": None, "range": None}
    unweighed = (LUCK, OVERWATCH, RECOVERING, ASSISTED, PREPARED, POPPED)


class BattlestationsAdvisor(Advisor):
    duel = _Duel()
    resources = {
        GRAPPLE_WON: _worth_of_a_grapple_won,
        RUSHED: _worth_of_being_rushed,
        OVERWATCH: lambda _, stakes: _OVERWATCH_SHARE * stakes.own_threat,
        ASSISTED: lambda bonus, stakes: _ONE_POINT * bonus * stakes.own_threat,
        PREPARED: lambda bonus, stakes: _ONE_POINT * bonus * stakes.own_threat / 2,
        HINDERED: lambda penalty, stakes: -min(1, _ONE_POINT * penalty) * stakes.own_threat,
        RECOVERING: lambda _, stakes: -stakes.own_threat,
        WORKING: lambda _, stakes: 1.5 * stakes.own_threat,
        CPR: lambda _, stakes: 1.5,
    }

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterator[Idea]:
        actor = outlook.actor
        has_an_action = not actor[ACTION_TAKEN]
        if occasion is Occasion.TURN:
            if actor.has(GRAPPLE_WON):
                yield from _airlock_throw_ideas(outlook)
            if has_an_action and actor.has(RECOVERING):
                yield Idea(Command("recovery"), "it is owed", OWED)
            if has_an_action:
                yield from grenade_ideas.throws(outlook)
                yield from weapon_ideas.in_a_turn(outlook)
                yield from _first_aid_ideas(outlook)
        elif occasion is Occasion.SPARE_TIME:
            if has_an_action:
                yield from _spare_action_ideas(outlook)
                yield from weapon_ideas.in_spare_time(actor)
            if not actor.has(PEEKING) and movement.has_a_square_left(actor):
                yield from _peek_ideas(outlook)
        elif occasion is Occasion.TRIAL and has_an_action:
            yield from grenade_ideas.to_try(outlook)
            yield from weapon_ideas.to_try(outlook)
            yield from _teamwork_ideas(outlook)

    def ways(self, who: Fighter) -> list[MoveOption]:
        if space.immobile(who):
            return []
        ways, free_move = [], economy.moves_left(who) > 0
        can_act = not (who[ACTION_TAKEN] or who.has(RECOVERING))
        if free_move or can_act:
            most = space.move_allowance(who)  # A full move leaves no square to peek with.
            ways.append(
                MoveOption(
                    "move", partial(GRID.paths, who, most), takes_action=not free_move, tiring=most
                )
            )
        if who[PUFF] and not who[PUFFED]:
            ways.append(MoveOption("puff", partial(GRID.paths, who, who[PUFF])))
        if not (can_act and who.at):
            return ways
        if movement.has_a_square_left(who) and not who.has(PEEKING):
            beside = partial(_beside, who, who.at)
            ways.append(MoveOption("peek", beside, only_to_attack=True, only_to_see=True))
        if not (free_move or who.has(POPPED)):
            step = partial(GRID.paths, who, 1)
            ways.append(MoveOption("pop", step, -_COST_OF_POPPING, only_to_attack=True))
        return ways

    def steps_for(self, actor: Fighter, job: Job) -> list[Command]:
        return jobs.steps_for(actor, job)

    def answer(self, question: Question, outlook: Outlook) -> str | None:
        if question.key.startswith("dive@"):
            return grenade_ideas.last_moment_diver(outlook.actor.fight, question)
        return None


def _beside(who: Fighter, at: Square) -> dict[Square, int]:
    """Return the squares that the fighter could peek into, other than any in a blast."""
    fight = who.fight
    harm_at = fight.rules.base.pending_harm(who)
    near = geometry.neighbours(at, terrain.barriers(fight).to_sight, fight[house.DIAGONALS])
    return {square: 1 for square in near if not (harm_at and harm_at(square))}


def _peek_ideas(outlook: Outlook) -> Iterator[Idea]:
    """Suggest a peek toward the enemy, into a square that adds no danger."""
    actor, danger = outlook.actor, outlook.danger()
    if (saving := _ONE_POINT * danger) <= _LEAST_SAVING * (actor.hp or 0):
        return
    square, foes = None, [foe.at for foe in outlook.foes if foe.at]
    if actor.at:
        beside = sorted(
            _beside(actor, actor.at),
            key=lambda near: min((geometry.steps(near, foe) for foe in foes), default=0),
        )
        safe = (near for near in beside if near not in foes and outlook.danger(near) <= danger)
        if (square := next(safe, None)) is None:
            return
    yield Idea(Command("peek", {"square": square}), "to be harder to hit", saving)


def _first_aid_ideas(outlook: Outlook) -> Iterator[Idea]:
    for friend in outlook.friends:
        if friend.out and upkeep.dying(friend) and not friend.has(CPR):
            yield Idea(Command("cpr", {"target": friend.id}), f"{friend} is dying")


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
    if any(
        outlook.could_reach_me(foe) and (shoots or not weapon_use.guns(foe)) for foe in outlook.foes
    ):
        eyes = space.sighting_squares(actor)
        is_seen = any(
            space.in_view(fight, eyes, space.sighting_squares(foe)) for foe in outlook.foes
        )
        trigger = (
            (overwatch.ATTACKS if is_seen else overwatch.SIGHT) if shoots else overwatch.ADJACENT
        )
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


def _teamwork_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor, fight = outlook.actor, outlook.actor.fight
    for side in dict.fromkeys(who.side for who in (actor, *outlook.foes)):
        if 0 < morale.side_value(fight, side, morale.MORALE) <= _WAVERING:
            if side == actor.side:
                yield Idea(Command("rally"), "their side is close to breaking")
            else:
                unnerve = Command("force-morale-check", {"side": side})
                yield Idea(unnerve, "the enemy is close to breaking")
    foe = outlook.foes[0]
    own_threat = outlook.threat(actor, foe)
    for friend in outlook.friends:
        if not friend.down and _ONE_POINT * outlook.threat(friend, foe) > own_threat / 2:
            assist = Command("assist", {"target": friend.id, "skill": "combat"})
            yield Idea(assist, f"{friend} hits much harder")
    if actor.pc and not any(map(outlook.could_reach_me, outlook.foes)):
        yield Idea(Command("prepare", {"action": "attack"}), "there is time to get ready")


ADVISOR = BattlestationsAdvisor()
