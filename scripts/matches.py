"""Mirror matches: the tracker's best tactics against plainer ones, from both seats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve

from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.step import Done, step
from tracker.language.parser import parse
from tracker.model.state import FOES, PARTY, Encounter
from tracker.rules import rulebook
from tracker.tactics.autoplay import Choose
from tracker.tactics.candidates import Decision, TurnSoFar, is_attack
from tracker.tactics.playout import Tally, play_out, seed_of
from tracker.tactics.policy import choose_next


def built(rules: str, lines: Sequence[str]) -> Encounter:
    state, book = Encounter("Match", rules), rulebook(rules)
    for line in ["house preset=recommended", *lines]:
        done = step(state, book, parse(Fight(state, book), line))
        assert isinstance(done, Done), (line, done)
        state = done.state
    return state


class Match(NamedTuple):
    rules: str
    each: Sequence[str]  # the values of each of a side's fighters
    set_up: Sequence[str] = ()
    apart: int = 0  # with none, there are no positions

    def state(self, best: str) -> Encounter:
        """`best` is the side that plays the best tactics."""
        lines = list(self.set_up)
        for side, x in ((PARTY, 0), (FOES, self.apart)):
            for number, values in enumerate(self.each):
                at = f"at={x},{2 * number}" if self.apart else ""
                tactics = "best" if side == best else "simple"
                lines.append(f"add {side}{number} side={side} tactics={tactics} {at} {values}")
        return built(self.rules, lines)


_GUNNER, _SWORD = "combat=2 athletics=2 held=blaster slung=knife", "combat=2 athletics=2 held=sword"
_PILLARS = (
    "wall -3,-3..13,-3 -3,7..13,7 -3,-2..-3,6 13,-2..13,6 3,0..3,1 7,3..7,4 5,-2..5,-1 5,5..5,6"
)
_AXE = "item axe severity=3 enc=2"
_BRAVO = "attack=2 defence=1 athletics=1 mobility=2 held=axe"
MATCHES = {
    "Battlestations, 3 gunners among walls": Match("battlestations", [_GUNNER] * 3, [_PILLARS], 10),
    "Battlestations, 3 gunners in the open": Match("battlestations", [_GUNNER] * 3, apart=10),
    "Battlestations, 2 gunners and a sword, no map": Match(
        "battlestations", [_GUNNER, _GUNNER, _SWORD]
    ),
    "Battlestations, 2 swords": Match("battlestations", [_SWORD] * 2, apart=10),
    "Battlestations, 1 gunner in the open": Match("battlestations", [_GUNNER], apart=10),
    "Momentum, 1": Match("momentum", [_BRAVO], [_AXE], 8),
    "Momentum, 2": Match("momentum", [_BRAVO] * 2, [_AXE], 8),
    "Momentum, 1 with no skills, gear or map": Match("momentum", [""]),
    "Gladiator, 1": Match("gladiator", [""]),
    "Gladiator, 2": Match("gladiator", ["attack=2"] * 2),
}


def repeating(verb: str) -> Choose:
    """The simple side makes only that attack, once it is in reach."""

    def choose(turn: TurnSoFar) -> Decision | None:
        decision = choose_next(turn)
        if (
            turn.style != "simple"
            or decision is None
            or not is_attack(book_of(turn.actor.fight).actions[decision.command.verb])
        ):
            return decision
        action = book_of(turn.actor.fight).actions[verb]
        command = Command(
            verb,
            {
                name: value
                for name, value in decision.command.args.items()
                if name in action.by_name
            },
        )
        return None if command in turn.refused else Decision(command)

    return choose


def play(match: Match, fights: int, choose: Choose = choose_next) -> tuple[float, Counter[str]]:
    """The share of all fights that the best tactics win, and the actions taken by both sides."""
    won, actions = 0, Counter[str]()
    for seat in (PARTY, FOES):
        state, tally = match.state(seat), Tally()
        for number in range(fights // 2):
            play_out(
                evolve(state, seed=seed_of(seat == PARTY, number)),
                rulebook(match.rules),
                tally,
                choose,
            )
        won, actions = won + tally.wins[seat], actions + tally.actions
    return won / fights, actions


_SPREADS = {
    "gladiator": {
        "hp": (14, 20, 30, 45),
        "attack": (-1, 0, 2, 5),
        "damage": (2, 4, 5, 8),
        "budget": (3, 4, 5, 6),
        "int_bonus": (-3, 0, 2),
        "stance": ("neutral", "aggressive", "defensive"),
    },
    "momentum": {
        "hp": (14, 20, 30),
        "held": ("none", "axe"),
        **dict.fromkeys(
            ("attack", "defence", "athletics", "persuasion", "resolve", "mobility"), (0, 1, 2, 4)
        ),
    },
}


def actions_chosen(rules: str, fights: int) -> Counter[str]:
    """In fights of two against two drawn at random, with the best tactics on both sides."""
    tally, pick = Tally(), Random(1).choice
    for number in range(fights):
        fighters = [
            " ".join(f"{key}={pick(values)}" for key, values in _SPREADS[rules].items())
            for _ in range(4)
        ]
        lines = [
            f"add F{at} side={(PARTY, FOES)[at % 2]} at={8 * (at % 2)},{at} {values}"
            for at, values in enumerate(fighters)
        ]
        play_out(evolve(built(rules, [_AXE, *lines]), seed=number), rulebook(rules), tally)
    return tally.actions
