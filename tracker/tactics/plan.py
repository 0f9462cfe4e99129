"""What the tracker would do with the rest of a turn."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.checks import percent
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.preconditions import Judgement, bind
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Square
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.candidates import is_attack
from tracker.tactics.evaluation import hp_of
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.plan_wording import as_an_order, in_words


class Suggestion(NamedTuple):
    lines: tuple[str, ...]  # those after the first roll hold unless it changes things
    text: str
    why: str
    path: tuple[Square, ...] = ()


class _Rehearsal(AutoPlayer):
    """Plays with dice that are not the fight's. Attacks come to nothing, and all else succeeds."""

    def take(self, command: Command, why: str = "", *, is_the_gms: bool = False) -> bool:
        fight, before = self.fight, self.fight.state
        attacks = is_attack(book_of(fight).actions[command.verb])
        fight.answers.add({} if attacks else {"roll": "=20"})
        taken = super().take(command, why, is_the_gms=is_the_gms)
        fight.answers.withdraw("roll")
        if taken and attacks and (actor := fight.active):
            was, now = before.combatants[actor.id], actor.record
            untied = tuple(one for one in now.statuses if not one.other or one in was.statuses)
            spent = evolve(now, hp=was.hp, statuses=untied)
            fight.change(combatants={**before.combatants, actor.id: spent}, sides=before.sides)
        return taken


def suggest(state: Encounter, rules: Rulebook) -> Suggestion:
    fight = Fight(evolve(state, seed=0, commands=0, triggers={}), rules)
    if (actor := fight.active) is None:
        raise Refused("Nobody has the turn" if fight.running else fight.why_not_running)
    known = Knowledge(actor)
    rehearsal = _Rehearsal(fight)
    rehearsal.act()
    played = [one for one in rehearsal.played if one.actor == actor.id and not one.is_the_gms]
    turning = (at for at, one in enumerate(played, 1) if _is_a_turning_point(rules, one.command))
    played = played[: next(turning, None)]
    calls = [_without_defaults(bind(Fight(one.before, rules), one.command)) for one in played]
    if not calls:
        return Suggestion(
            (), "Pass the turn", _why_pass(Fight(state, rules).by_id(actor.id), known)
        )

    main = next(
        (at for at, one in enumerate(played) if is_attack(rules.actions[one.command.verb])), None
    )
    text = in_words(calls)
    if main is not None:
        upto = 1 + max(
            at for at, one in enumerate(calls) if as_an_order(one) == as_an_order(calls[main])
        )
        text = ", ".join([in_words(calls[:upto]), *_figures(calls[main])])
        text += f"; then {in_words(calls[upto:])}" if calls[upto:] else ""
    reasons = (
        [one.why for one in played]
        if main is None
        else [played[main].why or _why_them(calls[main]), *(one.why for one in played)]
    )
    announcements = (
        announcement
        for call in calls
        for announcement in call.announcements
        if isinstance(announcement, Movement)
    )
    return Suggestion(
        tuple(spell(call.fight, call.as_command()) for call in calls),
        text[0].upper() + text[1:],
        "; ".join(dict.fromkeys(filter(None, reasons))) or "it is the best that they can do",
        tuple(square for announcement in announcements for square in announcement.path),
    )


def _is_a_turning_point(rules: Rulebook, command: Command) -> bool:
    """What comes after a grapple or the like hangs too much on its roll to be foretold."""
    action = rules.actions[command.verb]
    return action.intent is Intent.HINDER and action.check is not None


def _without_defaults(call: ActionCall) -> ActionCall:
    """So that the line is as short as a person would type it."""
    for param in call.action.params:
        if param.keyed and call.stated(param) is not None:
            plain = call.given(param, None)
            if not param.required(plain) and plain[param] == call[param]:
                call = plain
    return call


def _figures(call: ActionCall) -> Iterator[str]:
    judgement = Judgement(example=call)
    if call.action.cost and (odds := judgement.odds()):
        yield percent(odds.chance)
    if damage := judgement.damage():
        yield f"about {max(1, round(damage))} damage"


def _why_them(call: ActionCall) -> str:
    known, target = Knowledge(call.actor), call.args.get(TARGET.name)
    if not isinstance(target, Fighter) or target not in known.foes:
        return ""
    if call.action.intent is not Intent.HARM:
        return f"it sets {target} back more than a blow would"
    blows = (one for one in call.expectations() if one.what == DAMAGE and one.who == target)
    fells = sum(
        chance for one in blows for amount, chance in one.outcomes if amount >= hp_of(target)
    )
    if fells >= 0.2:
        return f"{percent(Fraction(min(1, fells)))} to fell {target}"
    if len(known.foes) == 1:
        return f"{target} is the only enemy left to fight"
    if target == known.main_foe:
        return f"{target} is the most dangerous for the HP that they have left"
    return f"{target} is the best mark within reach"


def _why_pass(actor: Fighter, known: Knowledge) -> str:
    if actor.down:
        return f"{actor} is down"
    rules = book_of(actor.fight)
    attack = ActionCall(actor.fight, rules.actions[rules.system.usual_attack], actor)
    with suppress(NotGivenYet):
        if objection := next(
            (one for objector in rules.objectors for one in objector(attack)), None
        ):
            return objection
    if not known.foes:
        return f"{actor} knows of no enemy"
    if actor.record.hidden:
        return f"{actor} lies in wait"
    return "nothing that is left is worth doing"
