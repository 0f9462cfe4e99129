"""Recalling a stat block's text when it matters: on a hit, and as a turn begins."""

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
from tracker.rules.d20 import attack_parser
from tracker.rules.d20.values import SMALL_PRINT, WEAPONS
from tracker.rules.d20.weapon_use import without_its_aside

_REGENERATION = re.compile(r"regains ([0-9]{1,4}) hit points at the start of", re.IGNORECASE)
_EACH_TURN = re.compile(
    r"at the start of (?:its|his|her|each of its|each of the \w+'s) turn", re.IGNORECASE
)


def of(who: Fighter, weapon: Weapon) -> str:
    return _rider_in(who[SMALL_PRINT], weapon)


@lru_cache(maxsize=256)
def _rider_in(paragraphs: tuple[str, ...], weapon: Weapon) -> str:
    for paragraph in paragraphs:
        name, _, text = paragraph.partition(": ")
        if fold(weapon.name) in (fold(name), fold(without_its_aside(name))):
            attack = attack_parser.read_attack(text)
            describes_it = attack is not None and ("save" in attack.settings) == bool(weapon.save)
            return attack.rest if attack and describes_it else text
    return ""


def recall(who: Fighter, weapon: Weapon) -> None:
    if rider := of(who, weapon):
        who.fight.say(f"{who}'s {weapon}: {rider}")


def call_for(who: Fighter, weapon: Weapon, target: Fighter) -> None:
    """The save is only offered, since the text may have an exception that the GM must judge."""
    if target.down or not (rider := of(who, weapon)):
        return
    recall(who, weapon)
    if save := attack_parser.read_save(rider):
        arguments = {
            "who": (target.id,),
            "ability": save.ability,
            "dc": save.dc,
            "amount": save.damage,
            "type": save.type,
            "negates": "negates" if save.damage and save.negates else None,
            "status": save.condition,
            "repeat": "repeat" if save.condition and save.repeats else None,
            "rounds": save.rounds if save.condition else None,
        }
        command = Command(
            "saving-throw", {key: one for key, one in arguments.items() if one}, who.id
        )
        against = " and ".join(
            filter(
                None,
                [
                    f"{save.damage} {save.type}".strip(),
                    save.condition and f"being {save.condition}",
                ],
            )
        )
        prompt = f"Roll {target}'s {save.ability.title()} save, DC {save.dc}, against {against}?"
        who.fight.cues.append(Cue(prompt, command))


@on(TurnBegan)
def recall_what_happens_each_turn(fight: Fight, event: TurnBegan) -> None:
    """Regeneration is only offered, since fire or the like may have stopped it."""
    who = event.who
    for paragraph in () if who.down else _each_turns(who[SMALL_PRINT], who[WEAPONS]):
        fight.say(f"{who}'s {paragraph}")
        if (healed := _REGENERATION.search(paragraph)) and harm.room_to_heal(who):
            command = Command("heal", {"who": (who.id,), "amount": healed[1]}, who.id)
            fight.cues.append(Cue(f"Does {who} regenerate {healed[1]} HP?", command))


@lru_cache(maxsize=256)
def _each_turns(paragraphs: tuple[str, ...], weapons: tuple[Weapon, ...]) -> list[str]:
    """Not those of a weapon, which are about its target's turn."""
    names = {fold(weapon.name) for weapon in weapons}
    return [
        one
        for one in paragraphs
        if _EACH_TURN.search(one) and fold(without_its_aside(one.partition(": ")[0])) not in names
    ]
