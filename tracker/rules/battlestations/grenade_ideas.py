"""Advice on grenades: where to throw one, and when to dive on one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tracker.engine.advice import Idea, Outlook
from tracker.engine.mechanics import terrain, turns
from tracker.engine.mechanics.items import carried, has_trait
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question
from tracker.model.state import Square
from tracker.model.text import plural
from tracker.rules.battlestations import blasts, skills
from tracker.rules.battlestations.values import ATHLETICS
from tracker.rules.common import MODULE

_WORTH_A_QUICKDRAW = 1.5  # foes caught, times the chance of drawing it
_WORTH_A_DIVE = 1.2  # friends who would otherwise fall, on average


class _Aim(NamedTuple):
    too_late: int  # how many of those caught have had their turn, and so cannot get away
    caught: int
    square: Square

    @property
    def why(self) -> str:
        return f"the blast catches {plural(self.caught, 'foe')} and no friend"


def _grenade_in(who: Fighter, slot: str) -> str | None:
    things = (thing for thing in carried(who, slot) if not thing.broken)
    return next((it.name for it in things if has_trait(who.fight, it.name, "grenade")), None)


def _squares_to_spare(actor: Fighter) -> list[Square]:
    """Return the squares of all but the enemy, and of any module that the actor's side defends."""
    fight, state = actor.fight, actor.fight.state
    others = (who for who in fight.everyone if not (who.is_enemy_of(actor) or who.gone))
    defended = {
        goal.place
        for goal in state.goals.values()
        if goal.kind == "wreck" and goal.side != actor.side
    }
    modules = (module for module in fight.features(MODULE) if module.name in defended)
    return [*(who.at for who in others if who.at), *(at for it in modules for at in it.squares)]


def _best_aim(outlook: Outlook) -> _Aim | None:
    actor, fight = outlook.actor, outlook.actor.fight
    if actor.at is None:
        return None
    foes = [(foe, foe.at) for foe in outlook.foes if foe.at]
    squares = [at for _, at in foes]
    between = (Square((a.x + b.x) // 2, (a.y + b.y) // 2) for a, b in combinations(squares, 2))
    to_spare, aims = _squares_to_spare(actor), []
    for aim in dict.fromkeys([*squares, *between]):
        if aim in fight.state.walls or not terrain.in_sight(fight, actor.at, aim):
            continue
        caught = [foe for foe, at in foes if blasts.reaches(fight, aim, at)]
        if caught and not any(blasts.reaches(fight, aim, at) for at in to_spare):
            aims.append(_Aim(sum(not turns.is_yet_to_act(foe) for foe in caught), len(caught), aim))
    return max(aims, key=lambda aim: (aim.too_late, aim.caught), default=None)


def throws(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    held, slung = _grenade_in(actor, "held"), _grenade_in(actor, "slung")
    if held and (aim := _best_aim(outlook)):
        yield Idea(Command("throw-grenade", {"square": aim.square}), aim.why)
    elif slung and not held and actor.empty_hands and _two_foes_have_acted(outlook):
        chance = float(skills.check_by(actor, ATHLETICS, 8).odds().chance)
        if (aim := _best_aim(outlook)) and chance * aim.too_late >= _WORTH_A_QUICKDRAW:
            yield Idea(Command("quickdraw", {"item": (slung,)}), aim.why, 2 * aim.too_late)


def _two_foes_have_acted(outlook: Outlook) -> bool:
    return sum(not turns.is_yet_to_act(foe) for foe in outlook.foes) > 1


def to_try(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    if actor.fight.rules.base.pending_harm(actor):
        yield Idea(Command("dive-on-grenade"), "it saves more than it costs")
    held, slung = _grenade_in(actor, "held"), _grenade_in(actor, "slung")
    if held and (aim := _best_aim(outlook)):
        yield Idea(Command("throw-grenade", {"square": aim.square}), aim.why)
    elif slung and (aim := _best_aim(outlook)):
        yield Idea(Command("quickdraw", {"item": (slung,)}), aim.why)


def last_moment_diver(fight: Fight, question: Question) -> str | None:
    """Return who should dive as a grenade goes off: one who is doomed anyway, to save several."""
    doomed = [who for who in fight.everyone if not who.down and _chance_to_fall(who) > 0.5]
    for who in sorted(doomed, key=lambda who: who.hp or 0):
        saved = sum(_chance_to_fall(it) for it in doomed if it != who and it.side == who.side)
        may_dive = any(option.value == who.name for option in question.options)
        if may_dive and saved > _WORTH_A_DIVE:
            return who.name
    return None


def _chance_to_fall(who: Fighter) -> float:
    harm_at = blasts.pending_blasts(who)
    if not (harm_at and who.at and who.hp):
        return 0
    return sum(chance for amount, chance in harm_at(who.at) if amount >= who.hp)
