"""Getting on with an objective: whether to stop and fight, where to go, and what to do there."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from tracker.engine.advice import Job, MoveOption, Travel
from tracker.engine.gm.field import free_squares_near
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.preconditions import bind, judge
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED
from tracker.engine.state.fighter import Fighter
from tracker.missions import places
from tracker.model.speedups import cached_property
from tracker.model.state import Square
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.duel_options import price_of
from tracker.tactics.knowledge import CROWD, FIGHTING, IDLE, Knowledge
from tracker.tactics.mission_targets import open_goals_of
from tracker.tactics.objectives import Objective, can_walk, steps_to, way_lengths
from tracker.tactics.prices import hp_of
from tracker.tactics.threat_map import has_diagonals, hazards_to
from tracker.tactics.ways import move_command, open_ways

_TURNS_FOR_A_JOB = 4  # Most jobs take several tries, and most goals a walk.
_COST_OF_RUNNING_PAST = 2  # A turn spent under fire counts as this many spent fighting back.
_NEARBY = 8  # steps
_GOOD_CHANCE = 0.5  # A job is done from afar only with this chance or better.


class Pursuit:
    def __init__(self, knowledge: Knowledge, turn: TurnSoFar, objective: Objective | None) -> None:
        self.knowledge, self.turn, self.objective = knowledge, turn, objective
        self.actor, self.fight = knowledge.actor, knowledge.fight
        self.advisor = knowledge.duels.advisor

    def next_step(self) -> Decision | None:
        """Return the next command toward the objective, or None if it is time to fight or wait."""
        objective = self.objective
        if objective is None or self._has_arrived(objective):
            return self._keeping_clear()
        if self._stops_to_fight(objective):
            return None
        command = self._travel(objective, free_only=True) or self._work(objective)
        command = command or self._travel(objective, free_only=False)
        if command is None:
            return self._keeping_clear()
        # The GM's own commands cost nothing, but what they stand for takes the turn.
        is_the_gms = bind(self.fight, command).action.cost is None
        return Decision(command, objective.why, ends_the_turn=is_the_gms)

    def _has_arrived(self, objective: Objective) -> bool:
        if objective.job is not None:
            return False
        if objective.place and not (objective.squares and can_walk(self.actor)):
            return self.actor in places.people_in(self.fight, objective.place)
        return steps_to(self.actor, objective.squares) <= objective.within

    # Fighting on the way

    @cached_property
    def _engaged(self) -> list[Fighter]:
        """Return the enemies in sight and, in the middle of a fight, those just out of it."""
        knowledge, actor = self.knowledge, self.actor
        foes = [foe for foe in knowledge.foes if foe.record.will_fight]
        if not can_walk(actor):
            return foes
        friends = (who for who in knowledge.friends if who.record.will_fight and not who.down)
        eyes = [who.at for who in (actor, *friends) if who.at][:CROWD]

        def is_engaged(foe: Fighter) -> bool:
            if (at := foe.at) is None or any(terrain.in_sight(self.fight, eye, at) for eye in eyes):
                return True
            return actor[IDLE] == FIGHTING and knowledge.could_reach_me(foe)

        return list(filter(is_engaged, foes))

    @cached_property
    def _is_quicker_to_fight(self) -> bool:
        """Say whether beating the engaged enemies costs less than going on in spite of them."""
        knowledge, objective = self.knowledge, self.objective
        if objective is None:
            return True
        friends = [who for who in knowledge.friends if who.record.will_fight and not who.down]
        team = [self.actor, *friends[:CROWD]]

        def turns_to_fell(foe: Fighter) -> float:
            return hp_of(foe) / max(0.01, sum(knowledge.threat(who, foe) for who in team))

        walk = steps_to(self.actor, objective.squares) / max(1, knowledge.stride(self.actor))
        jobs = len(open_goals_of(self.actor)) - 1 + (objective.job is not None)
        to_finish = walk + _TURNS_FOR_A_JOB * jobs + sum(map(turns_to_fell, objective.quarry))
        in_the_way = (foe for foe in self._engaged if foe not in objective.quarry)
        return sum(map(turns_to_fell, in_the_way)) <= _COST_OF_RUNNING_PAST * to_finish

    def _stops_to_fight(self, objective: Objective) -> bool:
        if objective.is_urgent or not self.actor.record.will_fight:
            return False
        if objective.quarry:
            return True  # The usual tactics know best how to close with an enemy.
        if self.actor.record.is_ordered_to("protect"):
            return self.actor.at in (self.post() or ()) and bool(self._engaged)
        return bool(self._engaged) and self._is_quicker_to_fight

    def foes_to_fight(self) -> list[Fighter]:
        objective = self.objective
        if objective and objective.quarry:
            others = self._engaged if self._is_quicker_to_fight else []
            return list(dict.fromkeys([*objective.quarry, *others]))
        is_held_up = objective and not (can_walk(self.actor) or self._has_arrived(objective))
        return self.knowledge.foes if is_held_up else self._engaged

    def post(self) -> Collection[Square] | None:
        """Return the squares that the actor keeps to while fighting, or None if any will do."""
        objective, record = self.objective, self.actor.record
        if objective is None or not objective.squares:
            return () if record.is_ordered_to("guard") else None
        if record.orders and (ward := self.fight.get(record.orders.ward)) and ward.at:
            lunge = self.knowledge.stride(self.actor) if self.knowledge.threats_to(ward) else 0
            walls, diagonals = (
                terrain.barriers(self.fight).to_feet,
                has_diagonals(self.fight),
            )
            return geometry.reachable(ward.at, max(objective.within, lunge), walls, diagonals)
        if objective.quarry or self._stops_to_fight(objective):
            return None
        return objective.squares if self.actor.at in objective.squares else ()

    # Going there

    @cached_property
    def _hazard(self) -> Callable[[Square], float]:
        return hazards_to(self.actor)

    @cached_property
    def _moves(self) -> list[tuple[MoveOption, Mapping[Square, float]]]:
        """Return each way of moving and its ends. None is out in space, unless the journey is."""
        ways = (
            way for way in open_ways(self.knowledge, self.turn) if not way.option.only_to_attack
        )
        is_outside = geometry.outside(terrain.hull(self.fight))
        journey = (self.actor.at, *(self.objective.squares if self.objective else ()))
        goes_out = any(at and is_outside(at) for at in journey)
        return [
            (
                way.option,
                {at: far for at, far in way.ends.lengths.items() if goes_out or not is_outside(at)},
            )
            for way in ways
        ]

    def _travel(self, objective: Objective, *, free_only: bool) -> Command | None:
        if not (objective.squares and self.actor.at and can_walk(self.actor)):
            return None if free_only else self._change_of_place(objective)
        lengths = way_lengths(self.fight, objective.squares)

        def steps_left(square: Square) -> int:
            return max(0, lengths[square] - objective.within)

        if steps_left(self.actor.at) and (getting_free := self._first_open(Travel())):
            return getting_free
        return self._best_move(lambda at: (self._hazard(at), steps_left(at)), free_only=free_only)

    def _best_move(
        self, drawback: Callable[[Square], tuple[float, ...]], *, free_only: bool
    ) -> Command | None:
        """Return the shortest move to the square with the least drawback, if it beats staying."""
        moves = [
            (drawback(square), way.takes_action, length, square, index)
            for index, (way, lengths) in enumerate(self._moves)
            if not (free_only and way.takes_action)
            for square, length in lengths.items()
        ]
        if not (moves and self.actor.at):
            return None
        least, _, _, square, index = min(moves)
        return (
            move_command(self._moves[index][0], square) if least < drawback(self.actor.at) else None
        )

    def _change_of_place(self, objective: Objective) -> Command | None:
        """Return the GM's command that puts the actor there, where no move can be measured.

        Nothing says how far it is, so a goal is reached only once no enemy is left to bar the way.
        """
        actor, fight = self.actor, self.fight
        if not objective.place or actor[ACTED] or self.turn.style == "hold":
            return None
        fighting = {who.side for who in fight.everyone if who.record.will_fight and not who.down}
        if len(fighting) > 1 and not actor.record.is_ordered_to("guard", "flee"):
            return None
        where: Square | str = objective.place
        if objective.squares and (actor.at or places.is_just_squares(objective.place)):
            where = next(free_squares_near(fight, min(objective.squares), [actor]), objective.place)
        command = Command("place", {"who": (actor.id,), "where": where})
        return None if command in self.turn.refused else command

    def _keeping_clear(self) -> Decision | None:
        """Return a move out of a blast and, for a bystander, away from anyone who is fighting."""
        actor = self.actor
        if actor.at is None or (actor.record.will_fight and self._engaged):
            return None
        fighting = [] if actor.record.takes_part else _squares_of_the_fighting(actor)
        if not (fighting or self._hazard(actor.at)):
            return None
        room = terrain.room_at(self.fight, actor.at)
        own_place = self.objective.squares if self.objective else frozenset()

        def drawback(square: Square) -> tuple[float, ...]:
            is_beside = (geometry.steps(square, at, diagonals=True) <= 1 for at in fighting)
            strays = actor.at in own_place and square not in own_place
            return (
                self._hazard(square),
                strays,
                terrain.room_at(self.fight, square) != room,
                sum(is_beside),
            )

        command = self._best_move(drawback, free_only=not self._hazard(actor.at))
        return Decision(command, "to keep out of danger", ends_the_turn=True) if command else None

    # Doing the job

    def _work(self, objective: Objective) -> Command | None:
        if objective.job is None:
            return None
        is_there = steps_to(self.actor, objective.squares) <= objective.within
        return self._first_open(objective.job, from_afar=not is_there)

    def _first_open(self, job: Job, *, from_afar: bool = False) -> Command | None:
        for command in self.advisor.steps_for(self.actor, job):
            judgement = judge(self.fight, command)
            if judgement.reasons or (call := judgement.example) is None:
                continue
            if from_afar and (call.action.cost is None or call.chance < _GOOD_CHANCE):
                continue
            if call.chance and self.turn.allows(command, price_of(call)):
                return command
        return None


def _squares_of_the_fighting(bystander: Fighter) -> list[Square]:
    """Return the squares of those near the bystander who have an enemy in sight."""
    fight, at = bystander.fight, bystander.at
    armed = [
        (who, who.at) for who in fight.everyone if who.at and who.record.will_fight and not who.down
    ]
    near = [(who, square) for who, square in armed if at and geometry.steps(at, square) <= _NEARBY]
    return [
        square
        for who, square in near
        if any(
            other.is_enemy_of(who) and terrain.in_sight(fight, square, there)
            for other, there in armed
        )
    ]
