"""What the screen and the manual show for the d20 rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tracker.engine.presentation import Column, Presentation, Row
from tracker.engine.state.common import COVER
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import shown
from tracker.rules.d20 import dying, space, values, weapon_use
from tracker.rules.d20.conditions import SPENT
from tracker.rules.d20.values import (
    AC,
    ATTACK,
    CONDITION_IMMUNE,
    DAMAGE_DICE,
    IMMUNE,
    INIT_BONUS,
    MAGIC_RESISTANCE,
    MULTIATTACK,
    RESIST,
    SAVES,
    SCORES,
    SMALL_PRINT,
    VULNERABLE,
)

_LONGEST_LABEL = 12  # A longer label would leave too narrow a column for the text.


def _types(listed: tuple[str, ...]) -> str:
    """Return damage types in words, as in `cold; nonmagical piercing, slashing`."""
    always = [name for name in listed if "-" not in name]
    mundane = [name.partition("-")[2] for name in listed if "-" in name]
    return "; ".join(
        filter(None, [shown(always), f"nonmagical {shown(mundane)}" if mundane else ""])
    )


def _defences(who: Fighter) -> Iterable[Row]:
    magic = "advantage against magic" if who[MAGIC_RESISTANCE] else ""
    yield "Resists", "; ".join(filter(None, [_types(who[RESIST]), magic]))
    yield "Immune", "; ".join(filter(None, [_types(who[IMMUNE]), shown(who[CONDITION_IMMUNE])]))
    yield "Weak to", _types(who[VULNERABLE])


class D20Presentation(Presentation):
    credit = (
        "Fifth edition. These are the combat rules of the System Reference Document 5.1 by"
        " Wizards of the Coast LLC, in our own words. That document is at"
        " https://dnd.wizards.com/resources/systems-reference-document, and is licensed under"
        " Creative Commons Attribution 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode)."
    )
    rulings = (
        "A turn has any number of actions. The tracker takes one when it plays someone.",
        "Everyone fills one square. Walls stop sight from centre to centre. Friends can be"
        " passed at no cost, and enemies cannot.",
        "With no map, a melee weapon counts as within 5 feet, and any other as further.",
        "Whoever is frightened is taken to see what frightens them.",
        "Someone incapacitated or dying still has a turn, in which they cannot act.",
        "An opportunity attack is made with the longest melee weapon, on leaving its reach.",
        "When its target falls, the rest of a multiattack is offered to other enemies in reach.",
        "With no `ac` set it is 10 + Dex's modifier. With no weapon, there is an unarmed strike.",
    )
    numbers = (AC, ATTACK, DAMAGE_DICE, MULTIATTACK, *SCORES.values())
    spelt_out = values.ALL
    preparations = (SPENT.name,)
    columns = (Column("AC", lambda who: str(who.stat(AC))),)

    def left_this_turn(self, who: Fighter) -> str:
        return f"{space.feet_left(who)} ft" if who.at else ""

    def describe(self, who: Fighter) -> str:
        return f"AC {who.stat(AC)}, {space.speed(who)} ft"

    def facing(self, actor: Fighter, target: Fighter) -> str:
        feet = space.feet_apart(actor, target)
        return f"AC {target.stat(AC)}" + ("" if feet is None else f", {feet} ft away")

    def sheet(self, who: Fighter) -> Iterable[Row]:
        if dying.is_dying(who):
            yield "Dying", dying.tally(who)
        counts = Counter(weapon_use.multiattack_of(who)).items()
        if counts:
            yield (
                "Multi",
                ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts),
            )
        for number, weapon in enumerate(weapon_use.weapons_of(who)):
            yield "" if number else "Attacks", f"{weapon} {weapon_use.describe(weapon)}"
        yield (
            "Saves",
            " ".join(f"{name.title()}{who.stat(save):+}" for name, save in SAVES.items()),
        )
        yield from (row for row in _defences(who) if row[1])

    def players_sheet(self, who: Fighter) -> Iterable[Row]:
        yield "AC", str(who.stat(AC))
        yield "Speed", f"{space.speed(who)} ft"
        yield "Temp HP", str(who[COVER])
        yield from self.sheet(who)

    def small_print(self, who: Fighter) -> Iterable[Row]:
        scores = (f"{name.title()} {who.stat(score)}" for name, score in SCORES.items())
        yield "Scores", f"{', '.join(scores)}; initiative {who.stat(INIT_BONUS):+}"
        for paragraph in who[SMALL_PRINT]:
            name, _, text = paragraph.partition(": ")
            yield (name, text) if text and len(name) <= _LONGEST_LABEL else ("•", paragraph)
