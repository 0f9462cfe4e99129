"""The automatic rules for hit points: starting HP, going out, dying and recovering."""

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


def take_d6_damage(who: Fighter, purpose: str) -> None:
    """Deal 1d6 that no armour or cover stops."""
    spec = RollSpec("dmg", purpose, who.id, dice.parse("1d6"), spendable=LUCK.name)
    harm.hurt(who, harm.roll_damage(who, spec, protected=False), armour=False, cover=False)


def _take_dying_damage(fight: Fight, who: Fighter) -> None:
    with fight.recorder.outcome(DYING.name, _DYING, who):
        if who.has(CPR) and settle_by(check_by(who, ATHLETICS, 11, name="vs"), fight).passed:
            fight.recorder.tell_as("saved")
        else:
            take_d6_damage(who, "damage from dying")


@on(PassEnded)
def end_phase(fight: Fight, event: PassEnded) -> None:
    if event.ends_round:
        for who in filter(dying, fight.order):
            _take_dying_damage(fight, who)
    if ooc := fight[OOC]:
        fight[OOC] = ooc - 1
        fight.say(f"OOC falls to {ooc - 1}")


def disabled(who: Fighter) -> bool:
    level = who[DAMAGE_LEVEL]
    return bool(level and who[BOT] and level >= who.fight[house.BOT_DISABLED_AT])


def _recalculate_hp(who: Fighter, *, hp_given: bool = False) -> None:
    """Recalculate HP from species, Athletics and rank, unless the GM has set the maximum."""
    before = who[USUAL_HP]
    if before != who.record.max_hp:
        del who[USUAL_HP]
    elif before is not None and who.hp is not None and (now := usual_hp(who)) != before:
        who.change(max_hp=now)
        who[USUAL_HP] = now
        if not hp_given:
            harm.set_hp(who, who.hp + now - before)


@on(Edited)
def recalculate_hp_on_edit(fight: Fight, event: Edited) -> None:
    _recalculate_hp(event.who, hp_given="hp" in event.names)


@on(TurnBegan)
def recalculate_hp_on_turn(fight: Fight, event: TurnBegan) -> None:
    """Recalculate HP as a turn begins, because editing a save by hand raises no event."""
    _recalculate_hp(event.who)


@on(RulesLoaded)
def recalculate_hp_on_new_rules(fight: Fight, event: RulesLoaded) -> None:
    for who in fight.everyone:
        _recalculate_hp(who)


@on(HpChanged)
def require_recovery(fight: Fight, event: HpChanged) -> None:
    """Require Recovery of someone healed from below 0 HP to above it, even by way of exactly 0."""
    who = event.who
    was_below = who[BELOW_ZERO] or (event.before is not None and event.before < 0)
    if event.after <= 0:
        who[BELOW_ZERO] = was_below or event.after < 0
    elif was_below:
        del who[BELOW_ZERO]
        who.gain(RECOVERING)


@on(WentOut, StatusGained, Joined)
def end_readiness_when_out(fight: Fight, event: PersonEvent) -> None:
    if event.who.out:
        event.who.lose(OVERWATCH, PEEKING, BRACED, PREPARED, WORKING, POPPED, GRAPPLE_WON)


@on(Rested)
def restore_on_rest(fight: Fight, event: Rested) -> None:
    event.who.top_up(LUCK)
    del event.who[DAMAGE_LEVEL], event.who[CRUSHED]


REACTIONS = (
    restore_on_rest,
    end_phase,
    recalculate_hp_on_edit,
    recalculate_hp_on_turn,
    recalculate_hp_on_new_rules,
    require_recovery,
    end_readiness_when_out,
)
