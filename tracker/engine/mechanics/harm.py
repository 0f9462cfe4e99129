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


class DamageRolled(PersonEvent):
    """Heard before the roll is final, so that whoever would take it may reroll."""

    rolled: Rolled
    tags: frozenset[str] = frozenset()  # the words that the GM's `damage` command ended with
    scale: Callable[[int], int] = int  # what the roll comes to, where it is halved or tripled
    protected: bool = True  # armour and cover will count


class Struck(PersonEvent):
    """They are dealing the target damage, and all that adds to it has been counted."""

    target: Fighter


class BlowDeepened(PersonEvent):
    """Their last blow has done the target this much more damage."""

    target: Fighter
    amount: int


class Hurt(PersonEvent):
    """Heard at once, so that each blow of several has its own consequences."""

    amount: int  # what armour let through, before any cover
    hp_before: int | None
    hp_lost: int  # with what was beyond their last hit point
    tags: frozenset[str]


def roll_damage(target: Fighter, spec: RollSpec, *, times: int = 1, protected: bool = True) -> int:
    """Rolls damage, letting the one who takes it use any rerolls they have."""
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
    """One reported roll serves everyone in a blast, but a reroll is only its taker's."""
    own = thrown.for_one(target, by_name=by_name)
    target.fight.events.announce(
        DamageRolled(target, own, tags, lambda total: total // 2 if half else total)
    )
    return max(0, own.report() if own.rerolls or own.spent else own.total)


def strike(
    source: Fighter,
    target: Fighter,
    amount: int,
    *,
    extra: Sequence[Modifier] = (),
    tags: frozenset[str] = frozenset(),
) -> int:
    """A blow that someone deals, which the rulesets may add to and remember."""
    added = [*extra, *blow_modifiers(source, target)]
    source.fight.events.announce(Struck(source, target))
    return hurt(target, amount, source, extra=added, tags=tags)


def attack_modifiers(attacker: Fighter, target: Fighter) -> list[Modifier]:
    rules = attacker.fight.rules
    return [one for added in rules.attack_modifiers for one in added(attacker, target)]


def blow_modifiers(source: Fighter, target: Fighter) -> list[Modifier]:
    return [one for added in source.fight.rules.blow_modifiers for one in added(source, target)]


def hurt(
    target: Fighter,
    amount: int,
    source: Fighter | None = None,
    *,
    extra: Sequence[Modifier] = (),
    tags: frozenset[str] = frozenset(),
    armour: bool = True,
    cover: bool = True,
) -> int:
    """Returns what got through to the hit points."""
    fight = target.fight
    changes, hp_before = list(extra), target.hp
    if armour and amount > 0:
        changes += fight.rules.base.protection(target)
        if soak := fight.rules.base.soak(target):
            changes.append(Modifier(-roll_dice(fight, soak.spec).report(), soak.why))
    left = through_armour = max(0, amount + total_of(changes))
    if cover and (absorbed := min(left, target[COVER])):
        target[COVER] -= absorbed
        changes.append(Modifier(-absorbed, fight.rules.base.cover_name))
        left -= absorbed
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
    fight.events.announce(Hurt(target, through_armour, hp_before, left, tags))
    return left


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
