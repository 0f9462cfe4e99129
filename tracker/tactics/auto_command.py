"""Playing for the GM: one turn, or every turn until a person is up."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count, takewhile

from tracker.engine.mechanics import turns
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.missions.victory import is_decided, winner
from tracker.model import progress
from tracker.model.errors import Refused
from tracker.narration.grammar import the_side
from tracker.tactics.autoplay import AutoPlayer, Stalemate, is_left_to_a_person
from tracker.tactics.lookahead import choose_carefully


def play_one_turn(fight: Fight, keep: Callable[[], None] = lambda: None) -> None:
    """`keep` is called whenever the play so far is worth keeping, should the GM stop it."""
    _require_running(fight)
    _play_turn(AutoPlayer(fight, choose_carefully), keep)


def _play_turn(player: AutoPlayer, keep: Callable[[], None]) -> None:
    # On the screen, a winning blow does not begin another round with its questions.
    is_undecided_on_screen = player.fight.context.interactive and not is_decided(player.fight)
    player.play_turn(passing_a_win=not is_undecided_on_screen, before_passing=keep)


def play_npcs(fight: Fight, keep: Callable[[], None]) -> bool:
    """Play turns until a person is up, and say whether there was anything to play."""
    player, stalemate, began = AutoPlayer(fight, choose_carefully), Stalemate(fight), fight.state
    if fight.context.interactive and not began.round and fight.everyone:
        player.take(
            Command("start"), is_the_gms=True
        )  # The foes then make their own first choices.
    _require_running(fight)
    if began.round and _is_the_enemy_without_turns(fight) and not is_decided(fight):
        player.take(_the_enemys_move(fight), is_the_gms=True)
    expected = _turns_before_a_person(fight)
    for played in count():
        if not fight.running or is_decided(fight) or player.awaits_a_person():
            break
        if (up := fight.active) and is_left_to_a_person(up) and not up.out:
            break
        progress.report(f"Playing {up or 'on'}", played, max(expected, played + 1))
        recorded, taken = len(fight.recorder.facts), len(player.played)
        _play_turn(player, keep)
        if len(player.played) == taken or stalemate.is_reached(
            fight, fight.recorder.facts[recorded:]
        ):
            fight.warn("The fight is getting nowhere, so the tracker has stopped playing it")
            break
        keep()
    if side := winner(fight):
        fight.warn(f"The fight is won by {the_side(side)}")
    elif is_decided(fight):
        fight.warn("No side can win the fight now")
    elif fight.state is began and fight.active and fight.active.record.is_marker:
        fight.say(f"{fight.active} is up, and is yours to run. The command next passes the turn")
    elif fight.state is began:
        fight.say(
            f"{fight.active} is up, and a person plays them. The command auto plays them anyway"
        )
    return fight.state is not began


def _is_the_enemy_without_turns(fight: Fight) -> bool:
    """Such an enemy makes its move as the round ends."""
    enemies = [who for who in fight.everyone if who.record.takes_part and not who.record.is_ours]
    return bool(enemies) and not any(map(fight.rules.base.takes_turns, enemies))


def _the_enemys_move(fight: Fight) -> Command:
    """Return the command that ends the round, or that first gives a marker its turn."""
    waiting = (who for who in turns.still_to_act(fight) if who != fight.active)
    if marker := next((who for who in waiting if who.record.is_marker), None):
        return Command("turn", {"target": marker.id})
    return Command("next", {"span": "round"})


def _turns_before_a_person(fight: Fight) -> int:
    order = fight.order
    first = order.index(fight.active) if fight.active else 0
    coming = (who for who in order[first:] + order[:first] if not who.out)
    return len(list(takewhile(lambda who: not is_left_to_a_person(who), coming)))


def _require_running(fight: Fight) -> None:
    if not fight.running:
        raise Refused(fight.why_not_running)
    if all(who.out for who in fight.everyone):
        raise Refused("Nobody is able to act; heal or add someone, or end the fight")
