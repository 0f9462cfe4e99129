"""Advice on playing the Battle Moves well, for the automatic tactics."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tracker.engine.advice import (
    OWED,
    Advisor,
    Attack,
    DuelSetup,
    Idea,
    Job,
    Occasion,
    Outlook,
    Staging,
)
from tracker.engine.preconditions import bind
from tracker.engine.state.command import Command
from tracker.engine.state.common import COVER, HOLD, PLACE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import merged
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Status
from tracker.rules.battle_moves import gm_moves, guns, house, incoming, moves, places
from tracker.rules.battle_moves.alone import played_alone
from tracker.rules.battle_moves.hold import COVER_PER_HOLD
from tracker.rules.battle_moves.statuses import (
    COVERED,
    EXPOSED,
    HOLDING_ON,
    OFF_BALANCE,
    OPENING,
    OPPORTUNITY,
    PINNED,
    SAFE,
    STRAINED,
    SUPPRESSED,
    UNLOADED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import FIRED_ON, SECURE

_MAINTAIN_SAVING = 0.3  # the share of incoming damage that Maintain saves
_WORTH_OF_COVER, _WORTH_OF_HOLD = 0.7, 0.6  # Some of each will go unused.
_DEFEND = Command("defend-a-secure-position")


def _let_everyone_make_moves(actor: Fighter, other: Fighter) -> None:
    """The enemy's fire is then weighed as if they rolled for it."""
    fight = actor.fight
    fight.change(house=merged(fight.state.house, {house.SPOTLIGHT.name: None}))


class _Duel(DuelSetup):
    left_out = ("maintain-an-untenable-position", "defend-a-secure-position")
    unweighed = (
        HOLD,
        COVER,
        PINNED,
        STRAINED,
        OFF_BALANCE,
        HOLDING_ON,
        UNTENABLE,
        SUPPRESSED,
        OPENING,
        OPPORTUNITY,
    )

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record with `covered` and `safe` made one status, whoever gave them."""
        names = (COVERED.name, SAFE.name)
        if not any(status.name in names for status in record.statuses):
            return record
        others = (status for status in record.statuses if status.name not in names)
        return altered(record, statuses=(*others, Status(COVERED.name)))

    def staging(self, actor: Fighter, other: Fighter | None) -> Staging:
        return _let_everyone_make_moves


class BattleMovesAdvisor(Advisor):
    duel = _Duel()
    resources = {
        # Shelter is worth only part of a turn, as the enemy can usually shoot someone else.
        COVERED: lambda _, stakes: 0.5 * stakes.own_threat,
        SAFE: lambda _, stakes: 0 if stakes.bearer.has(COVERED) else 0.3 * stakes.own_threat,
        PINNED: lambda _, stakes: -0.4 * stakes.own_threat,
        EXPOSED: lambda _, stakes: -stakes.rival_threat,  # It draws fire as the round ends.
        UNLOADED: lambda _, stakes: -0.6 * stakes.own_threat,
        HOLDING_ON: lambda _, stakes: _MAINTAIN_SAVING * stakes.rival_threat,
        COVER: lambda cover, stakes: _WORTH_OF_COVER * min(cover, 2 * stakes.rival_threat),
        HOLD: lambda hold, stakes: _WORTH_OF_HOLD * hold * min(COVER_PER_HOLD, stakes.rival_threat),
    }

    def steps_for(self, actor: Fighter, job: Job) -> Iterable[Command]:
        if isinstance(job, Attack) and (fire := _enemy_fire(actor, job.foe)):
            return [fire]
        return super().steps_for(actor, job)

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterator[Idea]:
        if occasion is not Occasion.TURN:
            return
        actor, fight = outlook.actor, outlook.actor.fight
        if played_alone(fight) and not actor.pc and any(foe.pc for foe in outlook.foes):
            yield from _enemy_fire_ideas(outlook)
            return
        danger = outlook.danger()
        if actor[HOLD] and danger:
            yield from _spend_hold_ideas(outlook, danger)
        if (
            places.untenable(actor)
            and not actor.has(HOLDING_ON)
            and not incoming.why_sheltered(actor)
        ):
            yield Idea(
                Command(moves.maintain.verb),
                "their position is untenable",
                _MAINTAIN_SAVING * danger,
            )
        if not actor[HOLD] and not actor[COVER] and places.footing(fight, actor[PLACE]) == SECURE:
            hold = sum(effect.amount for effect in bind(fight, _DEFEND).expectations())
            yield Idea(
                _DEFEND, "hold buys cover", hold * min(COVER_PER_HOLD, danger) * _WORTH_OF_HOLD
            )
        for friend in outlook.friends:
            if actor.has(OPPORTUNITY) and not friend.down:
                yield Idea(Command("follow-through", {"target": friend.id}), "it cannot fail", 1.5)


def _enemy_fire(actor: Fighter, foe: Fighter) -> Command | None:
    """Return the command by which an NPC shoots a player character, or None if it does not apply.

    It applies only when the moves are played alone, where the enemy does not roll to hit.
    """
    if not (played_alone(actor.fight) and foe.pc and not actor.pc):
        return None
    weight = "incidental" if gm_moves.is_well_placed(foe) else "concentrated"
    arguments = {"who": (foe.id,), "fire": weight, "harm": guns.harm_of(actor)}
    return Command("under-fire", arguments, actor.id)


def _enemy_fire_ideas(outlook: Outlook) -> Iterator[Idea]:
    for foe in outlook.foes:
        if command := _enemy_fire(outlook.actor, foe):
            at_risk = foe in places.at_risk(foe.fight)
            why = f"{foe} is in the open" if at_risk else f"{foe} is the easiest mark"
            is_fresh = foe[FIRED_ON] != foe.fight.state.passes  # The fire is spread over them all.
            ease = 10 * at_risk - foe[COVER] - min(20, foe.hp or 20)
            yield Idea(command, why, OWED + 50 * is_fresh + 30 + ease)


def _spend_hold_ideas(outlook: Outlook, danger: float) -> Iterator[Idea]:
    actor = outlook.actor
    for who in (actor, *outlook.friends):
        if not who.down and who[COVER] < COVER_PER_HOLD:
            command = Command(
                "spend-hold", {"choice": "cover", "target": None if who == actor else who.id}
            )
            yield Idea(
                command, f"{who} has no cover", COVER_PER_HOLD + danger / max(1, who.hp or 1)
            )
    charging = [
        foe
        for foe in outlook.foes
        if foe.at and not guns.weapons_held(foe) and not foe.has(SUPPRESSED)
    ]
    if any(map(outlook.could_reach_me, charging)) and not played_alone(actor.fight):
        yield Idea(
            Command("spend-hold", {"choice": "suppress"}),
            "the enemy is about to charge",
            COVER_PER_HOLD + danger,
        )


ADVISOR = BattleMovesAdvisor()
