"""Hit points by themselves: the usual HP, going out, dying and recovering."""

from __future__ import annotations

from tracker import dice
from tracker.engine.actions.checks import settle_by
from tracker.engine.gm.resting import Rested
from tracker.engine.mechanics import harm
from tracker.engine.state.common import USUAL_HP
from tracker.engine.state.events import (
    Edited,
    HpChanged,
    Joined,
    PassEnded,
    PersonEvent,
    RulesLoaded,
    StatusGained,
    TurnBegan,
    WentOut,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.rules.battlestations import house
from tracker.rules.battlestations.memos import BELOW_ZERO, CRUSHED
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
_DYING = Phrases("", "is dying", "is dying", {"saved": "is kept going by CPR"})


def usual_hp(who: Fighter) -> int:
    return max(1, who[BASE_HP] + who[ATHLETICS] + who[RANK])


def dying(who: Fighter) -> bool:
    return (who.hp_at_most(DYING_AT) or who.has(DYING)) and not (who.has(DEAD) or who[BOT])


def suffer_a_die(who: Fighter, purpose: str) -> None:
    """Deal 1d6 that no armour or cover stops."""
    spec = RollSpec("dmg", purpose, who.id, dice.parse("1d6"), spendable=LUCK.name)
    harm.hurt(who, harm.roll_damage(who, spec, protected=False), armour=False, cover=False)


@on(PassEnded)
def end_phase(fight: Fight, event: PassEnded) -> None:
    for who in filter(dying, fight.order) if event.ends_round else ():
        with fight.recorder.outcome(DYING.name, _DYING, who):
            if who.has(CPR) and settle_by(check_by(who, ATHLETICS, 11, name="vs"), fight).passed:
                fight.recorder.tell_as("saved")
            else:
                suffer_a_die(who, "damage from dying")
    if ooc := fight[OOC]:
        fight[OOC] = ooc - 1
        fight.say(f"OOC falls to {ooc - 1}")


def disabled(who: Fighter) -> bool:
    level = who[DAMAGE_LEVEL]
    return bool(level and who[BOT] and level >= who.fight[house.BOT_DISABLED_AT])


def _follow_the_sheet(who: Fighter, *, hp_given: bool = False) -> None:
    """HP that the GM never gave follows species, Athletics and rank."""
    before = who[USUAL_HP]
    if before != who.record.max_hp:
        del who[USUAL_HP]
    elif before is not None and who.hp is not None and (now := usual_hp(who)) != before:
        who.change(max_hp=now)
        who[USUAL_HP] = now
        if not hp_given:
            harm.set_hp(who, who.hp + now - before)


@on(Edited)
def follow_an_edit(fight: Fight, event: Edited) -> None:
    _follow_the_sheet(event.who, hp_given="hp" in event.names)


@on(TurnBegan)
def follow_a_hand_edit(fight: Fight, event: TurnBegan) -> None:
    """A save edited by hand gives no event, so it is caught up with here."""
    _follow_the_sheet(event.who)


@on(RulesLoaded)
def follow_new_species(fight: Fight, event: RulesLoaded) -> None:
    for who in fight.everyone:
        _follow_the_sheet(who)


@on(HpChanged)
def owe_recovery(fight: Fight, event: HpChanged) -> None:
    """Coming back from below 0 HP costs an action, even after a stop at exactly 0."""
    who = event.who
    was_below = who[BELOW_ZERO] or (event.before is not None and event.before < 0)
    if event.after <= 0:
        who[BELOW_ZERO] = was_below or event.after < 0
    elif was_below:
        del who[BELOW_ZERO]
        who.gain(RECOVERING)


@on(WentOut, StatusGained, Joined)
def the_fallen_are_ready_for_nothing(fight: Fight, event: PersonEvent) -> None:
    if event.who.out:
        event.who.lose(OVERWATCH, PEEKING, BRACED, PREPARED, WORKING, POPPED, GRAPPLE_WON)


@on(Rested)
def rest_restores_luck_and_bots(fight: Fight, event: Rested) -> None:
    event.who.top_up(LUCK)
    del event.who[DAMAGE_LEVEL], event.who[CRUSHED]


REACTIONS = (
    rest_restores_luck_and_bots,
    end_phase,
    follow_an_edit,
    follow_a_hand_edit,
    follow_new_species,
    owe_recovery,
    the_fallen_are_ready_for_nothing,
)
