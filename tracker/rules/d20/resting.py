"""What a short rest brings back, and what a long one does besides the usual."""

from __future__ import annotations

import re

from attrs import evolve

from tracker.engine.gm.resting import Rested, RestedBriefly
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.model.text import fold
from tracker.rules.d20.conditions import EXHAUSTION, PRONE, SPENT, exhaustion
from tracker.rules.d20.dying import is_dying
from tracker.rules.d20.features import BACK_AFTER_A_SHORT_REST
from tracker.rules.d20.terms import HOUR
from tracker.rules.d20.values import (
    HIGHEST_LEVEL,
    HIT_DICE_USED,
    HIT_DIE,
    LEVEL,
    SLOTS_LEFT,
    USED,
    WEAPONS,
    has_trait,
    level_of,
    listed,
    modifier,
)


def hit_dice_left(who: Fighter) -> int:
    return max(0, min(HIGHEST_LEVEL, who[LEVEL] or 0) - who[HIT_DICE_USED])


@on(RestedBriefly)
def take_a_short_rest(fight: Fight, event: RestedBriefly) -> None:
    who = event.who
    _spend_hit_dice(who)
    if used := listed(who, USED):
        who[USED] = tuple(name for name in used if name not in BACK_AFTER_A_SHORT_REST)
    if has_trait(who, "pact-magic"):
        del who[SLOTS_LEFT]
    fight.events.settle()
    for status in who.record.statuses:
        if _ends_in_an_hour(who, status):
            who.drop_status(status, quietly=True)


def _ends_in_an_hour(who: Fighter, status: Status) -> bool:
    if status.name == SPENT.name:
        return any(
            fold(weapon.name) == fold(status.about) and (weapon.recharge or weapon.short_rest)
            for weapon in who[WEAPONS]
        )
    is_brief = status.until is not None and status.until.count <= HOUR
    return is_brief or (status.name == PRONE.name and not who.down)


def _spend_hit_dice(who: Fighter) -> None:
    fight, wounds, left = who.fight, harm.room_to_heal(who), hit_dice_left(who)
    if not wounds:
        return
    if is_dying(who):
        fight.warn(f"{who} is dying, and spends no hit dice until they are stable")
        return
    if not left:
        fight.say(
            f"{who} has no hit dice left"
            if who[LEVEL]
            else f"{who} has no level set, and so no hit dice"
        )
        return
    sides, con = who[HIT_DIE], modifier("con", who)
    each = max(1, (sides + 1) / 2 + con)
    counts = dict.fromkeys([min(left, round(wounds / each)), *range(left + 1)])
    options = {
        str(count): f"heals about {min(wounds, round(count * each))}" if count else ""
        for count in counts
    }
    prompt = f"{who} is {wounds} HP down. How many hit dice, of {left} left?"
    # `hit_dice=2` is for each of a party, as far as their dice go.
    own, for_all = f"hit_dice@{fold(who.name)}", fight.answers.typed("hit_dice") or ""
    if re.fullmatch("[0-9]{1,3}", for_all) and fight.answers.typed(own) is None:
        fight.answers.add({own: str(min(left, int(for_all)))})
    if count := int(choose(fight, "hit_dice", prompt, options, who, default="0")):
        who[HIT_DICE_USED] += count
        spec = RollSpec(
            "heal",
            "hit dice",
            who.id,
            read_dice(f"{count}d{sides}"),
            (Modifier(count * con, "Con"),),
        )
        harm.heal(who, max(0, roll_dice(fight, spec).report()))


@on(Rested)
def take_a_long_rest(fight: Fight, event: Rested) -> None:
    who = event.who
    if who[HIT_DICE_USED]:
        who[HIT_DICE_USED] = max(0, who[HIT_DICE_USED] - max(1, level_of(who) // 2))
    if status := who.status(EXHAUSTION):
        level = exhaustion(who) - 1
        who.drop_status(status, quietly=bool(level))
        if level:
            who.add_status(evolve(status, amount=level), quietly=True)
            fight.say(f"{who}'s exhaustion falls to {level}")


REACTIONS = (take_a_short_rest, take_a_long_rest)
