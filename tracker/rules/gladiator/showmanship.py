"""Shouting, taunting and shifting the tempo."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine import turns
from tracker.engine.action import Act, Verdict, action, check_rule, need
from tracker.engine.checks import Odds, Result, Threshold
from tracker.engine.durations import NEXT_PASS, THIS_PASS
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.params import Typed, Words
from tracker.engine.rolls import D20, Modifier, Sum
from tracker.engine.settings import Number
from tracker.rules.gladiator.budget import Price
from tracker.rules.gladiator.ladder import CLOSE, DISENGAGED_1, MELEE, at_range
from tracker.rules.gladiator.strikes import TARGET, coded


def _speak(act: Act) -> None:
    if words := act["text"]:
        act.fight.log("speech", f"{act.actor}: “{words}”", actor=act.actor, label=words)


@action(
    "Shout",
    "The words go in the log, for all to see",
    cost=Price(0.5),
    params=(Words("text"),),
    **coded("SO"),
)
def shout(act: Act) -> None:
    _speak(act)


class Save(NamedTuple):
    """The target's roll, which the actor wants to fail."""

    theirs: Threshold

    def odds(self) -> Odds:
        chance, working = self.theirs.odds()
        return Odds(1 - chance, f"{self.theirs.sum.label}: {working}")

    def roll(self, fight: Fight) -> Result:
        saved, margin = self.theirs.roll(fight)
        return Result(not saved, -margin)


@check_rule("They save on d20 vs 12 - their `int_bonus`")
def taunt_save(act: Act) -> Save:
    target = act.target
    terms = (*target.modifiers("check"), Modifier(-act.gm_modifier, "GM"))
    save = Sum("vs", f"{target}'s save", target, D20, terms)
    return Save(Threshold(save, 12 - target.stat("int_bonus")))


@action(
    "Taunt",
    "Unless they save, next round their momentum goes only on offensive actions",
    cost=Price(1),
    params=(TARGET, Words("text", optional=True, offered=True, prompt="with what words?")),
    needs=(at_range(DISENGAGED_1, MELEE, CLOSE),),
    check=taunt_save,
    **coded("TA"),
)
def taunt(act: Act) -> None:
    _speak(act)
    already = any(one.pending for one in act.target.all_of("taunted"))
    if act.roll().passed and not already:
        act.target.gain("taunted", until=NEXT_PASS, pending=True, stacks=True)


def has_begun(who: Fighter) -> bool:
    return bool(who.mark("begun") == who.fight.state.passes)


@need("not yet begun this round")
def not_begun(act: Act) -> Verdict:
    if has_begun(act.actor) and not act.fight.house("late_tempo"):
        return f"{act.actor} has already begun acting this round"
    return None


@need("a shift other than 0", firm=True)
def some_shift(act: Act) -> Verdict:
    return None if act["points"] else 'A shift of "0" changes nothing: give +N or -N'


class ByThePoint(Price):
    def out_of_turn(self, act: Act) -> bool:
        return bool(act.fight.house("tempo_out_of_turn"))

    def unmet(self, act: Act) -> Iterator[str]:
        """Until the GM says how many, there must be enough for one."""
        return super().unmet(act if "points" in act.args else act.given("points", 1, "1"))


@action(
    "Shift Tempo",
    "Initiative up or down by that much, for this round",
    cost=ByThePoint(
        lambda act: abs(act["points"]), "0.1 momentum a point, any time", any_time=True
    ),
    params=(Typed("points", Number(-1000, 1000), prompt="+N to hurry, -N to hesitate"),),
    needs=(not_begun, some_shift),
    **coded("SF"),
)
def shift_tempo(act: Act) -> None:
    fight, actor = act.fight, act.actor
    tempo = ("hurried", "hesitating")
    shift = act["points"] + sum(one.amount for one in actor.modifiers("init") if one.why in tempo)
    actor.lose(*tempo, quietly=bool(shift))
    if shift:
        actor.gain("hurried" if shift > 0 else "hesitating", abs(shift), THIS_PASS)
    if fight.active and not has_begun(fight.active):
        waiting = [who for who in turns.still_to_act(fight) if not who.out]
        if waiting:
            turns.hand_to(waiting[0])


ACTIONS = (shout, taunt, shift_tempo)
