"""Simple tactics: walk up to the nearest enemy, and make the usual attack."""

from __future__ import annotations

from tracker.engine.actions.params.people import TARGET
from tracker.engine.advice import Attack
from tracker.engine.preconditions import judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fighter import Fighter
from tracker.tactics.candidates import TurnSoFar, candidates
from tracker.tactics.knowledge import Knowledge, steps_toward


def usual_attack_on(knowledge: Knowledge, foe: Fighter) -> Command:
    for advisor in knowledge.duels.advisors:
        for command in advisor.steps_for(knowledge.actor, Attack(foe)):
            return command
    return Command(book_of(knowledge.fight).system.usual_attack, {TARGET.name: foe.id})


def simple_choice(knowledge: Knowledge, turn: TurnSoFar) -> Command | None:
    actor, fight = knowledge.actor, knowledge.fight
    system = book_of(fight).system

    def distance(foe: Fighter) -> float:
        if knowledge.is_on_a_map and actor.at and foe.at:
            return knowledge.threat_map.way_left(actor.at, foe.at)
        return len(steps_toward(actor, foe))

    def is_open(command: Command) -> bool:
        return command not in turn.refused and not judge(fight, command).reasons

    foe = min(knowledge.foes, key=distance)
    attack = usual_attack_on(knowledge, foe)
    if turn.is_spent:
        return None
    if is_open(attack):
        return attack
    if knowledge.is_on_a_map and foe.at and system.usual_move and not turn.has_attacked:
        step: Command | None = Command(system.usual_move, {"square": foe.id})
    else:
        step = next(iter(steps_toward(actor, foe)), None)
    if step and is_open(step):
        return step
    # The actor puts right whatever prevents the attack, such as an empty gun or lying prone.
    cures = (
        cure.command
        for cure in candidates(knowledge, turn)
        if cure.option and not cure.option.target
    )
    return None if turn.has_attacked else next(cures, None)
