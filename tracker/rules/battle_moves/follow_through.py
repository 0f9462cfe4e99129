"""Follow Through, and the record of who has made a move that it can follow."""

from __future__ import annotations

from tracker.engine.actions.action import (
    ActionTaken,
    Verdict,
    action,
    check_rule,
    need,
)
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import ally
from tracker.engine.actions.params.people import Friend
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.choices import GM, ask_text, choose
from tracker.engine.mechanics.harm import BlowDeepened, Hurt, Struck
from tracker.engine.state.common import PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.modifiers import Modifier
from tracker.rules.battle_moves import house, incoming, places
from tracker.rules.battle_moves.fire import TURN_ACTION
from tracker.rules.battle_moves.hold import spend_hold
from tracker.rules.battle_moves.rolling import Band, MoveRoll, move_roll
from tracker.rules.battle_moves.statuses import (
    EDGE,
    OPENING,
    OPPORTUNITY,
    STRAINED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import (
    BLOW_GROWTH,
    INTUITION,
    LAST_BLOW,
    LAST_MOVE,
    SECURE,
    UNTENABLE_PLACE,
)

_MOST_POINTS_FORESEEN = 6  # Any more that join one blow count in full.


def _moved_lately(who: Fighter) -> bool:
    fight, last = who.fight, who[LAST_MOVE]
    return last is not None and fight.state.passes - last < fight[house.FOLLOW_ROUNDS]


@need("they made a move this round")
def has_moved(call: ActionCall) -> Verdict:
    return None if _moved_lately(call.target) else f"{call.target} has not made a move this round"


@check_rule("2d6 + Intuition")
def follow_through_roll(call: ActionCall) -> MoveRoll:
    certain = call.actor.has(OPPORTUNITY) and call.fight[house.SURE_OPPORTUNITY]
    return move_roll(call, INTUITION)._replace(certain=certain)


@action(
    "Follow Through",
    "10+: pick one of four gains for them. 7-9: they have an opening. Miss: an NPC gains one",
    cost=TURN_ACTION,
    params=(Friend(),),
    needs=(ally, has_moved),
    check=follow_through_roll,
    aliases=("follow-through-on-someone-elses-move",),
    intent=Intent.AID,
    told=Phrases.attempt(
        "follow through for {target}",
        "follows through for {target}",
        OPENING,
        partial="makes an opening for {target}",
    ),
)
def follow_through(call: ActionCall) -> None:
    fight, actor, band = call.fight, call.actor, call.roll().margin
    actor.lose(OPPORTUNITY, OPENING)
    if band == Band.FULL:
        _grant_advantage(call.target, actor)
    elif band == Band.PARTIAL:
        call.target.gain(OPENING, note=ask_text(fight, "note", "What is the opening?"))
    elif npcs := {
        who.name: who.side
        for who in fight.order
        if who.record.takes_part and not (who.pc or who.out)
    }:
        enemy = next((name for name, side in npcs.items() if side != actor.side), None)
        picked = choose(fight, "npc", "The GM picks a non-player", npcs, advised=enemy)
        _grant_advantage(fight.named(picked), GM)
    else:
        fight.say("The GM gives the advantage to someone who is not on the roster")


def _grant_advantage(who: Fighter, picker: Fighter | str) -> None:
    fight = who.fight
    gains = {
        "damage": "+1 on the blow just dealt, else the next",
        "dominate": "someone's place turns untenable",
        "secure": "their untenable place or course is secure",
        "opportunity": "their next Follow Through is a full hit",
    }
    if not (places.untenable(who) or fight.answers.typed("choice")):
        del gains["secure"]
    match choose(
        fight,
        "choice",
        f"{picker} picks for {who}",
        gains,
        who,
        by=picker,
        advised="secure" if places.untenable(who) else "damage",
        for_player=ForPlayer("Pick what {other} gains", who.id),
    ):
        case "damage":
            _add_to_blow(who)
        case "dominate":
            _dominate(who)
        case "secure":
            _make_secure(who)
        case _:
            who.gain(OPPORTUNITY)


def _make_secure(who: Fighter) -> None:
    fight, place = who.fight, who[PLACE]
    if not places.untenable(who):
        fight.say(f"Nothing of {who}'s is untenable, so nothing changes")
    else:
        who.lose(UNTENABLE, STRAINED)
    if place and places.footing(fight, place) == UNTENABLE_PLACE:
        places.set_footing(fight, place, SECURE)


def _add_to_blow(who: Fighter) -> None:
    if _moved_lately(who) and (victim := who.fight.get(who[LAST_BLOW])) and not victim.gone:
        _deepen_blow(who, victim)
    else:
        who.gain(EDGE, 1, stacks=True)


def _deepen_blow(who: Fighter, victim: Fighter) -> None:
    """Deal the difference that one more point would have made, after armour and resistance."""
    growth = [int(amount) for amount in who[BLOW_GROWTH].split() if amount.isdecimal()]
    dealt, with_one_more = growth[:2] if growth[1:] else (1, 2)
    tags = frozenset({harm.SAME_BLOW} if dealt else ())
    if with_one_more == dealt:
        who.fight.tell("is hurt no worse, as their defences stop the extra point", victim)
    elif added := harm.hurt(victim, with_one_more - dealt, who, tags=tags, armour=False):
        who.fight.events.emit(BlowDeepened(who, victim, added))
    who[BLOW_GROWTH] = " ".join(map(str, growth[1:]))


def _dominate(who: Fighter) -> None:
    fight = who.fight
    enemies = [other for other in fight.order if other.is_enemy_of(who) and not other.out]
    holders = {enemy[PLACE] or enemy.name: enemy for enemy in enemies}
    if not holders or not fight[house.DOMINATE_UNSEATS]:
        fight.say(f"{who} dominates a position: the GM says how")
        return
    name = incoming.choose_name(who, "place", f"Which does {who} dominate?", list(holders))
    places.make_untenable(holders[name])


@on(ActionTaken)
def record_action_as_move(fight: Fight, event: ActionTaken) -> None:
    if event.action is not spend_hold:
        event.who[LAST_MOVE] = fight.state.passes
        del event.who[LAST_BLOW], event.who[BLOW_GROWTH]


@on(Struck)
def record_blow_and_use_up_edge(fight: Fight, event: Struck) -> None:
    event.who[LAST_BLOW] = event.target.id
    event.who[LAST_MOVE] = fight.state.passes
    event.who.lose(EDGE, quietly=True)


def opening_bonus(who: Fighter) -> Modifier:
    return Modifier(who.fight[house.OPENING_BONUS] if who.has(OPENING) else 0, OPENING.name)


@on(ActionTaken)
def seize_the_opening(fight: Fight, event: ActionTaken) -> None:
    """If an opening has no bonus, the GM is reminded of it, and says what comes of it."""
    who, opening = event.who, event.who.status(OPENING)
    if not (opening and event.has_check):
        return
    if fight[house.OPENING_BONUS]:
        fight.tell("seizes the opening", who, f": {opening.note}" if opening.note else "")
        who.lose(OPENING, quietly=True)
    elif event.action is not follow_through:
        fight.warn(f"{who} still has an {who.describe(opening)}; clear it if this seizes it")


@on(Hurt)
def remember_how_the_blow_would_grow(fight: Fight, event: Hurt) -> None:
    if event.source and event.source[LAST_BLOW] == event.who.id:
        growth = map(event.amount_with, range(_MOST_POINTS_FORESEEN + 1))
        event.source[BLOW_GROWTH] = " ".join(map(str, growth))


REACTIONS = (
    seize_the_opening,
    remember_how_the_blow_would_grow,
    record_action_as_move,
    record_blow_and_use_up_edge,
)
