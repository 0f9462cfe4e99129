"""What happens by itself: as a phase ends, and after any command."""

from __future__ import annotations

from tracker import dice
from tracker.engine.mechanics import harm
from tracker.engine.state.common import USUAL_HP
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused
from tracker.rules.battlestations import grenades, house
from tracker.rules.battlestations.carrying import keep_loads_with_carriers
from tracker.rules.battlestations.memos import BELOW_ZERO, GRENADE, PEEKED_SQUARE, POPPED_FROM
from tracker.rules.battlestations.skills import check_by
from tracker.rules.battlestations.statuses import (
    BRACED,
    CPR,
    DEAD,
    DYING,
    GRAPPLE_WON,
    OVERWATCH,
    PEEKING,
    POPPED,
    PREPARED,
    RECOVERING,
    WORKING,
)
from tracker.rules.battlestations.values import (
    ATHLETICS,
    BASE_HP,
    BOT,
    DAMAGE_LEVEL,
    LUCK,
    OOC,
    RANK,
)

DYING_AT = -6


def usual_hp(who: Fighter) -> int:
    return max(1, who[BASE_HP] + who[ATHLETICS] + who[RANK])


def dying(who: Fighter) -> bool:
    return (who.hp_at_most(DYING_AT) or who.has(DYING)) and not who.has(DEAD)


def end_phase(fight: Fight, *, ends_round: bool) -> None:
    for live in fight.features(GRENADE):
        grenades.explode(fight, live)
    for who in filter(dying, fight.order) if ends_round else ():
        if who.has(CPR) and check_by(who, ATHLETICS, 11, name="vs").roll(fight).passed:
            continue
        spec = RollSpec("dmg", f"{who} is dying", who.id, dice.parse("1d6"), spendable=LUCK.name)
        harm.hurt(who, harm.roll_damage(who, spec), armour=False, cover=False)
    if ooc := fight[OOC]:
        fight[OOC] = ooc - 1
        fight.say(f"OOC falls to {ooc - 1}")


def settle(fight: Fight) -> None:
    if (unspent := fight.answers.typed(LUCK.name)) not in (None, "0"):
        raise Refused(f'"luck={unspent}" has nobody with Luck to spend it on these rolls')
    keep_loads_with_carriers(fight)
    for who in fight.touched:
        _follow_the_sheet(who)
        _owe_recovery(who)
        if who.out:
            who.lose(OVERWATCH, PEEKING, BRACED, PREPARED, WORKING, POPPED, GRAPPLE_WON)
        _leave_the_square(who)
    grenades.uncover(fight)
    for who in fight.bearers(GRAPPLE_WON):
        for won in who.all_of(GRAPPLE_WON):
            if won.other and not fight.get(won.other):
                who.drop_status(won)


def _leave_the_square(who: Fighter) -> None:
    """A peek and the way back from a pop end when someone moves, however they are moved."""
    if (before := who.earlier) and who.at != before.at:
        who.lose(PEEKING)
        if before[POPPED_FROM]:
            del who[POPPED_FROM]
    if not who.has(PEEKING):
        del who[PEEKED_SQUARE]


def _follow_the_sheet(who: Fighter) -> None:
    """HP that was never given follows species, Athletics and rank."""
    before, most = who[USUAL_HP], who.record.max_hp
    if before != most:
        del who[USUAL_HP]
    elif before is not None and who.hp is not None and (now := usual_hp(who)) != before:
        untouched = who.earlier is None or who.earlier.hp == who.hp
        who.change(max_hp=now, hp=who.hp + (now - before) * untouched)
        who[USUAL_HP] = now


def _owe_recovery(who: Fighter) -> None:
    """The mark carries over a stop at exactly 0."""
    was_below = who[BELOW_ZERO] or (who.earlier and who.earlier.hp_at_most(-1))
    if who.hp_at_most(0):
        who[BELOW_ZERO] = bool(was_below) or who.hp_at_most(-1)
    elif was_below:
        del who[BELOW_ZERO]
        who.gain(RECOVERING)


def disabled(who: Fighter) -> bool:
    level = who[DAMAGE_LEVEL]
    return bool(level and who[BOT] and level >= who.fight[house.BOT_DISABLED_AT])
