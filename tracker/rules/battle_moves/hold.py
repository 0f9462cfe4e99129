"""Spending hold, by choice or at the moment that it would spare someone harm."""

from __future__ import annotations

from tracker.engine.actions.action import ANY_TIME, NOT_TRACKED, Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.people import Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.harm import AboutToBeHurt
from tracker.engine.state.common import COVER, HOLD, PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.rules.battle_moves import house, places, suppression
from tracker.rules.battle_moves.values import COVER_AT, HOLD_AT

COVER_PER_HOLD = 2


def take_cover(who: Fighter, amount: int, giver: Fighter | None = None) -> None:
    if places.on_a_map(who):
        middle = places.middle_of(giver, HOLD_AT) if giver else None
        who[COVER_AT] = str(middle if places.in_position(who, middle) else who.at)
    who.adjust(COVER, amount if who.fight[house.COVER_STACKS] else max(0, amount - who[COVER]))


PURCHASE = Choice("choice", ("cover", "suppress"), prompt="on what?")
ON_WHOM = Someone(
    may_be_self=True, offered=True, prompt="on whom? (none: own cover, or the whole assault)"
).optional()


@need("hold")
def has_hold(call: ActionCall) -> Verdict:
    return None if call.actor[HOLD] else f"{call.actor} has no hold"


def _in_the_position(who: Fighter, defender: Fighter) -> Verdict:
    if who == defender:
        return None
    if places.on_a_map(defender) and places.on_a_map(who):
        middle = places.middle_of(defender, HOLD_AT)
        if places.in_position(who, middle):
            return None
        spread = f"within a walk of {who.fight[house.POSITION_SIZE]} from {middle}"
        return f"{who} is not in the same place or position ({spread})"
    if not defender[PLACE] or not who[PLACE]:
        return NOT_TRACKED
    if defender[PLACE] != who[PLACE]:
        return f"{who} is not in the same place or position ({defender[PLACE]})"
    return None


@need("for cover, oneself or someone in the same place")
def same_place(call: ActionCall) -> Verdict:
    actor, target = call.actor, call[ON_WHOM]
    if call[PURCHASE] == "suppress":
        return f"{actor} cannot suppress themselves" if target == actor else None
    return _in_the_position(target or actor, actor)


@action(
    "Spend Hold",
    "1 hold buys 2 cover, or stops one enemy's advance, or the whole assault's, for a round",
    cost=ANY_TIME,
    params=(PURCHASE, ON_WHOM),
    needs=(has_hold, same_place),
    other_words="suppress cover",
    intent=Intent.AID,
    told=Phrases(
        "spend hold on {choice}",
        "gives cover",
        variants={"suppress": "stops an advance"},
    ),
)
def spend_hold(call: ActionCall) -> None:
    actor, target = call.actor, call[ON_WHOM]
    actor.spend(HOLD, min(1, actor[HOLD]), "hold")
    if call[PURCHASE] == "cover":
        take_cover(target or actor, COVER_PER_HOLD, actor)
        return
    call.fight.recorder.tell_as("suppress")
    assault = [who for who in call.fight.order if who.is_enemy_of(actor) and not who.out]
    for who in [target] if target else assault:
        suppression.suppress(who, actor)


@on(AboutToBeHurt)
def offer_unspent_hold(fight: Fight, event: AboutToBeHurt) -> None:
    who = event.who
    if who.out or not (fight.context.attended or fight.answers.has_any("use_hold")):
        return
    for defender in fight.order:
        if defender[HOLD] and defender.side == who.side and not _in_the_position(who, defender):
            _offer_cover(defender, who, event.amount)


def _offer_cover(defender: Fighter, who: Fighter, amount: int) -> None:
    fight = who.fight
    most = amount if fight[house.COVER_STACKS] else min(amount, COVER_PER_HOLD)
    while defender[HOLD] and who[COVER] < most:
        prompt = (
            f"{who} is about to take {amount - who[COVER]}."
            f" Does {defender} spend 1 of {defender[HOLD]} hold on {COVER_PER_HOLD} cover?"
        )
        spending = f"Spend 1 of {defender[HOLD]} hold on {COVER_PER_HOLD} cover?"
        wording = ForPlayer(f"{{other}} is about to be hurt. {spending}", who.id)
        if not offer(fight, "use_hold", prompt, defender, for_player=wording):
            return
        verb, name = spend_hold.verb, spend_hold.name
        with fight.recorder.outcome(
            verb, spend_hold.told, defender, who, name=name, arguments=f"cover, {who}"
        ):
            defender.spend(HOLD, 1, "hold")
            take_cover(who, COVER_PER_HOLD, defender)
