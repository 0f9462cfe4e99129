"""Damage and healing: protection first, then cover, then hit points."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tracker.engine.mechanics.rolling import Rolled, roll_dice
from tracker.engine.state.common import COVER, DAMAGE_TAKEN
from tracker.engine.state.events import HpChanged, PersonEvent
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.recorder import person_of
from tracker.engine.state.rolls import RollSpec
from tracker.model import limits
from tracker.model.facts import Damage, Healing
from tracker.model.modifiers import Modifier, total_of
from tracker.model.state import Status

SAME_BLOW = "same blow"  # This tag marks damage that adds to a blow, and is no second hit.
NO_ATTACK = "no attack"  # This tag marks damage that no attack has dealt, such as a blast's.

# Given how much has been added to a blow, this returns what resistances and the like do to it.
Defences = Callable[[int], Sequence[Modifier]]


def _no_defences(added: int) -> Sequence[Modifier]:
    return ()


class DamageRolled(PersonEvent):
    """Damage has been rolled against a fighter. It is not final, so that they may reroll it."""

    rolled: Rolled
    tags: frozenset[str] = frozenset()  # the words that the GM's `damage` command ended with
    scale: Callable[[int], int] = int  # what the roll comes to, where it is halved or tripled
    protected: bool = True  # armour and cover will count


class Struck(PersonEvent):
    """A fighter is dealing damage to the target, and every modifier has been counted."""

    target: Fighter


class BlowDeepened(PersonEvent):
    """A fighter's last blow has done the target `amount` more damage."""

    target: Fighter
    amount: int


class AboutToBeHurt(PersonEvent):
    """Damage has got past a fighter's armour, and there is still time to give them cover."""

    amount: int


class Hurt(PersonEvent):
    """A fighter has taken damage.

    It is announced at once, so each blow has its own consequences.
    """

    amount: int  # what armour let through, before any cover
    hp_before: int | None
    hp_lost: int  # including what was beyond their last hit point
    tags: frozenset[str]
    source: Fighter | None
    amount_with: Callable[[int], int]  # what `amount` would be, had so many points been added


def roll_damage(target: Fighter, spec: RollSpec, *, times: int = 1, protected: bool = True) -> int:
    """Roll damage and return the total, letting the target use any rerolls that they have."""
    rolled = roll_dice(
        target.fight, spec._replace(spendable=target.fight.rules.base.reroll_pool), taker=target
    )
    target.fight.events.announce(
        DamageRolled(target, rolled, frozenset(), lambda total: times * total, protected)
    )
    return times * max(0, rolled.report())


def share_of(
    thrown: Rolled,
    target: Fighter,
    tags: frozenset[str] = frozenset(),
    *,
    by_name: bool = False,
    half: bool = False,
) -> int:
    """Return one target's total from a damage roll that everyone in a blast shares.

    A reroll changes only that target's total.
    """
    own = thrown.copy_for(target, by_name=by_name)
    target.fight.events.announce(
        DamageRolled(target, own, tags, lambda total: total // 2 if half else total)
    )
    return max(0, own.report() if own.rerolls or own.spent else own.total)


def strike(
    source: Fighter,
    target: Fighter,
    amount: int,
    *,
    defences: Defences = _no_defences,
    tags: frozenset[str] = frozenset(),
) -> int:
    """Deal a blow from one fighter to another, and return the damage that got through.

    The rulesets may add to the blow, and remember it.
    """
    added = blow_modifiers(source, target)
    source.fight.events.announce(Struck(source, target))
    return hurt(target, amount, source, added=added, defences=defences, tags=tags)


def attack_modifiers(attacker: Fighter, target: Fighter | None) -> list[Modifier]:
    rules = attacker.fight.rules
    return [modifier for hook in rules.attack_modifiers for modifier in hook(attacker, target)]


def blow_modifiers(source: Fighter, target: Fighter) -> list[Modifier]:
    rules = source.fight.rules
    return [modifier for hook in rules.blow_modifiers for modifier in hook(source, target)]


def hurt(
    target: Fighter,
    amount: int,
    source: Fighter | None = None,
    *,
    added: Sequence[Modifier] = (),
    defences: Defences = _no_defences,
    tags: frozenset[str] = frozenset(),
    armour: bool = True,
    cover: bool = True,
) -> int:
    """Apply damage to the target, and return how much got through to their hit points."""
    fight = target.fight
    bonus, hp_before = total_of(added), target.hp
    changes = [*added, *defences(bonus)]
    protection = list(fight.rules.base.protection(target)) if armour else []
    if armour and (amount > 0 or total_of(changes) > 0):
        if soak := fight.rules.base.soak(target):
            protection.append(Modifier(-roll_dice(fight, soak.spec).report(), soak.why))
        changes += protection
    left = through_armour = max(0, amount + total_of(changes))

    def amount_with(more: int) -> int:
        return max(0, amount + bonus + more + total_of([*defences(bonus + more), *protection]))

    if cover and left > target[COVER]:
        fight.events.announce(AboutToBeHurt(target, left))
    if cover and (absorbed := min(left, target[COVER])):
        target[COVER] -= absorbed
        target.record_change(fight.rules.base.cover_name, target[COVER] + absorbed, target[COVER])
        changes.append(Modifier(-absorbed, fight.rules.base.cover_name))
        left -= absorbed
    if armour and (stand := _last_stand(target, left, through_armour, tags)):
        changes.append(stand)
        left += stand.amount
    statuses_before = target.statuses if fight.recorder.is_read else []
    if hp_before is None:
        target[DAMAGE_TAKEN] += left
    else:
        set_hp(target, hp_before - left)
    damage = Damage(target.person, left)
    if fight.recorder.is_read:
        damage.source, damage.rolled = person_of(source), amount
        damage.modifiers = tuple(change for change in changes if change.amount)
        damage.overkill = 0 if hp_before is None else max(0, left - max(0, hp_before))
        damage.hp_before, damage.after = hp_before, _hp_or_damage_taken(target)
    fight.recorder.add(damage)
    if fight.recorder.is_read:
        _record_derived_statuses(target, statuses_before)
    fight.events.announce(Hurt(target, through_armour, hp_before, left, tags, source, amount_with))
    return left


def _last_stand(who: Fighter, loss: int, amount: int, tags: frozenset[str]) -> Modifier | None:
    """Return the change to a felling loss of HP that leaves 1, if the rules give them that."""
    if who.hp is None or not 0 < who.hp <= loss:
        return None
    why = who.fight.rules.base.last_stand(who, amount, tags)
    return Modifier(who.hp - 1 - loss, why) if why else None


def _record_derived_statuses(who: Fighter, before: list[Status]) -> None:
    """Record each status that their new HP brings, such as dying, if its rule has words for it."""
    for status in who.statuses:
        is_new = all(earlier.name != status.name for earlier in before)
        if is_new and who.fight.rules.status(status.name).gained:
            who.record_status(status, gained=True)


def room_to_heal(who: Fighter) -> int:
    hp, most = who.hp, who.record.max_hp
    if hp is None:
        return who[DAMAGE_TAKEN]
    return limits.NUMBER if most is None else max(0, most - hp)


def heal(target: Fighter, amount: int) -> None:
    amount, hp = min(amount, room_to_heal(target)), target.hp
    if hp is None:
        target[DAMAGE_TAKEN] -= amount
    else:
        set_hp(target, hp + amount)
    target.fight.recorder.add(Healing(target.person, amount, hp, _hp_or_damage_taken(target)))


def _hp_or_damage_taken(who: Fighter) -> int:
    return who[DAMAGE_TAKEN] if who.hp is None else who.hp


def set_hp(who: Fighter, hp: int) -> None:
    before, most = who.hp, who.record.max_hp
    floor = -limits.NUMBER if who.fight.rules.base.hp_below_zero else 0
    hp = min(limits.NUMBER, max(floor, hp))
    who.change(hp=hp, max_hp=max(0, hp) if most is None else most)
    if hp != before:
        who.fight.events.emit(HpChanged(who, before, hp))
