"""What happens by itself: as a phase ends, and after any command."""

from __future__ import annotations

from tracker import dice
from tracker.engine.mechanics import harm
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused
from tracker.rules.battlestations import grenades
from tracker.rules.battlestations.carrying import keep_loads_with_carriers
from tracker.rules.battlestations.grappling import WON
from tracker.rules.battlestations.skills import LUCK, check_by

DYING_AT = -6


def usual_hp(who: Fighter) -> int:
    return max(1, int(who["base_hp"] + who["athletics"] + who["rank"]))


def dying(who: Fighter) -> bool:
    return (who.hp_at_most(DYING_AT) or who.has("dying")) and not who.has("dead")


def end_phase(fight: Fight, *, ends_round: bool) -> None:
    for live in fight.features("grenade"):
        grenades.explode(fight, live)
    for who in filter(dying, fight.order) if ends_round else ():
        if who.has("cpr") and check_by(who, "athletics", 11, name="vs").roll(fight).passed:
            continue
        spec = RollSpec("dmg", f"{who} is dying", who, dice.parse("1d6"), spendable=LUCK)
        harm.hurt(who, harm.roll_damage(who, spec), armour=False, cover=False)
    if ooc := fight.scene("ooc"):
        fight.set_scene("ooc", ooc - 1)
        fight.say(f"OOC falls to {ooc - 1}")


def settle(fight: Fight) -> None:
    if (unspent := fight.answers.typed(LUCK)) not in (None, "0"):
        raise Refused(f'"luck={unspent}" has nobody with Luck to spend it on these rolls')
    keep_loads_with_carriers(fight)
    for who in fight.touched:
        _follow_the_sheet(who)
        _owe_recovery(who)
        if who.out:
            who.lose("overwatch", "peeking", "braced", "prepared", "working", "popped", WON)
        _leave_the_square(who)
    grenades.uncover(fight)
    for who in fight.bearers(WON):
        for won in who.all_of(WON):
            if won.other and not fight.get(won.other):
                who.drop_status(won)


def _leave_the_square(who: Fighter) -> None:
    """A peek and the way back from a pop end when someone moves, however they are moved."""
    if (before := who.earlier) and who.at != before.at:
        who.lose("peeking")
        if before.spent("popped_from"):
            who.spend("popped_from", None)
    if not who.has("peeking"):
        who.remember("peek", None)


def _follow_the_sheet(who: Fighter) -> None:
    """HP that was never given follows species, Athletics and rank."""
    before, most = who.mark("usual_hp"), who.record.max_hp
    if before != most:
        who.remember("usual_hp", None)
    elif before is not None and who.hp is not None and (now := usual_hp(who)) != before:
        untouched = who.earlier is None or who.earlier.hp == who.hp
        who.change(max_hp=now, hp=who.hp + (now - before) * untouched)
        who.remember("usual_hp", now)


def _owe_recovery(who: Fighter) -> None:
    """The mark carries over a stop at exactly 0."""
    was_below = who.mark("below_zero") or (who.earlier and who.earlier.hp_at_most(-1))
    if who.hp_at_most(0):
        who.remember("below_zero", True if was_below or who.hp_at_most(-1) else None)
    elif was_below:
        who.remember("below_zero", None)
        who.gain("recovering")
