"""What a weapon's text says besides its damage: recalled on a hit, with any save that it needs."""

from __future__ import annotations

from functools import lru_cache

from tracker.engine.state.command import Command, Cue
from tracker.engine.state.fighter import Fighter
from tracker.model.text import fold
from tracker.rules.d20 import sentences
from tracker.rules.d20.arms import without_its_aside
from tracker.rules.d20.values import SMALL_PRINT
from tracker.rules.d20.weapons import Weapon


def of(who: Fighter, weapon: Weapon) -> str:
    return _rider_in(who[SMALL_PRINT], weapon)


@lru_cache(maxsize=256)
def _rider_in(paragraphs: tuple[str, ...], weapon: Weapon) -> str:
    for paragraph in paragraphs:
        name, _, text = paragraph.partition(": ")
        if fold(weapon.name) in (fold(name), fold(without_its_aside(name))):
            attack = sentences.read_attack(text)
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
    if save := sentences.read_save(rider):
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
