"""Shouting, taunting and shifting the tempo."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.engine.actions.action import ActionTaken, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Odds, Result, Results, Threshold
from tracker.engine.actions.effects import GainStatus, on_success, only_if, plain_action, the_target
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import Typed, Words
from tracker.engine.mechanics import turns
from tracker.engine.mechanics.durations import NEXT_PASS, THIS_PASS
from tracker.engine.state.common import CHECK
from tracker.engine.state.events import TurnBegan, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import Number, shown
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import D20, RollSpec
from tracker.model.modifiers import Modifier, total_of
from tracker.rules.gladiator import guards, house
from tracker.rules.gladiator.budget import Price
from tracker.rules.gladiator.ladder import at_range
from tracker.rules.gladiator.poise import status_modifiers
from tracker.rules.gladiator.statuses import HESITATING, HURRIED, TAUNTED
from tracker.rules.gladiator.strikes import table_code
from tracker.rules.gladiator.terms import CLOSE, DISENGAGED_1, MELEE
from tracker.rules.gladiator.values import BEGUN, INT_BONUS, MOMENTUM

_LONGEST_SHIFT = 1000
_SHOUT_COST = 0.5


class Shift(Typed[int]):
    def label(self, value: int) -> str:
        return f"{value:+}"

    def usual_candidates(self, call: ActionCall) -> Iterable[int]:
        """Return a shift of one point each way, and each shift that just passes another fighter."""
        own = call.actor.initiative or 0
        gaps = [(who.initiative or 0) - own for who in call.fight.order if who != call.actor]
        shifts = {math.floor(gap) + 1 if gap >= 0 else math.ceil(gap) - 1 for gap in gaps}
        return sorted(shift for shift in {1, -1, *shifts} if abs(shift) <= _LONGEST_SHIFT)


SHOUTED = Words("text", candidates=lambda call: ["For glory"])
JEERED = Words("text").optional()
POINTS = Shift(
    "points", Number(-_LONGEST_SHIFT, _LONGEST_SHIFT), prompt="+N to hurry, -N to hesitate"
)


@action(
    "Shout",
    "The words go in the log, for all to see",
    cost=Price(_SHOUT_COST),
    params=(SHOUTED,),
    intent=Intent.HANDLE,
    told=Phrases("shout", "shouts “{text}”"),
    **table_code("SO"),
)
def shout(call: ActionCall) -> None:
    """Do nothing, as the action's `told` phrase already puts the words in the log."""


class TauntSave(NamedTuple):
    """The target's save against a taunt. The check succeeds for the actor if the save fails."""

    who: Fighter
    theirs: Threshold

    def odds(self) -> Odds:
        chance, working = self.theirs.odds()
        return Odds(1 - chance, f"{self.who}'s save: {working}")

    def results(self) -> Results:
        return [
            (Result(not saved, -margin), chance)
            for (saved, margin, _), chance in self.theirs.results()
        ]

    def roll(self, fight: Fight) -> Result:
        saved, margin, _ = self.theirs.roll(fight)
        return Result(not saved, -margin)


@check_rule("They save on d20 vs 12 - their `int_bonus`")
def taunt_save(call: ActionCall) -> TauntSave | None:
    if (target := call.target).helpless:
        return None
    terms = (*target.modifiers(CHECK), Modifier(-call.gms_term.amount, "GM"))
    save = RollSpec("vs", "save", target.id, D20, terms)
    return TauntSave(target, Threshold(save, 12 - target.stat(INT_BONUS)))


def _is_not_yet_taunted(call: ActionCall) -> bool:
    return not any(status.pending for status in call.target.all_of(TAUNTED))


taunt = plain_action(
    "Taunt",
    "Unless they save, next round their momentum goes only on offensive actions",
    cost=Price(1),
    params=(TARGET, JEERED),
    needs=(at_range(DISENGAGED_1, MELEE, CLOSE),),
    check=taunt_save,
    intent=Intent.HINDER,
    effects=[
        on_success(
            only_if(
                _is_not_yet_taunted,
                GainStatus(the_target, TAUNTED, until=NEXT_PASS, pending=True, stacks=True),
            )
        )
    ],
    told=Phrases(
        "taunt {target}", "goads {target}[ with “{text}”]", "fails to goad {target}[ with “{text}”]"
    ),
    **table_code("TA"),
)


def has_begun(who: Fighter) -> bool:
    return who[BEGUN] == who.fight.state.passes


@need("not yet begun this round")
def not_begun(call: ActionCall) -> Verdict:
    if has_begun(call.actor) and not call.fight[house.LATE_TEMPO]:
        return f"{call.actor} has already begun acting this round"
    return None


@need("a shift other than 0", firm=True)
def nonzero_shift(call: ActionCall) -> Verdict:
    return None if call[POINTS] else 'A shift of "0" changes nothing: give +N or -N'


class TempoPrice(Price):
    def out_of_turn(self, call: ActionCall) -> bool:
        return call.fight[house.TEMPO_OUT_OF_TURN]

    def unmet(self, call: ActionCall) -> Iterator[str]:
        """Yield the reasons that the actor cannot pay, for one point until the shift is given."""
        return super().unmet(call if call.answered(POINTS) else call.given(POINTS, 1))


@action(
    "Shift Tempo",
    "Initiative up or down by that much, for this round",
    cost=TempoPrice(
        lambda call: abs(call[POINTS]), "0.1 momentum a point, any time", any_time=True
    ),
    params=(POINTS,),
    needs=(not_begun, nonzero_shift),
    intent=Intent.AID,
    told=Phrases("shift the tempo by {points}", "shifts the tempo"),
    **table_code("SF"),
)
def shift_tempo(call: ActionCall) -> None:
    fight, actor = call.fight, call.actor
    shift = call[POINTS] + total_of(
        [*status_modifiers(actor, HURRIED), *status_modifiers(actor, HESITATING, -1)]
    )
    actor.lose(HURRIED, HESITATING, quietly=bool(shift))
    if shift:
        actor.gain(HURRIED if shift > 0 else HESITATING, abs(shift), THIS_PASS)
    if fight.active and not has_begun(fight.active):
        waiting = [who for who in turns.still_to_act(fight) if not who.out]
        if waiting:
            turns.open_turn(waiting[0])


@on(ActionTaken)
def record_who_has_begun(fight: Fight, event: ActionTaken) -> None:
    if event.action not in (guards.guard, shift_tempo):
        event.who[BEGUN] = fight.state.passes


@on(TurnBegan)
def remind_the_taunted(fight: Fight, event: TurnBegan) -> None:
    if event.who.has(TAUNTED) and not event.who.out:
        fight.warn(f"{event.who} is taunted, and must spend all their momentum on offence")


@on(TurnEnded)
def note_unspent_taunted_momentum(fight: Fight, event: TurnEnded) -> None:
    """Less than the price of a Shout could not have been spent."""
    who = event.who
    if who.has(TAUNTED) and who[MOMENTUM] >= _SHOUT_COST and not who.out:
        fight.warn(f"{who} is taunted, but passes with {shown(who[MOMENTUM])} momentum left")


ACTIONS = (shout, taunt, shift_tempo)


REACTIONS = (record_who_has_begun, remind_the_taunted, note_unspent_taunted_momentum)
