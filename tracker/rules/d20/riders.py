"""Reminders of a stat block's text, on a hit and as a turn begins.

A rider is the text that says what a weapon does besides its damage.
"""

from __future__ import annotations

import re
from functools import lru_cache

from tracker.engine.mechanics import harm
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.events import TurnBegan
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.text import fold
from tracker.model.weapon import Weapon
from tracker.rules.d20.attack_parser import read_attack
from tracker.rules.d20.save_parser import read_save
from tracker.rules.d20.values import (
    SMALL_PRINT,
    WEAPONS,
)
from tracker.rules.d20.weapon_use import without_parentheses

REGENERATION = re.compile(r"regains ([0-9]{1,4}) hit points at the start of", re.IGNORECASE)
_EACH_TURN = re.compile(
    r"at the start of (?:its|his|her|each of its|each of the \w+'s) turn", re.IGNORECASE
)


def rider_of(who: Fighter, weapon: Weapon) -> str:
    return _rider_in(who[SMALL_PRINT], weapon)


@lru_cache(maxsize=256)
def _rider_in(paragraphs: tuple[str, ...], weapon: Weapon) -> str:
    for paragraph in paragraphs:
        name, _, text = paragraph.partition(": ")
        plain = without_parentheses(name)
        if weapon.cost:  # Its paragraph begins with a section, as in `Legendary, Wing Attack`.
            plain = plain.rpartition(", ")[2]
        if fold(weapon.name) in (fold(name), fold(plain)):
            attack = read_attack(text)
            describes_it = attack is not None and ("save" in attack.settings) == bool(weapon.save)
            return attack.rest if attack and describes_it else text
    return ""


def remind(who: Fighter, weapon: Weapon) -> None:
    if rider := rider_of(who, weapon):
        who.fight.say(f"{who}'s {weapon}: {rider}")


def remind_and_offer_save(who: Fighter, weapon: Weapon, target: Fighter) -> None:
    """Show the weapon's rider, and offer any save in it.

    The save is only offered, since the text may have an exception that the GM must judge.
    """
    if target.down or not (rider := rider_of(who, weapon)):
        return
    remind(who, weapon)
    if save := read_save(rider):
        dealt = save.damage.settings if save.damage else {}
        amount, kind = dealt.get("damage", ""), dealt.get("type", "")
        arguments = {
            "who": (target.id,),
            "ability": save.ability,
            "dc": save.dc,
            "amount": amount,
            "type": kind,
            "negates": "negates" if save.damage and save.negates else None,
            "status": save.condition,
            "repeat": "repeat" if save.condition and save.repeats else None,
            "rounds": save.rounds if save.condition else None,
        }
        command = Command(
            "saving-throw", {key: value for key, value in arguments.items() if value}, who.id
        )
        damage = f"{amount} {kind}".strip()
        condition = f"being {save.condition}" if save.condition else ""
        against = " and ".join(filter(None, [damage, condition]))
        prompt = f"Roll {target}'s {save.ability.title()} save, DC {save.dc}, against {against}?"
        who.fight.cues.append(Cue(prompt, command))


@on(TurnBegan)
def remind_at_start_of_turn(fight: Fight, event: TurnBegan) -> None:
    """Show what happens each turn. Regeneration is only offered, as fire may have stopped it."""
    who = event.who
    if who.down:
        return
    for paragraph in _start_of_turn_paragraphs(who[SMALL_PRINT], who[WEAPONS]):
        fight.say(f"{who}'s {paragraph}")
        if (healed := REGENERATION.search(paragraph)) and harm.room_to_heal(who):
            command = Command("heal", {"who": (who.id,), "amount": healed[1]}, who.id)
            fight.cues.append(Cue(f"Does {who} regenerate {healed[1]} HP?", command))


@lru_cache(maxsize=256)
def _start_of_turn_paragraphs(
    paragraphs: tuple[str, ...], weapons: tuple[Weapon, ...]
) -> list[str]:
    """Return the paragraphs about the start of a turn.

    A weapon's paragraph is left out, because it is about the target's turn.
    """
    names = {fold(weapon.name) for weapon in weapons}
    return [
        paragraph
        for paragraph in paragraphs
        if _EACH_TURN.search(paragraph)
        and fold(without_parentheses(paragraph.partition(": ")[0])) not in names
    ]
