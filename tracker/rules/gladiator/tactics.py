"""Advice on playing Gladiator well, for the automatic tactics."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import partial

from tracker.engine.advice import (
    OWED,
    Advisor,
    Approach,
    Attack,
    DuelSetup,
    Idea,
    Job,
    Occasion,
    Outlook,
    Staging,
    Stakes,
)
from tracker.engine.mechanics import turns
from tracker.engine.state.command import Command
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import merged
from tracker.engine.state.questions import Question
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Value
from tracker.rules.gladiator import budget, house
from tracker.rules.gladiator.ladder import between, set_range
from tracker.rules.gladiator.statuses import (
    EVASIVE,
    HESITATING,
    HURRIED,
    POISED,
    PREDICTABLE,
    RESTRAINED,
    TAUNTED,
)
from tracker.rules.gladiator.terms import CLOSE, DISENGAGED_1, MELEE, RANDOM, RANGES
from tracker.rules.gladiator.values import FLOW, GUARDS, IS_RUNNING, MOMENTUM, NEXT_MOMENTUM

_ONE_POINT = 1 / 11  # the share of a strike's damage that 1 on the roll gains or loses
_LATER_ACTION = 0.7  # the share of the best strike that a round's last point of momentum buys
_STRIKES_A_ROUND = 3
_GUARD_CHANCE = 1 / 3  # the chance that a strike meets a guard
_MOST_TEMPO = 10  # points of initiative


def _worth_of_a_guard(fight: Fight, own_threat: float, rival_threat: float) -> float:
    spared = min(1, fight[house.GUARD_BONUS] * _ONE_POINT) * rival_threat
    return _GUARD_CHANCE * (spared + fight[house.GUARD_REWARD] * _LATER_ACTION * own_threat)


def _worth_of_guards(count: float, stakes: Stakes) -> float:
    """Guards end with the round, so they count only against someone who has yet to strike."""
    bearer, rival = stakes.bearer, stakes.rival
    if rival == bearer.fight.active or not turns.is_yet_to_act(rival):
        return 0
    each = _worth_of_a_guard(bearer.fight, stakes.own_threat, stakes.rival_threat)
    return min(count, _STRIKES_A_ROUND) * each


def _worth_of_flow(flow: float, stakes: Stakes) -> float:
    """Flow aids later strikes up to a limit, and one Heavy Strike."""
    aim = min(flow, stakes.bearer.fight[house.FLOW_AIM]) * _ONE_POINT * stakes.own_threat
    return aim * min(max(0, stakes.actions_left - 1), 12) + 0.2 * flow


def _worth_of_next_momentum(points: float, stakes: Stakes) -> float:
    return points * _LATER_ACTION * stakes.own_threat * min(1, stakes.actions_left / 4)


def _worth_of_being_restrained(_: float, stakes: Stakes) -> float:
    penalty = stakes.bearer.fight[house.RESTRAINED_PENALTY] * _ONE_POINT
    strikes = min(_STRIKES_A_ROUND, stakes.actions_left)
    return -penalty * (stakes.own_threat + stakes.rival_threat) * strikes


def _worth_of_being_taunted(_: float, stakes: Stakes) -> float:
    if (taunts := stakes.bearer.all_of(TAUNTED)) and not any(taunt.pending for taunt in taunts):
        return 0  # Last round's taunt ends with this one.
    penalty = stakes.bearer.fight[house.TAUNTED_PENALTY] * _ONE_POINT
    return (
        -penalty * stakes.rival_threat * min(_STRIKES_A_ROUND, stakes.own_hp / stakes.rival_threat)
    )


def _engaged(actor: Fighter, foes: Iterable[Fighter]) -> list[Fighter]:
    return [foe for foe in foes if between(actor, foe) in (CLOSE, MELEE, DISENGAGED_1)]


def _maneuver(foe: Fighter, way: str) -> Command:
    return Command("maneuver", {"target": foe.id, "choice": way})


def _set_apart(rung: str, actor: Fighter, other: Fighter) -> None:
    set_range(actor, other, rung)


class _Duel(DuelSetup):
    fixed_arguments = {"zone": RANDOM, "second_zone": None, "text": None}
    unweighed = (NEXT_MOMENTUM, HURRIED, HESITATING)
    _AT_RANGE = {rung: partial(_set_apart, rung) for rung in RANGES}

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record without what is secret or does not affect the choice.

        A guard's zone is secret. Momentum is left out, as the real fight says what is affordable.
        """
        guards = record.values.get(GUARDS.name)
        changes: dict[str, Value | None] = {
            GUARDS.name: ("high",) if guards else None,
            MOMENTUM.name: None,
        }
        return altered(record, values=merged(record.values, changes))

    def staging(self, actor: Fighter, other: Fighter | None) -> Staging:
        return self._AT_RANGE[between(actor, other) if other else MELEE]


class GladiatorAdvisor(Advisor):
    duel = _Duel()
    resources = {
        FLOW: _worth_of_flow,
        GUARDS: _worth_of_guards,
        NEXT_MOMENTUM: _worth_of_next_momentum,
        RESTRAINED: _worth_of_being_restrained,
        TAUNTED: _worth_of_being_taunted,
        POISED: lambda bonus, stakes: bonus * _ONE_POINT * stakes.own_threat,
        EVASIVE: lambda bonus, stakes: bonus * _ONE_POINT * stakes.rival_threat,
        PREDICTABLE: lambda count, stakes: 0,  # It ends with the round.
    }

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterable[Idea]:
        match occasion:
            case Occasion.TURN:
                return _turn_ideas(outlook)
            case Occasion.TRIAL:
                return _footwork_ideas(outlook)
            case Occasion.OUT_OF_TURN:
                return _tempo_ideas(outlook)
        return ()

    def steps_for(self, actor: Fighter, job: Job) -> Iterable[Command]:
        match job:
            case Attack(foe):
                return [Command("light-strike", {"target": foe.id, "zone": RANDOM})]
            case Approach(foe):
                steps = RANGES.index(between(actor, foe)) - RANGES.index(MELEE)
                return [_maneuver(foe, "advance")] * steps
        return super().steps_for(actor, job)

    def answer(self, question: Question, outlook: Outlook) -> str | None:
        """Choose a guard as the round begins, if an enemy strikes first and hard enough."""
        actor = outlook.actor
        if not question.key.startswith("guard@") or actor[TACTICS] in ("simple", "manual"):
            return None
        order = actor.fight.order
        for foe in _engaged(actor, outlook.foes):
            own, theirs = outlook.threat(actor, foe), outlook.threat(foe, actor)
            caution = 2 if actor[TACTICS] == "cautious" else 1
            worth = caution * _worth_of_a_guard(actor.fight, own, theirs)
            # Guards that cost less than a point are bought in pairs, or the rest of it is wasted.
            price = 0 if actor[MOMENTUM] % 1 else actor.fight[house.GUARD_COST]
            if (
                order.index(foe) < order.index(actor)
                and not foe[IS_RUNNING]
                and len(actor[GUARDS]) < 2
                and worth > price * own * (_LATER_ACTION + 0.3 * len(actor[GUARDS]))
            ):
                return RANDOM
        return None


def _turn_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor, fight = outlook.actor, outlook.actor.fight
    engaged = _engaged(actor, outlook.foes)
    waiting = [foe for foe in engaged if turns.is_yet_to_act(foe)]
    if waiting and len(actor[GUARDS]) < 2:
        own, theirs = outlook.threat(actor, waiting[0]), outlook.threat(waiting[0], actor)
        worth = _worth_of_a_guard(fight, own, theirs) / min(1, fight[house.GUARD_COST])
        yield Idea(Command("guard", {"zone": RANDOM}), f"{waiting[0]} has yet to strike", worth)
    for foe in engaged:
        if between(actor, foe) == DISENGAGED_1 and foe[IS_RUNNING] and actor[MOMENTUM] < 2:
            yield Idea(_maneuver(foe, "advance"), f"to stop {foe} running", OWED)
    if engaged and actor[MOMENTUM] >= 2 and (repeats := actor.status(PREDICTABLE)):
        regained = fight[house.REPEAT_PENALTY] * (repeats.amount or 1) * (actor[MOMENTUM] - 1) + 2
        worth = regained * _ONE_POINT * outlook.threat(actor, engaged[0])
        yield Idea(Command("reposition", {"choice": "attack"}), "to be less predictable", worth)


def _footwork_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    if any(map(turns.is_yet_to_act, outlook.foes)):
        yield Idea(Command("guard", {"zone": RANDOM}), "an enemy has yet to strike")
    for foe in outlook.foes[:2]:
        if between(actor, foe) == DISENGAGED_1:
            yield Idea(_maneuver(foe, "advance"), "to close in")
        if outlook.patience:
            yield Idea(_maneuver(foe, "withdraw"), f"to make {foe} pay for closing in")


def _tempo_ideas(outlook: Outlook) -> Iterator[Idea]:
    """Suggest shifting the tempo to strike first, if that could finish the active enemy."""
    actor, active = outlook.actor, outlook.actor.fight.active
    if (
        active is None
        or active not in _engaged(actor, outlook.foes)
        or not turns.is_yet_to_act(actor)
    ):
        return
    if active.has(HURRIED) or actor.has(HURRIED) or active.hp is None:
        return
    points = math.floor((active.initiative or 0) - (actor.initiative or 0)) + 1
    strikes = math.floor(actor[MOMENTUM] - points / budget.POINT)
    if not 0 < points <= _MOST_TEMPO:
        return
    if active.hp <= _LATER_ACTION * strikes * outlook.threat(actor, active):
        yield Idea(Command("shift-tempo", {"points": points}), f"to finish {active} first")


ADVISOR = GladiatorAdvisor()
