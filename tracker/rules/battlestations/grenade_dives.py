"""Diving on a live grenade, in turn or as it goes off."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.action import NOT_TRACKED, Cost, Verdict, need
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import GainStatus, as_if, plain_action, the_actor
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.moving import movement_to
from tracker.engine.actions.params.values import Position
from tracker.engine.mechanics.choices import choose
from tracker.engine.preconditions import bind
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.events import (
    FeatureRemoved,
    Joined,
    Moved,
    PersonEvent,
    StatusGained,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.state import Feature
from tracker.rules.battlestations import space
from tracker.rules.battlestations.blasts import (
    divers_on,
    in_blast,
)
from tracker.rules.battlestations.economy import ACTION, TurnCost
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import ACTION_TAKEN, GRENADE
from tracker.rules.battlestations.movement import travel
from tracker.rules.battlestations.statuses import ON_GRENADE

WHICH_SQUARE = Position(
    candidates=lambda call: [at for live in call.fight.features(GRENADE) for at in live.squares]
).optional()


def _grenade_to_dive_on(call: ActionCall) -> Feature | None:
    """Return the nearest live grenade that nobody lies on, on the given square if there is one."""
    uncovered = [live for live in call.fight.features(GRENADE) if not divers_on(call.fight, live)]
    if square := call[WHICH_SQUARE]:
        uncovered = [live for live in uncovered if square in live.squares]
    steps = space.move_allowance(call.actor)
    paths = GRID.paths(call.actor, steps) if uncovered else {}

    def steps_to(live: Feature) -> int:
        # A grenade with no square may be in reach, so it ranks before any that is too far.
        return min((paths.get(at, steps + 2) for at in live.squares), default=steps + 1)

    return min(uncovered, key=steps_to, default=None)


@need("a live grenade", firm=True)
def live_grenade(call: ActionCall) -> Verdict:
    return None if _grenade_to_dive_on(call) else "There is no live grenade to dive on"


@need("the grenade within the move")
def grenade_in_reach(call: ActionCall) -> Verdict:
    live, actor = _grenade_to_dive_on(call), call.actor
    if live is None:
        return None
    if not live.squares or actor.at is None:
        return NOT_TRACKED
    square, steps = min(live.squares), space.move_allowance(actor)
    if square not in GRID.paths(actor, steps):
        return f"No live grenade is within reach of {actor}'s move of {steps}"
    return None


def _dive_movement(call: ActionCall) -> list[Movement]:
    live = _grenade_to_dive_on(call)
    square = min(live.squares, default=None) if live else None
    return [movement_to(GRID, call.actor, square, space.move_allowance(call.actor))]


def _dive(call: ActionCall) -> None:
    live = _grenade_to_dive_on(call)
    assert live is not None
    travel(call)
    if call.actor.out or (live.squares and call.actor.at not in live.squares):
        call.fight.recorder.tell_as("stopped")
    else:
        call.actor.gain(ON_GRENADE, other=live.id)


class DiveCost(TurnCost):
    """Whoever is in a blast may dive at any time, as their turn may not come before it."""

    def _is_in_a_blast(self, call: ActionCall) -> bool:
        live = _grenade_to_dive_on(call)
        return live is not None and _threatens(live, call.actor)

    def out_of_turn(self, call: ActionCall) -> bool:
        return self._is_in_a_blast(call) or super().out_of_turn(call)

    def hands_over_turn(self, call: ActionCall) -> bool:
        return super().hands_over_turn(call) and not call.actor[ACTION_TAKEN]

    def unmet(self, call: ActionCall) -> Iterator[str]:
        is_a_last_chance = call.actor != call.fight.active and self._is_in_a_blast(call)
        return Cost.unmet(self, call) if is_a_last_chance else super().unmet(call)


def _threatens(live: Feature, who: Fighter) -> bool:
    """Say whether the fighter is in the grenade's blast, or may be for want of positions."""
    return not (live.squares and who.at) or in_blast(who, min(live.squares))


dive_on_grenade = plain_action(
    "Dive on Grenade",
    "Move onto it; its blast is then 6d6 to the actor and nothing to anyone else",
    cost=DiveCost("action, or nothing out of turn in its blast", ACTION.slot),
    params=(WHICH_SQUARE,),
    needs=(live_grenade, grenade_in_reach),
    announces=_dive_movement,
    intent=Intent.AID,
    effects=[as_if(_dive, GainStatus(the_actor, ON_GRENADE))],
    told=Phrases(
        "dive on the grenade",
        "dives on the grenade",
        variants={"stopped": "is stopped short of the grenade"},
        implies=(ON_GRENADE,),
    ),
)


def _end_stale_dive(who: Fighter) -> None:
    """End the fighter's dive if the grenade is gone, or if they have left its square."""
    for status in who.all_of(ON_GRENADE):
        live = who.fight.state.features.get(status.other or "")
        if live is None or (live.squares and who.at not in live.squares):
            who.drop_status(status, quietly=live is None)


@on(Moved, StatusGained, Joined)
def end_dive_off_grenade(fight: Fight, event: PersonEvent) -> None:
    _end_stale_dive(event.who)


@on(FeatureRemoved)
def end_dives_on_removed_grenade(fight: Fight, event: FeatureRemoved) -> None:
    for who in divers_on(fight, event.feature):
        _end_stale_dive(who)


def offer_a_dive(fight: Fight, live: Feature) -> None:
    """Ask, as the grenade is about to go off, whether anyone in its blast dives on it."""
    if divers_on(fight, live) or not (fight.context.attended or fight.answers.has_any("dive")):
        return
    if not (able := [who for who in fight.order if _can_dive(who, live)]):
        return
    player = next((who for who in able if who.pc), None)
    options = {_NOBODY: "the blast catches everyone in it"}
    options |= dict.fromkeys(map(str, able), "takes 6d6, and nobody else is hurt")
    prompt = "The grenade is about to go off. Does anyone dive on it?"
    # One player must not answer for another, so with two heroes in the blast the GM asks them.
    is_alone = sum(who.pc for who in able) == 1
    own = {key: options[key] for key in (_NOBODY, str(player)) if key in options}
    wording = ForPlayer(prompt, options=own) if is_alone else None
    diver = choose(fight, "dive", prompt, options, default=_NOBODY, by=player, for_player=wording)
    if diver != _NOBODY:
        _dive_at_the_last(fight.named(diver), live)


def _can_dive(who: Fighter, live: Feature) -> bool:
    if who.helpless or who.has(ON_GRENADE) or not _threatens(live, who):
        return False
    square = min(live.squares, default=None)
    if square and who.at and square not in GRID.paths(who, space.move_allowance(who)):
        return False
    dive = bind(who.fight, Command(dive_on_grenade.verb, {WHICH_SQUARE.name: square}, who.id))
    return not any(why for objector in book_of(who.fight).objectors for why in objector(dive))


def _dive_at_the_last(who: Fighter, live: Feature) -> None:
    verb, told = dive_on_grenade.verb, dive_on_grenade.told
    with who.fight.recorder.outcome(verb, told, who, name=dive_on_grenade.name):
        if live.squares and who.at:
            who.move_to(min(live.squares))
        who.gain(ON_GRENADE, other=live.id)


_NOBODY = "nobody"
