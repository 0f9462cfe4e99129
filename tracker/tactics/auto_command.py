"""Playing for the GM: one turn, or every turn until a person is up."""

from __future__ import annotations

from tracker.engine.legal_moves import NEXT, winner
from tracker.engine.state.common import ACTED
from tracker.engine.state.fight import Fight
from tracker.model.errors import Refused
from tracker.model.state import ACCOUNT, LogLine
from tracker.tactics.autoplay import AutoPlayer, Stalemate, is_left_to_a_person
from tracker.tactics.narration import account


def play_one_turn(fight: Fight) -> None:
    _insist_running(fight)
    _narrated_turn(fight, AutoPlayer(fight))


def play_npcs(fight: Fight) -> bool:
    """Says whether there was anything to play."""
    _insist_running(fight)
    player, stalemate, began = AutoPlayer(fight), Stalemate(fight), fight.state
    while fight.running and not winner(fight) and not player.awaits_a_person():
        if (up := fight.active) and is_left_to_a_person(up) and not up.out:
            break
        logged, taken = len(fight.log_lines), len(player.played)
        _narrated_turn(fight, player)
        if len(player.played) == taken or stalemate.is_reached(fight, fight.log_lines[logged:]):
            fight.warn("The fight is getting nowhere, so the tracker has stopped playing it")
            break
    if side := winner(fight):
        fight.warn(f"The fight is won by {side}")
    elif fight.state is began:
        fight.say(
            f"{fight.active} is up, and is not the tracker's to play; auto plays them all the same"
        )
    return fight.state is not began


def _insist_running(fight: Fight) -> None:
    if not fight.running:
        raise Refused(fight.why_not_running)
    if all(who.out for who in fight.everyone):
        raise Refused("Nobody is able to act; heal or add someone, or end the fight")


def _narrated_turn(fight: Fight, player: AutoPlayer) -> None:
    """The account of each part goes into the log after that part's own lines."""
    taken, up = len(player.played), fight.active
    name, logged, idle = up and up.name, len(fight.log_lines), up and not (up.down or up[ACTED])
    player.play_turn()
    played = player.played[taken:]
    passing = next((at for at, one in enumerate(played) if one.command is NEXT), len(played))
    told = list(account(fight, played[:passing]))
    if idle and not told:
        told = [LogLine(ACCOUNT, f"{name} waits.", secret=True)]
    end_of_turn = logged + sum(len(one.lines) for one in played[:passing])
    fight.log_lines[end_of_turn:end_of_turn] = told
    fight.log_lines += account(fight, played[passing:])
