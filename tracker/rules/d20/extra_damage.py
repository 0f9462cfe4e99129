"""What a hit with a weapon gains from sneak attack, rage, a smite or a spell."""

from __future__ import annotations

from tracker.engine.mechanics.choices import choose
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.questions import ForPlayer
from tracker.model.modifiers import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.d20 import space
from tracker.rules.d20.rolls import AttackRoll
from tracker.rules.d20.spell_slots import open_slots, spend_a_slot
from tracker.rules.d20.spell_statuses import HUNTERS_MARK, RAGING, is_under, spell_statuses_on
from tracker.rules.d20.values import CREATURE_TYPE, SNEAK_DICE, has_trait, level_of
from tracker.rules.d20.weapons import Part

_SNEAKED_IN = Memo("sneaked_in", "", lasting=False)  # the turn of their last sneak attack
_MOST_SMITE_DICE = 5


def this_turn(fight: Fight) -> str:
    """Return a mark for the present turn, whoever's it is."""
    return f"{fight.state.passes}/{fight.state.active}"


def sneak_attack(
    attacker: Fighter, weapon: Weapon, target: Fighter, check: AttackRoll
) -> Part | None:
    if not has_trait(attacker, "sneak-attack") or attacker[_SNEAKED_IN] == this_turn(
        attacker.fight
    ):
        return None
    has_an_opening = check.has_advantage or (
        not check.has_disadvantage and space.has_an_ally_beside(attacker, target)
    )
    return (
        Part(read_dice(f"{attacker[SNEAK_DICE]}d6"), weapon.type, "sneak attack")
        if has_an_opening
        else None
    )


def note_a_sneak_attack(attacker: Fighter) -> None:
    attacker[_SNEAKED_IN] = this_turn(attacker.fight)


def from_spells(attacker: Fighter, weapon: Weapon, target: Fighter) -> list[Part]:
    own = spell_statuses_on(attacker)
    parts = [
        Part(read_dice(rule.weapon_damage), "radiant", rule.name)
        for rule in own
        if rule.weapon_damage
    ]
    # In a duel of the tactics, a status does not say who gave it.
    if is_under(target, HUNTERS_MARK) and any(
        mark.other in (attacker.id, None) for mark in target.all_of(HUNTERS_MARK)
    ):
        parts.append(Part(read_dice("1d6"), weapon.type, HUNTERS_MARK.name))
    return parts


def from_rage(attacker: Fighter, check: AttackRoll) -> tuple[Modifier, ...]:
    rage = attacker.status(RAGING) if check.is_melee and is_under(attacker, RAGING) else None
    return (Modifier(rage.amount, "rage"),) if rage and rage.amount else ()


def offer_a_smite(attacker: Fighter, target: Fighter, *, is_critical: bool) -> Part | None:
    """Offer to spend a slot on a melee hit, and return the damage that it buys."""
    if not (has_trait(attacker, "divine-smite") and (slots := open_slots(attacker))):
        return None
    is_unholy = target[CREATURE_TYPE] in ("undead", "fiend")
    dice = {str(level): f"{min(_MOST_SMITE_DICE, 1 + level) + is_unholy}d8" for level in slots}
    is_worth_it = is_critical or (target.hp or 0) > 2 * level_of(attacker) + 10
    chosen = choose(
        attacker.fight,
        "smite",
        f"Does {attacker} smite {target}? Choose a slot",
        {"no": "", **{level: f"{more} radiant" for level, more in dice.items()}},
        attacker,
        default="no",
        advised=str(slots[-1] if is_critical else slots[0]) if is_worth_it else "no",
        for_player=ForPlayer(
            "Do you smite? Choose a slot",
            options={"no": "", **{level: f"a slot of level {level}" for level in dice}},
        ),
    )
    if chosen == "no":
        return None
    spend_a_slot(attacker, int(chosen))
    return Part(read_dice(dice[chosen]), "radiant", "divine smite")
