"""Mirror matches: the tracker's best tactics against plainer ones, from both seats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from scripts.rivals import Gladiator, Script
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.step import Done, step
from tracker.language.parser import parse
from tracker.model.state import FOES, PARTY, Encounter
from tracker.rules import rulebook
from tracker.rules.battlestations.economy import MOVE
from tracker.rules.gladiator.ladder import between
from tracker.rules.gladiator.terms import CLOSE, MELEE, RANDOM
from tracker.rules.gladiator.values import BEGUN, GUARDS
from tracker.tactics.autoplay import Choose
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.duel_options import price_of
from tracker.tactics.lookahead import choose_carefully
from tracker.tactics.playout import Tally, play_out, seed_of
from tracker.tactics.policy import choose_quickly
from tracker.tactics.prices import hp_of

OURS, THEIRS = "ours", "theirs"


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

    def state(self, styles: Mapping[str, str]) -> Encounter:
        """`styles` gives each side's `tactics`."""
        lines = list(self.set_up)
        for side, x in ((PARTY, 0), (FOES, self.apart)):
            for number, values in enumerate(self.each):
                at = f"at={x},{2 * number}" if self.apart else ""
                own = values.format(side=side)
                lines.append(f"add {side}{number} side={side} tactics={styles[side]} {at} {own}")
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


_GRENADIER = "combat=2 athletics=2 held=blaster slung=knife,grenade"
_SOLDIER = "pc cognition=1 coordination=1 held=carbine place={side}-wall"
_WALLS = ("item carbine damage=2", "position party-wall secure", "position foes-wall secure")
ARENAS = {
    "battlestations": {
        "3 among walls": Match("battlestations", [_GRENADIER] * 3, [_PILLARS], 10),
        "3 in the open": Match("battlestations", [_GRENADIER] * 3, apart=10),
    },
    "gladiator": {"1": MATCHES["Gladiator, 1"]},
    "momentum": {"1": MATCHES["Momentum, 1"], "2": MATCHES["Momentum, 2"]},
    "battle-moves": {"2": Match("battle-moves", [_SOLDIER] * 2, _WALLS)},
}


def simple_tactics(turn: TurnSoFar) -> Decision | None:
    """Walk up and attack. In Momentum the usual attack does no damage, so strike decisively."""
    decision = choose_quickly(turn)
    if decision is None or decision.command.verb != "cautious-strike":
        return decision
    strike = evolve(decision.command, verb="decisive-strike")
    return None if strike in turn.refused else Decision(strike)


def following(script: Script, turn: TurnSoFar) -> Decision | None:
    actor, fight = turn.actor, turn.actor.fight
    foes = [who for who in fight.everyone if who.is_enemy_of(actor) and not who.down]
    for command in script(actor, sorted(foes, key=hp_of)) if foes else ():
        judgement = judge(fight, command)
        call = None if judgement.reasons else judgement.example
        if call and turn.allows(command, price_of(call) or call.action.cost is MOVE):
            return Decision(command)
    return None


def _guard_as_the_round_begins(fight: Fight, counts: Mapping[str, int]) -> Decision | None:
    """`counts` says how many guards each side's script wants."""
    everyone = fight.everyone
    if not any(counts.values()) or any(who[BEGUN] == fight.state.passes for who in everyone):
        return None
    for who in everyone:
        guard = Command("guard", {"zone": RANDOM}, who.id)
        is_engaged = any(between(who, foe) in (CLOSE, MELEE) for foe in who.enemies)
        if is_engaged and len(who[GUARDS]) < counts[who.side] and not judge(fight, guard).reasons:
            return Decision(guard)
    return None


class Player(NamedTuple):
    choose: Choose
    style: str = "simple"  # The tracker makes no other choices for the simple, such as guards.
    guards: int = 0

    @classmethod
    def of(cls, script: Script) -> Player:
        return cls(
            partial(following, script), guards=script.guards if isinstance(script, Gladiator) else 0
        )


CAREFUL, QUICK = Player(choose_carefully, "best"), Player(choose_quickly, "best")
SIMPLE = Player(simple_tactics)


def _choose_for(players: Mapping[str, Player], turn: TurnSoFar) -> Decision | None:
    counts = {side: player.guards for side, player in players.items()}
    guard = _guard_as_the_round_begins(turn.actor.fight, counts)
    return guard or players[turn.actor.side].choose(turn)


def play(match: Match, fights: int, ours: Player, theirs: Player) -> Tally:
    """Play half of the fights from each seat. The wins are counted as OURS and THEIRS."""
    total = Tally()
    for seat, other in ((PARTY, FOES), (FOES, PARTY)):
        players, tally = {seat: ours, other: theirs}, Tally()
        state = match.state({side: player.style for side, player in players.items()})
        for number in range(fights // 2):
            seeded = evolve(state, seed=seed_of(seat == PARTY, number))
            play_out(seeded, rulebook(match.rules), tally, partial(_choose_for, players))
        tally.wins = Counter({OURS: tally.wins[seat], THEIRS: tally.wins[other]})
        total.add(tally)
    return total
