"""The battle moves of the fan game "Eclipse Phase - Apocalypse", alone or added to any system."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.engine.actions.action import ANY_TIME, ActionCall
from tracker.engine.mechanics.items import has_trait
from tracker.engine.presentation import Presentation
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule, StatusRule, declared_in
from tracker.engine.state.rolls import TWO_D6, Modifier
from tracker.engine.state.rules import with_derived
from tracker.model.state import Status
from tracker.model.text import listing
from tracker.rules.battle_moves import fire, house, moves, places, rolling, statuses
from tracker.rules.battle_moves.alone import BattleMovesBase
from tracker.rules.battle_moves.presentation import AlonePresentation, JoinedPresentation
from tracker.rules.battle_moves.statuses import (
    EDGE,
    EXPOSED,
    HARM_TRACK,
    SUPPRESSED,
    UNLOADED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import ARMOUR, LAST_BLOW, LAST_MOVE, STATS

_STATUSES = declared_in(statuses, StatusRule)


def _fires(call: ActionCall) -> bool:
    if call.action is moves.provide_covering_fire:
        return call.fight[house.COVERING_FIRES]
    return bool(call.action.fires_on and call.action.fires_on(call))


def _held_off_by(who: Fighter) -> list[Fighter]:
    """The one who suppressed them or, when it was the GM, every enemy."""
    if not (status := who.status(SUPPRESSED)):
        return []
    if holder := who.fight.get(status.other):
        return [holder]
    return [one for one in who.fight.everyone if one.side != who.side and not one.out]


class Moves(Ruleset):
    """The part that can join another system."""

    name = "battle-moves"
    title = "Battle Moves"

    presentation: Presentation = JoinedPresentation()
    actions = (*moves.MOVES, moves.spend_hold, *fire.ACTIONS, places.position)
    values = (*STATS, ARMOUR)
    house = declared_in(house, HouseRule)
    answer_names = ("harm_roll", "harm_choice", "npc", "place", "item", "note")
    statuses: Sequence[StatusRule] = [one for one in _STATUSES if one not in HARM_TRACK]

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        statuses = with_derived(statuses, {UNTENABLE: places.untenable(who)})
        return rolling.with_net_glitch(who, statuses)

    def objections(self, call: ActionCall) -> Iterable[str]:
        actor, action = call.actor, call.action
        if closes_on := action.closes_on:
            ahead = [one.name for one in _held_off_by(actor) if closes_on(call, one)]
            if ahead:
                yield f"{actor} is suppressed, and cannot advance on {listing(ahead)}"
        if action.fires_on and (targets := action.fires_on(call)):
            yield from filter(None, map(fire.shelter, targets))
            if actor.has(UNLOADED):
                yield f"{actor} is unloaded, and must reload"

    def before_action(self, call: ActionCall) -> None:
        actor = call.actor
        if call.action is not moves.spend_hold:
            actor[LAST_MOVE] = call.fight.state.passes
            actor[LAST_BLOW] = None
        if call.action.closes_on:  # a movement, even where no square or place records it
            actor.lose(*places.UNTIL_THEY_MOVE)
        if _fires(call) and has_trait(call.fight, fire.weapon_fired(call).name, "reload"):
            actor.gain(UNLOADED)

    def on_blow(self, source: Fighter, target: Fighter) -> Iterable[Modifier]:
        source[LAST_BLOW] = target.id
        source[LAST_MOVE] = source.fight.state.passes
        edges = len(source.all_of(EDGE))
        source.lose(EDGE, quietly=True)
        return [Modifier(edges, "edge")]

    def end_pass(self, fight: Fight, *, ends_round: bool) -> None:
        at_risk = [who for who in fight.order if who.has(EXPOSED) or places.untenable(who)]
        if names := [who.name for who in at_risk if not who.out]:
            fight.say(f"Still exposed or untenable: {listing(names, 'and')}")

    def settle(self, fight: Fight) -> None:
        places.settle(fight)


class BattleMoves(Moves):
    add_on = Moves()

    base = BattleMovesBase()
    presentation = AlonePresentation()
    usual_attack = "open-fire"
    action_cost = ANY_TIME
    check_dice = TWO_D6
    statuses = _STATUSES

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return super().derive(who, rolling.with_harm(who, statuses))


RULESET = BattleMoves()
