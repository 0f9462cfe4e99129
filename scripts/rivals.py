"""Cunning scripts for the tracker to play against. Each lists what it would do next, best first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from tracker.engine.mechanics import geometry, terrain, turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import COVER, HOLD
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.battlestations import blasts
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import ACTION_TAKEN, MOVED
from tracker.rules.battlestations.statuses import PEEKING
from tracker.rules.gladiator.ladder import between
from tracker.rules.gladiator.statuses import PREDICTABLE, RESTRAINED
from tracker.rules.gladiator.terms import CLOSE, MELEE, RANDOM
from tracker.rules.gladiator.values import FLOW
from tracker.rules.gladiator.values import MOMENTUM as BUDGET_LEFT
from tracker.rules.momentum import routes
from tracker.rules.momentum.statuses import GRABBED
from tracker.rules.momentum.values import MOMENTUM
from tracker.tactics.knowledge import IDLE

Script = Callable[[Fighter, Sequence[Fighter]], Iterator[Command]]  # The weakest foe comes first.


def _at(verb: str, foe: Fighter, **more: str) -> Command:
    return Command(verb, {"target": foe.id, **more})


def _to(verb: str, square: Square | str) -> Command:
    return Command(verb, {"square": square})


@frozen
class Gunner:
    """A way to fight in Battlestations. Each gangs up on the weakest, and runs from a grenade."""

    peeks: bool = False
    waits: int = 0  # for how many turns it stays on overwatch, before it goes looking
    throws: bool = False

    def __call__(self, actor: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
        fight, at = actor.fight, actor.at
        if self.throws and not actor[ACTION_TAKEN]:
            yield from _grenade_at_a_bunch(actor, foes)
        yield from (_at("attack", foe) for foe in foes)
        squares = sorted(GRID.free_squares(actor, 5) - {at}) if at and not actor[MOVED] else []
        if at and (harm_at := blasts.pending_blasts(actor)) and harm_at(at):
            yield from (_to("move", square) for square in squares if not harm_at(square))
        if not actor[ACTION_TAKEN]:
            for foe in foes:
                reaches = GRID.attack_reaches(actor, foe)
                if any(map(reaches, squares)):
                    yield _to("move", foe.id)
            if not actor[MOVED] and not 0 <= actor[IDLE] < self.waits:
                yield _to("move", foes[0].id)
            if self.waits:
                yield Command("overwatch", {"trigger": "sight", "action": "attack"})
        if self.peeks and not actor.has(PEEKING):
            walls = terrain.barriers(fight).to_sight
            beside = geometry.neighbours(at, walls, False) if at else [None]
            yield from (Command("peek", {"square": square}) for square in beside)


def _grenade_at_a_bunch(actor: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
    fight, squares = actor.fight, [foe.at for foe in foes if foe.at]
    friends = [who.at for who in fight.everyone if who.side == actor.side and who.at]
    for aim in squares if actor.at and not any(map(turns.is_yet_to_act, foes)) else ():
        caught = sum(blasts.reaches(fight, aim, square) for square in squares)
        is_clear = not any(blasts.reaches(fight, aim, square) for square in friends)
        if caught > 1 and is_clear and actor.at and terrain.in_sight(fight, actor.at, aim):
            yield _to("throw-grenade", aim)
            yield Command("quickdraw", {"item": ("grenade",)})


@frozen
class Gladiator:
    flow: int = 0  # It feints until it has this much.
    tackles: bool = False
    backs_off: bool = False  # It makes the enemy pay for all the closing in.
    guards: int = 0  # in each round, while in reach
    repositions: bool = False  # between two Light Strikes
    strikes: Sequence[str] = ("light-strike", "split-strike")  # once each, before any is repeated

    def __call__(self, actor: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
        foe = min(foes, key=lambda foe: between(actor, foe) not in (CLOSE, MELEE))
        if between(actor, foe) not in (CLOSE, MELEE):
            if not self.backs_off:
                yield _at("lunge", foe, zone=RANDOM)
            yield _at("maneuver", foe, choice="withdraw" if self.backs_off else "advance")
            return
        made, actions = [it.about for it in actor.all_of(PREDICTABLE)], book_of(actor.fight).actions
        if actor.has(RESTRAINED):
            yield Command("break-free")
        verbs = ["feint"] if actor[FLOW] < self.flow else []
        verbs += ["tackle", "grapple"] if self.tackles and not foe.has(RESTRAINED) else []
        verbs += [verb for verb in self.strikes if actions[verb].tag not in made]
        for verb in verbs:
            yield _at(verb, foe) if verb == "sunder" else _at(verb, foe, zone=RANDOM)
        if self.repositions and made and actor[BUDGET_LEFT] >= 2:
            yield Command("reposition", {"choice": "attack"})
        yield _at("light-strike", foe, zone=RANDOM)


@frozen
class Bravo:
    """A way to fight in Momentum. Each repositions whenever it can stay in reach."""

    lead: int | None = None  # It makes Cautious Strikes until it is this far ahead.
    opening: str = ""  # what it tries until that has worked

    def __call__(self, actor: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
        foe = foes[0]
        if actor.at and foe.at:
            near = routes.lengths_within(actor.at, terrain.barriers(actor.fight).to_feet, 3)
            in_reach = (at for at in near if at != actor.at and geometry.steps(at, foe.at) <= 2)
            yield from (_to("reposition", square) for square in in_reach)
            yield _to("move", foe.id)
        else:
            yield Command("reposition")
        yield Command("stand")
        for foe in foes:
            if self.opening == "demoralize" or (self.opening == "grapple" and not foe.has(GRABBED)):
                yield _at(self.opening, foe)
            if self.opening == "disarm" and foe.held:
                yield _at("disarm", foe, item=foe.held[0].name)
            is_ahead = self.lead is None or actor[MOMENTUM] - foe[MOMENTUM] >= self.lead
            yield _at("decisive-strike" if is_ahead else "cautious-strike", foe)


@frozen
class Defender:
    """A way to fight with the Battle Moves alone."""

    defends: bool = False
    ducks: bool = False

    def __call__(self, actor: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
        if actor[HOLD]:
            yield Command("spend-hold", {"choice": "cover"})
        if self.defends and not (actor[HOLD] or actor[COVER]):
            yield Command("defend-a-secure-position")
        yield from (_at("open-fire", foe) for foe in foes)
        yield Command("reload")
        if self.ducks:
            yield Command("hit-the-deck")


RIVALS: dict[str, dict[str, Script]] = {
    "battlestations": {
        "Focus fire": Gunner(),
        "Focus fire, overwatch, and grenades when acting last": Gunner(waits=2, throws=True),
        "All that, and peek after each shot": Gunner(peeks=True, waits=2, throws=True),
    },
    "gladiator": {
        "Vary the strikes": Gladiator(),
        "Guard twice, and vary": Gladiator(guards=2),
        "Feint to 2 flow, and reposition between strikes": Gladiator(
            2, repositions=True, strikes=("light-strike",)
        ),
        "Sunder, and vary": Gladiator(strikes=("sunder", "light-strike")),
        "Back off, feint to 3 flow, tackle, strike": Gladiator(3, tackles=True, backs_off=True),
    },
    "momentum": {
        "Reposition, and strike decisively": Bravo(),
        "Build a lead of 5, and cash it in": Bravo(lead=5),
        "Grapple, and then strike": Bravo(opening="grapple"),
        "Disarm, and then strike": Bravo(opening="disarm"),
        "Demoralize": Bravo(opening="demoralize"),
    },
    "battle-moves": {
        "Focus fire": Defender(),
        "Defend, buy cover, and fire": Defender(defends=True),
        "Fire, and hit the deck": Defender(ducks=True),
    },
}
