"""The spells that someone knows, and what pays for each: a slot, a daily use, or nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from tracker.dice import Dice
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.engine.state.kinds import read_dice
from tracker.model.state import Status
from tracker.model.text import hint, plural
from tracker.narration.grammar import capitalised
from tracker.rules.d20.concentration import statuses_tied_to
from tracker.rules.d20.conditions import CONCENTRATING, SUSTAINING
from tracker.rules.d20.spellbook.allowances import Allowance, read_allowance
from tracker.rules.d20.spellbook.catalogue import spell_named, spell_names
from tracker.rules.d20.spellbook.spell import Spell
from tracker.rules.d20.terms import spoken
from tracker.rules.d20.values import (
    SLOTS_LEFT,
    SPELL_SLOTS,
    SPELL_USES,
    SPELLS,
    USED,
    level_of,
    listed,
)


class Casting(NamedTuple):
    """A spell as one caster casts it."""

    caster: Fighter
    spell: Spell
    level: int
    paid_by: Literal["slot", "daily use", "nothing", "earlier casting"] = "nothing"
    refusal: str = ""  # why it cannot be paid for

    @property
    def is_repeat(self) -> bool:
        return self.paid_by == "earlier casting"

    @property
    def time(self) -> str:
        return self.spell.again if self.is_repeat else self.spell.time

    @property
    def steps(self) -> int:
        return self.spell.steps(self.level, level_of(self.caster))

    @property
    def rays(self) -> int:
        return self.spell.rays + self.steps if self.spell.rays else 0

    @property
    def most_targets(self) -> int:
        return self.rays or self.spell.targets + self.steps * self.spell.more_targets

    def dice(self, base: str) -> Dice:
        """Return the spell's dice as they have grown."""
        spell = self.spell
        more = "" if spell.rays else spell.more if spell.level else base
        return _grown(base, more, self.steps)


@lru_cache(maxsize=512)
def _grown(base: str, more: str, times: int) -> Dice:
    return added_up([read_dice(base), *[read_dice(more or 0)] * times])


def added_up(several: Sequence[Dice]) -> Dice:
    """Return the sum of some dice, with plain dice of one size written together."""
    counts = Counter[int]()
    for term in (term for dice in several for term in dice.terms):
        if term.explodes or term.factor != 1 or term.kept < term.number or term.faces[0] != 1:
            return read_dice("+".join(dice.text for dice in several))
        counts[len(term.faces)] += term.number
    constant = sum(dice.constant for dice in several)
    text = "+".join(f"{count}d{sides}" for sides, count in counts.items())
    return read_dice(f"{text}{constant:+}" if text and constant else text or constant)


def allowances_of(who: Fighter) -> list[Allowance]:
    return list(map(read_allowance, listed(who, SPELL_USES)))


def known_spells(who: Fighter) -> list[str]:
    innate = (name for allowance in allowances_of(who) for name in allowance.names)
    return list(dict.fromkeys([*listed(who, SPELLS), *innate]))


def spells_in_order(who: Fighter) -> list[Spell]:
    """Return the caster's spells: those for a turn in a fight first, and of those the highest."""

    def rank(spell: Spell) -> tuple[bool, bool, int]:
        return not spell.has_an_effect, spell.time in ("reaction", "long"), -(spell.level or 0)

    return sorted((spell_named(who.fight, name) for name in known_spells(who)), key=rank)


def slots_left(who: Fighter) -> tuple[int, ...]:
    return listed(who, SLOTS_LEFT)


def open_slots(who: Fighter, least: int = 1) -> list[int]:
    """Return each level from `least` up at which a slot is left."""
    return [level for level, left in enumerate(slots_left(who), 1) if left and level >= least]


def spend_a_slot(who: Fighter, level: int) -> None:
    left = list(slots_left(who))
    left[level - 1] -= 1
    who[SLOTS_LEFT] = tuple(left)
    who.fight.say(f"{who} spends a slot of level {level}, and has {left[level - 1]} left")


def times_used(who: Fighter, name: str) -> int:
    return listed(who, USED).count(name)


def note_a_use(who: Fighter, name: str) -> None:
    who[USED] = (*listed(who, USED), name)


def allowance_for(who: Fighter, spell: Spell) -> Allowance:
    """Return the best allowance that names the spell, or else an empty one."""
    own = [allowance for allowance in allowances_of(who) if spell.name in allowance.names]
    usable = (it for it in own if it.at_will or it.daily > times_used(who, it.name))
    return next(chain(usable, own), Allowance((spell.name,)))


def level_memo(spell: Spell) -> Memo[int]:
    """Return the memo of the level at which a lasting spell was cast."""
    return Memo(f"level of {spell.name}", 0)


def keeping_up(who: Fighter, spell: Spell) -> Status | None:
    """Return the caster's status that lasts as long as this spell does, if it is still going."""
    keepers = (CONCENTRATING.name, SUSTAINING.name)
    return next(
        (it for it in who.record.statuses if it.name in keepers and it.about == spell.name), None
    )


def still_going(who: Fighter, spell: Spell) -> Casting:
    return Casting(who, spell, who[level_memo(spell)] or spell.level or 0, "earlier casting")


def _can_be_used_again(who: Fighter, spell: Spell) -> bool:
    if not (spell.again and keeping_up(who, spell)):
        return False
    return not spell.moves_on or all(held.down for held, _ in statuses_tied_to(who.fight, who.id))


def casting_of(who: Fighter, spell: Spell, slot: int | None = None) -> Casting:
    """Return the cheapest way to cast a spell, or else the way with the given slot."""
    allowance = allowance_for(who, spell)
    own_level = allowance.level if spell.level is None else spell.level
    if slot is None:
        level = max(own_level or 0, allowance.level or 0)
        if _can_be_used_again(who, spell):
            return still_going(who, spell)
        if allowance.daily > times_used(who, allowance.name):
            return Casting(who, spell, level, "daily use")
        if allowance.at_will or own_level == 0:
            return Casting(who, spell, level)
        if allowance.daily and not listed(who, SPELL_SLOTS):
            return Casting(who, spell, level, refusal=f"{who} has no use of {spell} left today")
    return _with_a_slot(who, spell, own_level, slot)


def _with_a_slot(who: Fighter, spell: Spell, own_level: int | None, slot: int | None) -> Casting:
    def refused(why: str) -> Casting:
        return Casting(who, spell, max(slot or 0, own_level or 0), refusal=why)

    if own_level is None and slot is None:
        perhaps = hint(spell.name, spell_names(who.fight), most=0)
        return refused(
            f"The level of {spell} is not known: give slot=N, or slot=0 for a cantrip{perhaps}"
        )
    if slot == 0 and not own_level:
        return Casting(who, spell, 0)
    if own_level == 0:
        return refused(f"{capitalised(str(spell))} is a cantrip, and takes no slot")
    if slot is not None and slot < (own_level or 0):
        return refused(f"{capitalised(str(spell))} needs a slot of level {own_level} or higher")
    levels = [level for level in open_slots(who, own_level or 1) if slot in (None, level)]
    if not levels:
        return refused(f"{who} has no slot of level {slot or f'{own_level} or higher'} left")
    return Casting(who, spell, levels[0], "slot")


def pay_for(casting: Casting) -> None:
    who, spell = casting.caster, casting.spell
    if casting.paid_by == "slot":
        spend_a_slot(who, casting.level)
    elif casting.paid_by == "daily use":
        allowance = allowance_for(who, spell)
        note_a_use(who, allowance.name)
        left = allowance.daily - times_used(who, allowance.name)
        who.fight.say(f"{who} has {plural(left, 'use')} of {spoken(allowance.name)} left today")


def ready_casting(who: Fighter, name: str) -> Casting | None:
    """Return how someone would cast this spell, if they know it and can pay for it."""
    if name not in known_spells(who):
        return None
    casting = casting_of(who, spell_named(who.fight, name))
    return None if casting.refusal else casting
