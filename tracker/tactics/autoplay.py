"""Playing turns within one step, with every choice that arises on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from attrs import evolve

from tracker.engine.advice import Occasion
from tracker.engine.legal_moves import NEXT
from tracker.engine.mechanics import fog, morale
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Argument, Command
from tracker.engine.state.common import ACTED, FLED, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import NOTHING, ROLL_IT, Question, StepContext
from tracker.engine.step import perform_as_given
from tracker.missions.victory import is_decided
from tracker.model.errors import BadAnswer, Refused
from tracker.model.facts import (
    AutoTurn,
    Damage,
    Fact,
    Fall,
    GoalChange,
    Move,
    Outcome,
    StatusChange,
)
from tracker.model.state import Encounter
from tracker.tactics.candidates import Decision, TurnSoFar, advised, candidates, is_attack
from tracker.tactics.knowledge import FIGHTING, IDLE, Knowledge
from tracker.tactics.objectives import note_a_rescue
from tracker.tactics.policy import choose_quickly
from tracker.tactics.searching import look_around

Choose = Callable[[TurnSoFar], Decision | None]
_MOST_COMMANDS = 30  # in one turn
MOST_PASSES = 300
_QUIET_PASSES, _BLOODLESS_PASSES = 8, 60


class Played(NamedTuple):
    """A command that the tracker gave, and the facts that it recorded."""

    before: Encounter
    command: Command
    why: str
    facts: list[Fact]
    is_the_gms: bool  # whether it is the GM's command, and not part of anyone's turn

    @property
    def actor(self) -> str | None:
        return self.command.actor or self.before.active


def is_left_to_a_person(who: Fighter) -> bool:
    return who.pc or who[TACTICS] == "manual" or who.record.is_marker


class AutoPlayer:
    """A player of turns that also answers the questions that arise.

    On the screen, a question for someone whom a person plays is left to that person.
    """

    def __init__(self, fight: Fight, choose: Choose = choose_quickly) -> None:
        self._choose = choose
        self.fight, self._on_screen = fight, fight.context.interactive
        self.played: list[Played] = []
        fight.context = StepContext(
            self._on_screen,
            chooser=self.answer,
            unread=fight.context.unread,
            thrower=fight.context.thrower,
        )

    def _leaves_alone(self, who: Fighter) -> bool:
        return self._on_screen and is_left_to_a_person(who) and (who.pc or who != self.fight.active)

    def answer(self, question: Question) -> Argument | None:
        who = self.fight.get(question.who)
        if question.dice or question.key.startswith("dmg@"):
            if self._on_screen:
                return None
            return ROLL_IT if question.dice else NOTHING
        if who and self._leaves_alone(who):
            return None
        usual = question.options[0].value if question.options else NOTHING
        return self._advice_on(question) or question.advised or usual

    def _advice_on(self, question: Question) -> str | None:
        fight = self.fight
        if not (question.options and fight.everyone):
            return None
        who = fight.get(question.who) or fight.everyone[0]
        knowledge = Knowledge(who)
        answers = (advisor.answer(question, knowledge) for advisor in knowledge.duels.advisors)
        return next(filter(None, answers), None)

    def take(self, command: Command, why: str = "", *, is_the_gms: bool = False) -> bool:
        """Run a command, and say whether it was accepted. A refused command changes nothing."""
        fight, before, recorded = self.fight, self.fight.state, len(self.fight.recorder.facts)
        try:
            fight.all_or_nothing(partial(self._carry_out, command))
        except BadAnswer:
            if self._on_screen:
                raise
            return False
        except Refused:
            return False
        self.played.append(
            Played(before, command, why, fight.recorder.facts[recorded:], is_the_gms)
        )
        return True

    def _carry_out(self, command: Command) -> None:
        self._reveal_an_attacker(command)
        perform_as_given(self.fight, command)
        self.fight.events.end_command()

    def _reveal_an_attacker(self, command: Command) -> None:
        who = self.fight.get(command.actor) or self.fight.active
        if who and who.record.hidden and is_attack(book_of(self.fight).actions[command.verb]):
            fog.reveal(who)

    def act(self) -> None:
        """Play the rest of the active fighter's turn, without passing it."""
        fight = self.fight
        if (actor := fight.active) is None:
            return
        self._give_up_if_broken(actor)
        note_a_rescue(actor)
        look_around(actor)
        turn = TurnSoFar(actor)
        if self.play_on(turn):
            actor[IDLE] = FIGHTING if turn.has_attacked else min(9, max(0, actor[IDLE]) + 1)

    def play_on(self, turn: TurnSoFar) -> bool:
        """Give commands until no more are chosen, and say whether it is still the actor's turn."""
        fight, actor, this_pass = self.fight, turn.actor, self.fight.state.passes
        for _ in range(_MOST_COMMANDS):
            self._take_follow_ups(other_than=actor)
            if fight.active != actor or fight.state.passes != this_pass or actor.down:
                return False
            if self.awaits_a_person():
                break
            if decision := self._choose(turn):
                self.apply(decision, turn)
            elif not self._take_follow_ups():
                break
        return True

    def apply(self, decision: Decision, turn: TurnSoFar) -> bool:
        """Carry out a decision, and say whether its command was accepted."""
        fight, actor = self.fight, turn.actor
        command, was_at, turn.planned = decision.command, actor.at, None
        if not self.take(command, decision.why):
            turn.refused.append(command)
            return False
        if fight.get(actor.id):
            turn.note(command)
            turn.is_over = decision.ends_the_turn
            if command.verb == book_of(fight).system.usual_move and was_at and was_at == actor.at:
                turn.refused.append(command)  # The move got them nowhere.
            elif decision.then and not _may_spoil_the_plan(self.played[-1].facts, actor):
                turn.planned = decision.then
        return True

    def play_turn(
        self, *, passing_a_win: bool = True, before_passing: Callable[[], None] = lambda: None
    ) -> None:
        fight = self.fight
        self._interject()
        up = fight.state.active, fight.state.passes
        if fight.recorder.is_read and fight.active:
            self._act_or_wait(fight.active)
        else:
            self.act()
        self._take_cues()
        if not passing_a_win and is_decided(fight):
            return
        if (
            (fight.state.active, fight.state.passes) == up
            and fight.running
            and not self.awaits_a_person()
        ):
            before_passing()
            self.take(NEXT, is_the_gms=True)
            self._take_cues()

    def _act_or_wait(self, actor: Fighter) -> None:
        """Play the turn, and record that the actor waits if there is nothing else to tell."""
        recorder, was_idle = self.fight.recorder, not (actor.down or actor[ACTED])
        was_idle = was_idle and actor.record.will_fight
        recorded = len(recorder.facts)
        recorder.add(AutoTurn(actor.person))
        self.act()
        if (
            was_idle
            and self.fight.active == actor
            and not any(map(_is_narrated, recorder.facts[recorded:]))
        ):
            self.fight.tell("waits", actor)

    def _interject(self) -> None:
        fight = self.fight
        if not fight.active or not _acts_out_of_turn(book_of(fight)) or fight.active[ACTED]:
            return
        for who in fight.order:
            plays_them = who[TACTICS] not in ("simple", "manual") and not self._leaves_alone(who)
            if plays_them and who != fight.active and who.record.will_fight and not who.down:
                for idea in advised(Knowledge(who), Occasion.OUT_OF_TURN):
                    self.take(evolve(idea.command, actor=who.id), idea.why)

    def _give_up_if_broken(self, actor: Fighter) -> None:
        is_broken = not morale.side_value(self.fight, actor.side, morale.MORALE)
        if is_broken and actor.record.takes_part and not (actor.pc or actor.out):
            self.take(
                Command("status", {"who": (actor.id,), "status": FLED.name}),
                "their morale is broken",
            )

    def _take_cues(self) -> None:
        """Run the commands on offer, except any that the screen should offer to a person."""
        cues, left = self.fight.cues, []
        while cues:
            cue = cues.pop(0)
            actor = self.fight.get(cue.command.actor)
            if actor and self._leaves_alone(actor) and actor != self.fight.active:
                left.append(cue)
            else:
                self.take(cue.command, is_the_gms=actor is None)
        cues += left

    def _take_follow_ups(self, other_than: Fighter | None = None) -> bool:
        """Take the follow-ups earned by anyone whom the tracker plays, and say if any was taken."""
        fight, taken = self.fight, len(self.played)
        for earner in dict.fromkeys(command.actor for command in self._follow_ups()):
            who = fight.by_id(earner)
            if who != other_than and (who == fight.active or not self._leaves_alone(who)):
                self._follow_up(who)
        return len(self.played) > taken

    def _follow_up(self, who: Fighter) -> None:
        verbs = {command.verb for command in self._follow_ups() if command.actor == who.id}
        for candidate in candidates(Knowledge(who), TurnSoFar(who)):
            command = evolve(candidate.command, actor=who.id)
            if command.verb in verbs and self.take(command):
                return

    def _follow_ups(self) -> list[Command]:
        return book_of(self.fight).follow_ups(self.fight)

    def awaits_a_person(self) -> bool:
        """Say whether a player has just earned a follow-up, which passing the turn might lose."""
        if not (self._on_screen and self.played):
            return False
        earners = (self.fight.by_id(command.actor) for command in self._follow_ups())
        changes = (fact for fact in self.played[-1].facts if isinstance(fact, StatusChange))
        gainers = {change.who.id for change in changes if change.gained and change.who}
        return any(
            who.id in gainers and who != self.fight.active and self._leaves_alone(who)
            for who in earners
        )


@cache
def _acts_out_of_turn(rules: Rulebook) -> bool:
    """Say whether these rules let a turn's budget be spent before that turn."""
    return any(
        action.cost and action.cost.any_time and action.cost.is_limited
        for action in rules.rule_actions
    )


def _may_spoil_the_plan(facts: Iterable[Fact], actor: Fighter) -> bool:
    """Say whether anyone was hurt, or anyone else acted, which may have spoilt a plan."""
    return any(
        isinstance(fact, Damage)
        or (isinstance(fact, Outcome) and fact.who and fact.who.id != actor.id)
        for fact in facts
    )


def _is_narrated(fact: Fact) -> bool:
    return (
        isinstance(fact, Move)
        or (isinstance(fact, Outcome) and bool(fact.phrase))
        or (isinstance(fact, StatusChange) and fact.is_news)
    )


class Stalemate:
    """A detector of fights that are getting nowhere."""

    def __init__(self, fight: Fight) -> None:
        self._began = self._last_act = self._last_blood = fight.state.passes

    def is_reached(self, fight: Fight, facts: Iterable[Fact]) -> bool:
        """Say whether the fight has stalled, given the facts recorded since the last call."""
        now = fight.state.passes
        for fact in facts:
            if isinstance(fact, Outcome):
                self._last_act = now
            elif isinstance(fact, Fall | GoalChange) or (isinstance(fact, Damage) and fact.amount):
                self._last_act = self._last_blood = now
        if _a_goal_waits_on_time(fight):
            self._last_act = self._last_blood = now
        too_long = now - self._began > MOST_PASSES
        return (
            too_long
            or now - self._last_act > _QUIET_PASSES
            or now - self._last_blood > _BLOODLESS_PASSES
        )


def _a_goal_waits_on_time(fight: Fight) -> bool:
    """Say whether a mission may yet be decided by the mere passing of turns."""
    state = fight.state
    kinds = {goal.kind for goal in state.goals.values() if goal.state == "open"}
    return bool(kinds) and (
        "survive" in kinds
        or any(clock.left for clock in state.clocks.values())
        or any(trigger.when in ("round", "phase") for trigger in state.triggers.values())
    )
