"""What the tracker would do with the rest of a turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain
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
from tracker.engine.state.common import ACTED, DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.language.spelling import spell
from tracker.missions.orders import orders_in_words
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Square
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.candidates import is_attack
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.known_fight import known_fight
from tracker.tactics.lookahead import choose_carefully
from tracker.tactics.mission_targets import open_goals_of
from tracker.tactics.plan_wording import as_an_order, in_words
from tracker.tactics.prices import hp_of
from tracker.tactics.searching import look_around


class Suggestion(NamedTuple):
    lines: tuple[str, ...]  # the commands; a roll may make the later ones wrong
    text: str
    why: str
    path: tuple[Square, ...] = ()
    target: str | None = None  # the id of the first enemy that the plan names


class _Rehearsal(AutoPlayer):
    """A player that uses other dice than the fight's. Attacks do nothing, and all else succeeds."""

    def take(self, command: Command, why: str = "", *, is_the_gms: bool = False) -> bool:
        fight, before = self.fight, self.fight.state
        attacks = is_attack(book_of(fight).actions[command.verb])
        fight.answers.add({} if attacks else {"roll": "=20"})
        taken = super().take(command, why, is_the_gms=is_the_gms)
        fight.answers.withdraw("roll")
        if taken and attacks and (actor := fight.active):
            was, now = before.combatants[actor.id], actor.record
            untied = tuple(
                status for status in now.statuses if not status.other or status in was.statuses
            )
            spent = evolve(now, hp=was.hp, statuses=untied)
            fight.change(combatants={**before.combatants, actor.id: spent}, sides=before.sides)
        return taken


def suggest(state: Encounter, rules: Rulebook) -> Suggestion:
    real = Fight(state, rules)
    if real.active is None:
        raise Refused("Nobody has the turn" if real.running else real.why_not_running)
    look_around(real.active)
    fight = Fight(known_fight(real.active).state, rules)
    actor = fight.by_id(real.active.id)
    knowledge = Knowledge(actor)
    rehearsal = _Rehearsal(fight, choose_carefully)
    rehearsal.act()
    played = [step for step in rehearsal.played if step.actor == actor.id and not step.is_the_gms]
    turning = (
        number for number, step in enumerate(played, 1) if _is_a_turning_point(rules, step.command)
    )
    played = played[: next(turning, None)]
    calls = [_without_defaults(bind(Fight(step.before, rules), step.command)) for step in played]
    if not calls:
        return Suggestion(
            (), "Pass the turn", _why_pass(Fight(state, rules).by_id(actor.id), knowledge)
        )

    attacks = (
        index for index, step in enumerate(played) if is_attack(rules.actions[step.command.verb])
    )
    main = next(attacks, None)
    text, reasons = in_words(calls), [step.why for step in played]
    if main is not None:
        order = as_an_order(calls[main])
        upto = 1 + max(index for index, call in enumerate(calls) if as_an_order(call) == order)
        text = ", ".join([in_words(calls[:upto]), *_figures(calls[main])])
        text += f"; then {in_words(calls[upto:])}" if calls[upto:] else ""
        reasons.insert(0, played[main].why or _why_this_target(calls[main]))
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
        _first_enemy_named(calls if main is None else [calls[main], *calls]),
    )


def _first_enemy_named(calls: Iterable[ActionCall]) -> str | None:
    for call in calls:
        people = (value for value in call.args.values() if isinstance(value, Fighter))
        for who in chain.from_iterable(map(each_of, people)):
            if who.is_enemy_of(call.actor):
                return who.id
    return None


def _is_a_turning_point(rules: Rulebook, command: Command) -> bool:
    """Say whether the rest of the turn depends too much on this roll, as after a grapple."""
    action = rules.actions[command.verb]
    return action.intent is Intent.HINDER and action.check is not None


def _without_defaults(call: ActionCall) -> ActionCall:
    """Return the call without arguments that equal their defaults, as a person would type it."""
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


def _why_this_target(call: ActionCall) -> str:
    knowledge, target = Knowledge(call.actor), call.args.get(TARGET.name)
    if not isinstance(target, Fighter) or target not in knowledge.foes:
        return ""
    if call.action.intent is not Intent.HARM:
        return f"it sets {target} back more than a blow would"
    blows = (
        effect for effect in call.expectations() if effect.what == DAMAGE and effect.who == target
    )
    fells = sum(
        chance for effect in blows for amount, chance in effect.outcomes if amount >= hp_of(target)
    )
    if fells >= 0.2:
        return f"{percent(Fraction(min(1, fells)))} to fell {target}"
    if reason := knowledge.priorities.get(target.id):
        return reason
    if len(knowledge.foes) == 1:
        return f"{target} is the only enemy left to fight"
    if target == knowledge.main_foe:
        return f"{target} is the most dangerous for the HP that they have left"
    return f"{target} is the best mark within reach"


def _why_pass(actor: Fighter, knowledge: Knowledge) -> str:
    if actor.down:
        return f"{actor} is down"
    if actor.record.is_marker:
        return f"{actor} is a marker"
    if actor.record.orders and not actor[ACTED]:
        return f"their orders: {orders_in_words(actor)}"
    rules = book_of(actor.fight)
    attack = ActionCall(actor.fight, rules.actions[rules.system.usual_attack], actor)
    with suppress(NotGivenYet):
        for objector in rules.objectors:
            for objection in objector(attack):
                return objection
    if not knowledge.foes and not open_goals_of(actor):
        return f"{actor} knows of no enemy"
    if actor.record.hidden:
        return f"{actor} lies in wait"
    return "nothing that is left is worth doing"
