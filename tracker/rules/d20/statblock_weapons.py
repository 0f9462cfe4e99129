"""Turning a stat block's actions into weapons, and saying which could not be read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import Factory, define, evolve

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.statblock import Passage
from tracker.model.weapon import Weapon
from tracker.rules.d20.attack_parser import first_option, looks_like_an_attack, read_attack
from tracker.rules.d20.multiattack_parser import Multiattack, read_multiattack
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.weapons import amended
from tracker.rules.d20.wording import has_dice


@define
class Attacks:
    weapons: list[Weapon] = Factory(list)
    multiattack: list[str] = Factory(list)
    multiattack_or: Sequence[str] = ()
    covered: list[Passage] = Factory(list)  # a weapon says all that these do
    unread: list[str] = Factory(list)
    partly_read: list[str] = Factory(list)


def read_attacks(passages: Sequence[Passage], inherited: Sequence[Weapon]) -> Attacks:
    """Return the attacks in the passages. One of their own replaces an inherited namesake."""
    actions = [passage for passage in passages if passage.section in ("action", "bonus action")]
    attacks = _weapons([passage for passage in actions if not is_multiattack(passage.name)])
    _add_legendary_saves(attacks, passages)
    attacks.unread += [
        passage.name
        for passage in passages
        if passage.section == "trait" and looks_like_an_attack(passage.text)
    ]
    by_name = {weapon.name: weapon for weapon in (*inherited, *attacks.weapons)}
    attacks.weapons = _with_magic_and_legendary_costs(list(by_name.values()), passages)
    multiattacks = [passage for passage in passages if is_multiattack(passage.name)]
    if multiattacks:
        first, *others = multiattacks
        attacks.multiattack, is_whole, attacks.multiattack_or = _multiattack(first, attacks.weapons)
        if not is_whole:
            (attacks.partly_read if attacks.multiattack else attacks.unread).append(first.name)
        attacks.unread += [passage.name for passage in others]
        attacks.weapons = [_free_with(first, weapon) for weapon in attacks.weapons]
    return attacks


def _add_legendary_saves(attacks: Attacks, passages: Sequence[Passage]) -> None:
    """Add each legendary action that calls for a save of its own, such as a wing attack."""
    for passage in passages:
        name = without_parentheses(passage.name).lower()
        is_new = (
            passage.section == "legendary"
            and name
            and all(it.name != name for it in attacks.weapons)
        )
        if is_new and (weapon := _weapon(passage, name)) and weapon.save:
            is_once_a_round = "again until the start of its next turn" in passage.text
            recharge = 1 if is_once_a_round else weapon.recharge
            attacks.weapons.append(evolve(weapon, cost="legendary", recharge=recharge))


def _free_with(multiattack: Passage, weapon: Weapon) -> Weapon:
    """Make a power such as Frightful Presence free, if the multiattack begins with it."""
    opening = multiattack.text.lower().partition(". ")[0]
    is_free = weapon.save and not weapon.damage and f"can use its {weapon.name}" in opening
    return evolve(weapon, cost="free") if is_free else weapon


def is_multiattack(name: str) -> bool:
    return re.match(r"(?i)multi[- ]?attack", name) is not None


def with_options_joined(passages: Sequence[Passage]) -> list[Passage]:
    """Join each option to the action that offers it, so that it has the action's limit."""
    joined: list[Passage] = []
    for passage in passages:
        if joined and _is_an_option_of(joined[-1], passage):
            text = f"{joined[-1].text} {passage.name}. {passage.text}"[: limits.TEXT_LENGTH // 2]
            joined[-1] = joined[-1]._replace(text=text, readings=())
        else:
            joined.append(passage)
    return joined


def _is_an_option_of(action: Passage, passage: Passage) -> bool:
    """Say whether this is one of an action's breaths, or a `Second Roar` after a limited `Roar`."""
    kind = passage.name.lower().rpartition(" ")[2]
    if kind == "breath" and "following breath" in action.text[:100]:
        return True
    is_its_kind = without_parentheses(action.name).lower() == kind and bool(_limits(action.name))
    return is_its_kind and not looks_like_an_attack(passage.text)


def _readings(passage: Passage) -> Iterator[str]:
    return filter(None, passage.readings or [passage.text])


def _multiattack(passage: Passage, weapons: Sequence[Weapon]) -> Multiattack:
    for reading in _readings(passage):
        if (found := read_multiattack(reading, weapons)).weapons:
            return found if passage.text in (reading, "") else found._replace(is_whole=False)
    return Multiattack([])


def _weapons(actions: Sequence[Passage]) -> Attacks:
    namesakes = Counter(without_parentheses(passage.name).lower() for passage in actions)
    attacks = Attacks()
    for passage in actions:
        short = without_parentheses(passage.name).lower()
        weapon = _weapon(passage, passage.name.lower() if namesakes[short] > 1 else short)
        if weapon is None or any(other.name == weapon.name for other in attacks.weapons):
            if any(map(_may_be_an_attack, _readings(passage))):
                attacks.unread.append(passage.name or "unnamed attack")
            continue
        attacks.weapons.append(weapon)
        if not _says_all(weapon, passage):
            attacks.partly_read.append(passage.name)
        elif not weapon.save:  # The text of a breath also describes it, so it is kept.
            attacks.covered.append(passage)
    return attacks


def _may_be_an_attack(text: str) -> bool:
    return (
        has_dice(text) or looks_like_an_attack(text) or bool(re.search(r"[0-9] \w+ damage", text))
    )


def _weapon(passage: Passage, name: str) -> Weapon | None:
    # A file's fields cannot say that the dice of a save are rolled later, or are no damage.
    if re.search(r"(?i)saving throw", passage.text) and not looks_like_an_attack(passage.text):
        readings = list(_readings(passage))
        if read_attack(passage.text) is None and not any(map(looks_like_an_attack, readings)):
            return None
    for reading in _readings(passage):
        if (attack := read_attack(reading)) is None:
            continue
        if "save" in attack.settings and (own := first_option(passage.text)):
            name = own.lower()
        try:
            plain_name = re.sub("[=,]", "", name)[: limits.NAME_LENGTH]
            # The tactics would use a bonus action each turn, whether or not its target fits.
            cost = (
                {"cost": "bonus"}
                if passage.section == "bonus action" and attack.is_for_anyone
                else {}
            )
            return amended(Weapon(plain_name), attack.settings | _limits(passage.name) | cost)
        except Refused:
            continue
    return None


def _says_all(weapon: Weapon, passage: Passage) -> bool:
    """Say whether the weapon has all that the passage's name and text say, and as they say it."""
    if passage.name != without_parentheses(passage.name) and not weapon.is_limited:
        return False
    attack = read_attack(passage.text or next(_readings(passage)))
    try:
        return attack is not None and attack.is_whole and amended(weapon, attack.settings) == weapon
    except Refused:
        return False


def _limits(name: str) -> dict[str, object]:
    if least := re.search(r"(?i)recharge\D{0,3}([1-6])", name):
        return {"recharge": least[1]}
    short_rest = {"short_rest": True} if re.search(r"(?i)short|/ ?rest", name) else {}
    if daily := re.search(r"(?i)([0-9]{1,2}) ?/ ?(?:day|(?:short |long )?rest)", name):
        return {"uses": daily[1], **short_rest}
    return {"uses": 1, **short_rest} if re.search(r"(?i)\brest\b", name) else {}


def _with_magic_and_legendary_costs(
    weapons: Sequence[Weapon], passages: Sequence[Passage]
) -> list[Weapon]:
    """Return the weapons, made magical by any trait and priced by any legendary action."""
    costs: dict[str, int] = {}
    for passage in passages:
        if passage.section != "legendary":
            continue
        name = without_parentheses(passage.name).lower()
        namesake = [weapon.name for weapon in weapons if weapon.name == name]
        if len(made := namesake or read_multiattack(passage.text, weapons).weapons) == 1:
            cost = re.search(r"(?i)costs ([1-9])", passage.name)
            costs.setdefault(made[0], int(cost[1]) if cost else 1)
    are_magical = any("weapon attacks are magical" in passage.text for passage in passages)
    return [
        evolve(
            weapon,
            legendary=costs.get(weapon.name, weapon.legendary),
            magical=weapon.magical or (are_magical and not weapon.save),
        )
        for weapon in weapons
    ]
