"""Death saves at 0 HP, whatever keeps someone from falling, healing, and temporary HP."""

from __future__ import annotations

from collections.abc import Collection

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.patients import PATIENTS
from tracker.engine.actions.params.people import WHO
from tracker.engine.gm.health import AMOUNT, Revived, heal_a_patient, not_all_dead
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.harm import Hurt
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import COVER
from tracker.engine.state.events import Edited, HpChanged, StatusEnded, StatusGained, TurnBegan
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source, Stat
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.rules.d20 import house
from tracker.rules.d20.conditions import (
    DEAD,
    DYING,
    EXHAUSTION,
    PRONE,
    STABLE,
    UNCONSCIOUS,
    exhaustion,
    statuses_among,
)
from tracker.rules.d20.defences import is_immune_to
from tracker.rules.d20.rolls import natural_of, own_edge, own_terms, saving_throw
from tracker.rules.d20.spell_statuses import DEATH_WARD, is_under
from tracker.rules.d20.terms import CRITICAL
from tracker.rules.d20.values import DEATH_FAILURES, DEATH_SUCCESSES, has_trait

NEVER_FELLS = "never fells"  # a tag of damage
_DC, _SAVES_TO_DECIDE = 10, 3
_FORTITUDE_DC = 5  # before the damage is added
_HALVING_EXHAUSTION, _FATAL_EXHAUSTION = 4, 6
_DEATH_SAVE = Phrases("", "", variants={"revived": "rolls a natural 20 on a death save"})


def makes_death_saves(who: Fighter) -> bool:
    return who.pc or who.has(DYING)


def is_alive_at_0_hp(who: Fighter) -> bool:
    return makes_death_saves(who) and who.hp_at_most(0) and not who.has(DEAD)


def is_dying(who: Fighter) -> bool:
    return is_alive_at_0_hp(who) and not who.has(STABLE)


def tally(who: Fighter) -> str:
    return f"✓{who[DEATH_SUCCESSES]} ✗{who[DEATH_FAILURES]}"


def _add_death_saves(who: Fighter, kind: Stat[int], times: int = 1) -> None:
    who[kind] = min(_SAVES_TO_DECIDE, who[kind] + times)
    deed = "passes" if kind is DEATH_SUCCESSES else "fails"
    label = f"{deed} {'a death save' if times == 1 else 'two death saves'}"
    who.fight.tell(label, who, f": {tally(who)}")
    _die_or_stabilize(who)


def _die_or_stabilize(who: Fighter) -> None:
    if who[DEATH_FAILURES] >= _SAVES_TO_DECIDE:
        who.gain(DEAD)
    elif who[DEATH_SUCCESSES] >= _SAVES_TO_DECIDE:
        who.gain(STABLE)


def _reset_death_saves(who: Fighter) -> None:
    del who[DEATH_SUCCESSES], who[DEATH_FAILURES]


@on(TurnBegan)
def make_a_death_save(fight: Fight, event: TurnBegan) -> None:
    who = event.who
    if is_dying(who) and not who.out:
        with fight.recorder.outcome("death-save", _DEATH_SAVE, who):
            _roll_a_death_save(fight, who)


def _roll_a_death_save(fight: Fight, who: Fighter) -> None:
    terms, goal = own_terms(who), f"vs {_DC}"
    rolled = roll_dice(
        fight, RollSpec("death", "death save", who.id, own_edge(who).dice, terms, goal)
    )
    # With nothing added, a final figure is the die itself.
    natural = natural_of(rolled, (1, 20)) if terms else rolled.total
    succeeds = natural == 20 or (natural != 1 and rolled.total >= _DC)
    rolled.report("success" if succeeds else "failure")
    fight.recorder.settle(succeeds, "revived" if natural == 20 else "")
    if natural == 20:
        harm.heal(who, 1)
    elif succeeds:
        _add_death_saves(who, DEATH_SUCCESSES)
    else:
        _add_death_saves(who, DEATH_FAILURES, 2 if natural == 1 else 1)


@on(Hurt)
def apply_damage_at_0_hp(fight: Fight, event: Hurt) -> None:
    who, before = event.who, event.hp_before or 0
    if not (event.hp_lost and is_alive_at_0_hp(who)):
        return
    if (left_over := event.hp_lost - before) >= max(1, who.record.max_hp or 0):
        fight.say(f"{left_over} damage is left over, which kills {who} outright")
        who.gain(DEAD)
    elif before <= 0 and harm.SAME_BLOW not in event.tags:
        who.lose(STABLE)
        _add_death_saves(who, DEATH_FAILURES, 2 if CRITICAL in event.tags else 1)


@on(HpChanged)
def wake_when_healed(fight: Fight, event: HpChanged) -> None:
    who = event.who
    if event.before is not None and event.before <= 0 < event.after:
        _reset_death_saves(who)
        who.lose(STABLE)
        who.lose(DYING, quietly=True)
        if who.has(DEAD):
            fight.tell("is still dead", who)
            fight.warn(f"To bring {who} back, clear the status dead")
        else:
            _wake_up(who)


@on(StatusEnded)
def wake_when_no_longer_unconscious(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == UNCONSCIOUS.name and not statuses_among(event.who, UNCONSCIOUS):
        _wake_up(event.who)


def _wake_up(who: Fighter) -> None:
    if who.fight[house.WAKE_PRONE] and not (who.has(PRONE) or is_immune_to(who, PRONE.name)):
        who.gain(PRONE)


@on(Revived)
def come_back_to_life(fight: Fight, event: Revived) -> None:
    event.who.lose(DEAD)


def is_saved_by_a_ward(who: Fighter) -> bool:
    """Use up a Death Ward, and say whether there was one."""
    if not is_under(who, DEATH_WARD):
        return False
    who.lose(DEATH_WARD)
    who.fight.tell("is saved by the ward", who)
    return True


def last_stand(who: Fighter, amount: int, tags: Collection[str]) -> str:
    """Return what keeps someone at 1 HP against damage that would fell them, if anything does."""
    if NEVER_FELLS in tags:
        return "the spell leaves 1 HP"
    if is_saved_by_a_ward(who):
        return DEATH_WARD.name
    if has_trait(who, "undead-fortitude") and "radiant" not in tags and CRITICAL not in tags:
        save = saving_throw(who, "con", _FORTITUDE_DC + amount, "save").named(
            "undead fortitude save"
        )
        if save.roll(who.fight).passed:
            who.fight.tell("refuses to fall", who)
            return "undead fortitude"
    return ""


@on(StatusGained)
def apply_stability_or_exhaustion(fight: Fight, event: StatusGained) -> None:
    who, name = event.who, event.status.name
    if name == STABLE.name:
        _reset_death_saves(who)
    elif name == EXHAUSTION.name and exhaustion(who) >= _FATAL_EXHAUSTION:
        who.gain(DEAD)
    elif name == EXHAUSTION.name and exhaustion(who) >= _HALVING_EXHAUSTION:
        fight.warn(f"Such exhaustion also halves {who}'s maximum HP: set max_hp if you have not")


@on(Edited)
def check_edited_death_saves(fight: Fight, event: Edited) -> None:
    if event.names & {DEATH_SUCCESSES.name, DEATH_FAILURES.name} and is_alive_at_0_hp(event.who):
        _die_or_stabilize(event.who)


@action(
    "Heal",
    "Heal, with dice that the healer throws",
    params=(PATIENTS, AMOUNT),
    needs=(not_all_dead,),
    source=Source.BASE,
    generation=2,
)
def heal(call: ActionCall) -> None:
    healer = call.maybe_actor
    spec = RollSpec("roll", "healing", healer.id if healer else None, call[AMOUNT])
    amount = max(0, roll_dice(call.fight, spec).report())
    for who in call[PATIENTS]:
        heal_a_patient(call, who, amount)


@action(
    "Temp HP",
    "Give temporary HP. They do not add up: each keeps the higher",
    params=(WHO, AMOUNT),
    source=Source.BASE,
    generation=2,
)
def temp_hp(call: ActionCall) -> None:
    spec = RollSpec("roll", "temporary HP", None, call[AMOUNT], prompted=False)
    amount = roll_dice(call.fight, spec).report()
    for who in call[WHO]:
        give_temp_hp(who, amount)


def give_temp_hp(who: Fighter, amount: int) -> None:
    if (before := who[COVER]) >= amount:
        who.fight.say(f"{who} keeps {before} temp HP")
    else:
        who[COVER] = amount
        who.record_change("temp HP", before, amount)


REACTIONS = (
    make_a_death_save,
    apply_damage_at_0_hp,
    wake_when_healed,
    wake_when_no_longer_unconscious,
    come_back_to_life,
    apply_stability_or_exhaustion,
    check_edited_death_saves,
)
