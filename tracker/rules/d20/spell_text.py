"""A spell in a few words, for a list or a sheet."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from tracker.engine.presentation import Row
from tracker.engine.state.fighter import Fighter
from tracker.rules.d20.spell_slots import (
    Casting,
    allowance_for,
    known_spells,
    slots_left,
    spells_in_order,
    times_used,
)
from tracker.rules.d20.spellbook.spell import Spell
from tracker.rules.d20.values import SPELL_ATTACK, SPELL_DC, SPELL_SLOTS, listed

_TIMES = {"bonus": "bonus action", "reaction": "reaction", "long": "not in a fight"}


def describe_casting(casting: Casting) -> str:
    """Return words such as `level 3, 20 ft sphere, Dex save, 8d6 fire`."""
    spell = casting.spell
    damage = [
        f"{casting.dice(dice).text if number == 0 else dice} {kind}"
        for number, (dice, kind) in enumerate(map(str.split, spell.damage))
    ]
    parts = [
        f"level {casting.level}" if casting.level else "cantrip" * (spell.level == 0),
        _TIMES.get(casting.time, ""),
        str(spell.area or ""),
        f"{spell.save.title()} save" if spell.save else "",
        f"{casting.rays} × " * (casting.rays > 1) + " and ".join(damage),
        f"heals {casting.dice(spell.heal).text}" if spell.heal else "",
        f"{casting.dice(spell.temp_hp).text} temp HP" if spell.temp_hp else "",
        " and ".join(spell.status),
        "concentration" if spell.concentration else "",
    ]
    return ", ".join(filter(None, parts))


def spell_rows(who: Fighter) -> Iterator[Row]:
    """Yield the sheet's rows for the slots that are left, and for the spells by level."""
    if not (known_spells(who) or slots_left(who)):
        return
    pairs = enumerate(zip_longest(slots_left(who), listed(who, SPELL_SLOTS), fillvalue=0), 1)
    slots = [f"L{level} {left}/{most}" for level, (left, most) in pairs if left or most]
    yield "Casting", ", ".join([f"DC {who.stat(SPELL_DC)}", f"{who.stat(SPELL_ATTACK):+}", *slots])
    if spells := spells_in_order(who):
        yield "Spells", ", ".join(_with_its_uses(who, spell) for spell in spells)


def _with_its_uses(who: Fighter, spell: Spell) -> str:
    allowance = allowance_for(who, spell)
    if allowance.daily:
        return (
            f"{spell} {max(0, allowance.daily - times_used(who, allowance.name))}/{allowance.daily}"
        )
    return f"{spell} (at will)" if allowance.at_will and spell.level else str(spell)
