"""Saving throws that the GM calls for, and statuses that end on one."""

from __future__ import annotations

from attrs import evolve

from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO, Someone
from tracker.engine.actions.params.values import Choice, Typed, Words, flag
from tracker.engine.gm import health
from tracker.engine.gm.statuses import PASSES, UNTIL, StatusTerms
from tracker.engine.mechanics import durations, harm
from tracker.engine.state.events import (
    CommandEnded,
    Event,
    Fell,
    Left,
    Moved,
    StatusGained,
    TurnEnded,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import COUNT, Number, OneOf
from tracker.engine.state.names import new_name
from tracker.engine.state.reactions import on
from tracker.model.state import Status
from tracker.rules.d20 import concentration, space
from tracker.rules.d20.conditions import (
    CANNOT_ACT,
    EXHAUSTION,
    GRAPPLED,
    statuses_among,
    still_in_the_fight,
)
from tracker.rules.d20.damage import Blow, SavedAgainst
from tracker.rules.d20.defences import is_immune_to
from tracker.rules.d20.lasting_spells import hurt_after_a_failed_save
from tracker.rules.d20.rolls import ADV, DIS, SAVING, Edge, SavingThrow, saving_throw
from tracker.rules.d20.spellbook.catalogue import spell_behind
from tracker.rules.d20.terms import ABILITIES, ABILITY, DAMAGE_TYPES, FEET, IN_SHORT, MAGICAL
from tracker.rules.d20.weapon_use import weapons_of
from tracker.rules.d20.weapons import Part

TIED, BY = (Someone(name, may_be_self=True, keyed=True).optional() for name in ("tied", "by"))


def _with_end_conditions(
    call: ActionCall, status: Status, ability: str | None, dc: int | None
) -> Status:
    caster = call[TIED]
    if caster:
        concentration.begin_concentrating(caster, status)
    source = caster or call[BY]
    status = evolve(status, concentration=bool(caster), other=source.id if source else None)
    return evolve(status, save=ability, dc=dc) if ability and dc is not None else status


# Extra parameters of the status command

ENDING_SAVE = Typed("save", ABILITY, keyed=True).optional()
ENDING_DC = Typed("dc", COUNT, keyed=True).optional()
ONGOING_TYPE = Typed("type", OneOf(*DAMAGE_TYPES), keyed=True, default="")


@need("both `save` and `dc`, or neither", firm=True)
def save_and_dc(call: ActionCall) -> Verdict:
    are_paired = (call[ENDING_SAVE] is None) == (call[ENDING_DC] is None)
    return None if are_paired else "A status that ends on a save needs both save= and dc="


class EndedBySaves(StatusTerms):
    params = (ONGOING_TYPE, ENDING_SAVE, ENDING_DC, TIED, BY)
    needs = (save_and_dc,)

    def amended(self, call: ActionCall, status: Status) -> Status:
        if status.name == EXHAUSTION.name and status.amount is None and not call[UNTIL]:
            # The number typed after exhaustion is its level, not its duration.
            status = evolve(status, amount=call[PASSES], until=None)
        status = evolve(status, damage_type=call[ONGOING_TYPE])
        return _with_end_conditions(call, status, call[ENDING_SAVE], call[ENDING_DC])


@on(TurnEnded)
def save_to_end_a_status(fight: Fight, event: TurnEnded) -> None:
    who = event.who
    for status in who.record.statuses:
        if status.save in ABILITIES and not who.out:
            save = saving_throw(
                who, status.save, status.dc, "save", magical=bool(spell_behind(status, fight))
            )
            with save.as_an_outcome("save", secret=status.hidden) as saved:
                if saved:
                    who.drop_status(status)
                else:
                    fight.tell("is still {status}", who, status=status.name)
                    hurt_after_a_failed_save(who, status)


@on(StatusGained)
def point_out_an_immunity(fight: Fight, event: StatusGained) -> None:
    if is_immune_to(event.who, event.status.name):
        fight.warn(f"{event.who} is immune to being {event.status.name}; undo takes it back")


# The saving-throw command

WHICH = Choice("ability", ABILITIES, IN_SHORT, prompt="which ability?")
DC = Typed("dc", COUNT, prompt="against what DC?")
AMOUNT = health.AMOUNT.optional()
TYPE = flag("type", *DAMAGE_TYPES)
NEGATES, REPEAT, IS_MAGICAL = flag("negates"), flag("repeat"), flag(MAGICAL)
STATUS = Words("status", lambda call: call.fight.rules.statuses, keyed=True).optional()
ROUNDS = Typed("rounds", Number(1, 10_000), keyed=True).optional()


def _save(call: ActionCall, who: Fighter) -> SavingThrow:
    return saving_throw(
        who, call[WHICH], call[DC], "roll", Edge.given(call), magical=bool(call[IS_MAGICAL])
    )


@need("a status, for `repeat`, `rounds`, `tied` or `by`", firm=True)
def has_its_status(call: ActionCall) -> Verdict:
    is_wanted = call[REPEAT] or call[ROUNDS] or call[TIED] or call[BY]
    return (
        "repeat, rounds=, tied= and by= are for a status="
        if is_wanted and not call[STATUS]
        else None
    )


@action(
    "Saving Throw",
    "Each rolls. A success halves the damage, or `negates` it, and avoids the status",
    params=(
        WHO,
        WHICH,
        DC,
        AMOUNT,
        TYPE,
        ADV,
        DIS,
        NEGATES,
        IS_MAGICAL,
        REPEAT,
        STATUS,
        ROUNDS,
        TIED,
        BY,
    ),
    needs=(health.not_negative, has_its_status),
    check=check_rule("d20 + that save vs the DC")(
        lambda call: _save(call, still_in_the_fight(call[WHO])[0])
    ),
    source=Source.BASE,
    aliases=("save",),
    told=SAVING,
)
def saving_throws(call: ActionCall) -> None:
    fight, amount = call.fight, call[AMOUNT]
    parts = [Part(amount, call[TYPE] or "")] if amount else []
    blow = Blow(
        call.maybe_actor, parts, frozenset(filter(None, [call[IS_MAGICAL], harm.NO_ATTACK]))
    )
    dealt, thrown = SavedAgainst(blow, call[WHICH], bool(call[NEGATES])), blow.thrown(fight)
    for who in still_in_the_fight(call[WHO]):
        with _save(call, who).as_an_outcome(call.action.verb, name=call.action.name) as saved:
            fight.recorder.mention("danger", call[TYPE])
            dealt.deal(who, thrown, saved=saved)
            if not saved and (name := call[STATUS]):
                _give_status(call, who, new_name(name).lower())


def _give_status(call: ActionCall, who: Fighter, name: str) -> None:
    fight, rounds = call.fight, call[ROUNDS]
    if is_immune_to(who, name):
        fight.tell("is immune to being {status}", who, status=name)
        return
    fight.warn_of_near_miss(name, fight.rules.statuses, "status")
    status = _with_end_conditions(
        call, Status(name), call[WHICH] if call[REPEAT] else None, call[DC]
    )
    until = durations.passes(fight, rounds) if rounds else None
    who.add_status(evolve(status, until=until))


@on(Fell, StatusGained, Left)
def end_grapple_if_grappler_cannot_act(fight: Fight, event: Event) -> None:
    for who in fight.bearers(GRAPPLED):
        for status in who.all_of(GRAPPLED):
            grappler = fight.get(status.other)
            if status.other and (
                grappler is None or grappler.out or statuses_among(grappler, *CANNOT_ACT)
            ):
                who.drop_status(status)


@on(CommandEnded)
def end_grapple_out_of_reach(fight: Fight, event: CommandEnded) -> None:
    """This waits for the command's end, so that one command can move both of them."""
    moved = [happening.who for happening in event.happened if isinstance(happening, Moved)]
    for who in fight.bearers(GRAPPLED) if moved else ():
        for status in who.all_of(GRAPPLED):
            if (grappler := fight.get(status.other)) and (who in moved or grappler in moved):
                reach = max(FEET, *(weapon.melee_reach for weapon in weapons_of(grappler)))
                if (space.feet_apart(who, grappler) or 0) > reach:
                    who.drop_status(status)


REACTIONS = (
    save_to_end_a_status,
    end_grapple_if_grappler_cannot_act,
    end_grapple_out_of_reach,
    point_out_an_immunity,
)
