"""Spells that are cast in the middle of someone else's action: Shield and Counterspell."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.actions.checks import Threshold
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.rolls import RollSpec
from tracker.rules.d20 import space
from tracker.rules.d20.conditions import CHECK_WITH_DISADVANTAGE, statuses_among
from tracker.rules.d20.economy import can_react, offer_a_reaction
from tracker.rules.d20.lasting_spells import give_statuses
from tracker.rules.d20.rolls import Edge
from tracker.rules.d20.spell_slots import Casting, open_slots, pay_for, ready_casting
from tracker.rules.d20.spell_statuses import SHIELDED
from tracker.rules.d20.values import REACTED, SPELL_MOD

CAST = "cast"
CASTING = Phrases(
    "cast {spell}[ on {target}][ at {square}]",
    "casts {spell}[ on {target}]",
    "casts {spell}[ on {target}]",
    {
        "hit": "hits {target} with {spell}",
        "critical": "hits {target} critically with {spell}",
        "miss": "misses {target} with {spell}",
        "several": "casts {spell}",
        "again": "uses {spell} again",
        "countered": "begins to cast {spell}",
        "counters": "stops it with {spell}",
        "fails to counter": "fails to stop it with {spell}",
    },
    implies=(SHIELDED,),
)
_COUNTERSPELL_DC = 10  # before the spell's level is added


def reaction_spell(who: Fighter, name: str) -> Casting | None:
    casting = ready_casting(who, name)
    return casting if casting and can_react(who) else None


@contextmanager
def _cast_as_a_reaction(casting: Casting, target: Fighter | None = None) -> Iterator[bool]:
    """Pay for the spell, and yield whether it goes off. The block's facts are its effects."""
    who, recorder = casting.caster, casting.caster.fight.recorder
    who[REACTED] = True
    with recorder.outcome(CAST, CASTING, who, target, name="Cast", arguments=str(casting.spell)):
        recorder.mention("spell", casting.spell)
        pay_for(casting)
        yield not is_countered(casting)


def cast_shield(casting: Casting) -> None:
    with _cast_as_a_reaction(casting) as goes_off:
        if goes_off:
            give_statuses(casting, casting.caster)


def is_countered(casting: Casting) -> bool:
    """Offer each enemy who could counter the spell the chance to, and say whether one did."""
    caster, fight = casting.caster, casting.caster.fight
    for enemy in space.enemies_of(caster):
        counter = _counterspell_against(casting, enemy)
        if counter and _wants_to_counter(casting, counter) and _counters(casting, counter):
            fight.recorder.settle(False, "countered")
            fight.say(f"{caster}'s {casting.spell} is countered, and does nothing")
            return True
    return False


def _counterspell_against(casting: Casting, enemy: Fighter) -> Casting | None:
    """Return the enemy's counterspell, with the lowest slot that is sure to work, if any is."""
    counter, caster = reaction_spell(enemy, "counterspell"), casting.caster
    if counter is None or caster.record.hidden or not enemy.record.will_fight:
        return None
    is_out_of_range = isinstance(
        space.out_of_range(enemy, caster, counter.spell.range, "range"), str
    )
    if is_out_of_range or not space.can_see_and_act(enemy, caster):
        return None
    sure = open_slots(enemy, max(counter.level, casting.level))
    return counter._replace(level=sure[0]) if sure and counter.paid_by == "slot" else counter


def _wants_to_counter(casting: Casting, counter: Casting) -> bool:
    caster, enemy = casting.caster, counter.caster
    how = "is sure to work" if counter.level >= casting.level else "needs a check"
    options = {counter.spell.name: f"at level {counter.level}"}
    is_worth_it = casting.level >= 2 and casting.time != "bonus"
    prompt = f"{caster} is casting {casting.spell}. Does {enemy} counter it? It {how}"
    wording = ForPlayer("{other} is casting a spell. Do you counter it?", caster.id)
    return bool(
        offer_a_reaction(enemy, prompt, options, counter.spell.name if is_worth_it else "", wording)
    )


def _counters(casting: Casting, counter: Casting) -> bool:
    who, fight = counter.caster, counter.caster.fight
    with _cast_as_a_reaction(counter, casting.caster) as goes_off:
        if not goes_off:
            return False
        works = counter.level >= casting.level or _passes_the_check(who, casting.level)
        fight.recorder.settle(works, "counters" if works else "fails to counter")
        return works


def _passes_the_check(who: Fighter, level: int) -> bool:
    edge = Edge([], statuses_among(who, *CHECK_WITH_DISADVANTAGE))
    spec = RollSpec("check", "counterspell check", who.id, edge.dice, who.terms(SPELL_MOD))
    return Threshold(spec, _COUNTERSPELL_DC + level, str(edge)).roll(who.fight).passed
