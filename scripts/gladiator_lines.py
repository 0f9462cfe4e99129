"""Plays fixed lines of Gladiator against each other, and against the tracker.

python -m scripts.gladiator_lines [FIGHTS] [HOUSE_RULE=VALUE…]
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from attrs import evolve

from scripts.matches import built
from tracker.engine.preconditions import judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fighter import Fighter
from tracker.model.state import FOES, PARTY
from tracker.rules import rulebook
from tracker.rules.gladiator.ladder import between
from tracker.rules.gladiator.statuses import PREDICTABLE, RESTRAINED
from tracker.rules.gladiator.terms import CLOSE, MELEE, RANDOM
from tracker.rules.gladiator.values import BEGUN, FLOW, GUARDS
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.playout import Tally, play_out, seed_of
from tracker.tactics.policy import choose_next


class Line(NamedTuple):
    flow: int = 0  # It feints until it has this much.
    tackles: bool = False
    backs_off: bool = False  # It makes the enemy pay for all the closing in.
    guards: int = 0  # in each round, while in reach
    strikes: Sequence[str] = ("light-strike", "split-strike")  # once each, before any is repeated

    def wanted(self, actor: Fighter, foe: Fighter) -> list[Command]:
        """Return what the line would do next, best first."""
        aim = {"target": foe.id, "zone": RANDOM}
        if between(actor, foe) not in (CLOSE, MELEE):
            way = "withdraw" if self.backs_off else "advance"
            step = Command("maneuver", {"target": foe.id, "choice": way})
            return [step] if self.backs_off else [Command("lunge", aim), step]
        made, actions = [it.about for it in actor.all_of(PREDICTABLE)], book_of(actor.fight).actions
        verbs = ["feint"] if actor[FLOW] < self.flow else []
        verbs += ["tackle", "grapple"] if self.tackles and not foe.has(RESTRAINED) else []
        verbs += [verb for verb in self.strikes if actions[verb].tag not in made]
        escape = [Command("break-free")] if actor.has(RESTRAINED) else []
        return escape + [
            Command(verb, {"target": foe.id} if verb == "sunder" else aim)
            for verb in (*verbs, "light-strike")
        ]


LINES = {
    "Vary the strikes": Line(),
    "Guard twice, and vary": Line(guards=2),
    "Feint to 3 flow, and vary": Line(flow=3),
    "Sunder, and vary": Line(strikes=("sunder", "light-strike")),
    "Only light strikes": Line(strikes=()),
    "Tackle, strike": Line(tackles=True),
    "Feint to 3 flow, tackle, strike": Line(3, tackles=True),
    "Back off, feint to 3 flow, tackle, strike": Line(3, tackles=True, backs_off=True),
}
TRACKER = "The tracker"


def _choose(names: dict[str, str], turn: TurnSoFar) -> Decision | None:
    actor, fight = turn.actor, turn.actor.fight
    [foe] = (who for who in fight.everyone if who != actor)
    is_unbegun = all(who[BEGUN] != fight.state.passes for who in (actor, foe))
    for who in (actor, foe) if is_unbegun and between(actor, foe) in (CLOSE, MELEE) else ():
        guard = Command("guard", {"zone": RANDOM}, who.id)
        is_wanted = len(who[GUARDS]) < LINES.get(names[who.side], Line()).guards
        if is_wanted and not judge(fight, guard).reasons:
            return Decision(guard)
    if names[actor.side] == TRACKER:
        return choose_next(turn)
    wanted = LINES[names[actor.side]].wanted(actor, foe)
    return next((Decision(it) for it in wanted if not judge(fight, it).reasons), None)


def share_won(fights: int, house: Sequence[str], first: str, second: str) -> float:
    """Return the share of the decided fights that the first wins, from both seats."""
    won = decided = 0
    for seat, other in ((PARTY, FOES), (FOES, PARTY)):
        names, tally = {seat: first, other: second}, Tally()
        styles = {side: "best" if name == TRACKER else "simple" for side, name in names.items()}
        lines = [f"add {side}1 side={side} tactics={styles[side]}" for side in (PARTY, FOES)]
        state = built("gladiator", [*(f"house {rule}" for rule in house), *lines])
        for number in range(fights // 2):
            seeded = evolve(state, seed=seed_of(seat == PARTY, number))
            play_out(seeded, rulebook("gladiator"), tally, partial(_choose, names))
        won, decided = won + tally.wins[seat], decided + tally.wins.total()
    return won / max(1, decided)


def main(fights: int, house: Sequence[str]) -> None:
    names = [*LINES, TRACKER]
    pairs = [(first, second) for at, first in enumerate(names) for second in names[at + 1 :]]
    with ProcessPoolExecutor() as pool:
        shares = pool.map(partial(share_won, fights, house), *zip(*pairs, strict=True))
        won = dict(zip(pairs, shares, strict=True))
    won |= {(second, first): 1 - share for (first, second), share in won.items()}
    print("| Wins against |", " | ".join(map(str, range(1, len(names) + 1))), "|")
    print("|---" * (len(names) + 1) + "|")
    for number, first in enumerate(names, 1):
        cells = (f"{won[first, second]:.0%}" if first != second else "" for second in names)
        print(f"| {number}. {first} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400, sys.argv[2:])
