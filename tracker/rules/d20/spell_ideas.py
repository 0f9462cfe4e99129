"""The spells that the tactics consider, and at whom."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from tracker.engine.actions.intent import Expectation
from tracker.engine.actions.params.people import lineup
from tracker.engine.advice import OWED, Idea, Outlook
from tracker.engine.mechanics import terrain
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE, TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.model.text import listing, plural
from tracker.rules.d20 import space
from tracker.rules.d20.areas import Template, aims, side_of
from tracker.rules.d20.casting.effects import Effects
from tracker.rules.d20.casting.targets import (
    POINT,
    SPELL,
    TARGETS,
    can_be_named,
    is_harmful,
    template_of,
    why_unaffected,
)
from tracker.rules.d20.casting.zones import zones_in
from tracker.rules.d20.concentration import statuses_tied_to
from tracker.rules.d20.conditions import CONCENTRATING, STABLE
from tracker.rules.d20.dying import is_alive_at_0_hp, is_dying
from tracker.rules.d20.economy import REACTION_NAMES
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.lasting_spells import statuses_for
from tracker.rules.d20.reaction_spells import CAST
from tracker.rules.d20.safe_moves import standpoints
from tracker.rules.d20.spell_slots import Casting, casting_of, known_spells, ready_casting
from tracker.rules.d20.spell_statuses import HUNTERS_MARK, RAGING
from tracker.rules.d20.spell_text import describe_casting
from tracker.rules.d20.spellbook.catalogue import shipped_spell, spell_named
from tracker.rules.d20.spellbook.spell import Spell
from tracker.rules.d20.terms import FEET
from tracker.rules.d20.values import CAST_A_SPELL, FEET_MOVED, TOOK_ACTION, TOOK_BONUS_ACTION

_MOST_TURNS = 3  # for which a lasting spell is counted
_STAYS_IN_A_ZONE = 0.5  # the chance that a foe is still in a zone that cannot follow them
_BADLY_HURT = 0.4  # the share of their HP below which someone is worth healing
_MOST_TRIED = 2  # targets or aims, for each spell


def is_judged_in_duels(spell: Spell) -> bool:
    """Say whether this is a plain attack, which the tactics weigh just as they do a weapon."""
    return spell.level == 0 and bool(spell.damage) and not spell.area and spell.time == "action"


def is_cast_by_the_tactics(spell: Spell) -> bool:
    if spell.time == "reaction":
        return spell.name in REACTION_NAMES
    has_a_worth = spell.damage or spell.heal or spell.status or spell.teleport
    return bool(has_a_worth) and spell.time != "long" and not spell.by_hand


def spell_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    if actor.has(RAGING):
        return
    for name in known_spells(actor):
        spell = spell_named(actor.fight, name)
        is_duelled = is_judged_in_duels(spell) and spell is shipped_spell(name)
        if is_cast_by_the_tactics(spell) and not is_duelled and spell.time != "reaction":
            casting = casting_of(actor, spell)
            if not casting.refusal and _fits_the_turn(outlook, casting):
                yield from _ideas_for(outlook, casting)


def _fits_the_turn(outlook: Outlook, casting: Casting) -> bool:
    """Keep to one action, one bonus action, one spell above a cantrip and one concentration."""
    actor, spell = casting.caster, casting.spell
    if actor[TOOK_BONUS_ACTION if casting.time == "bonus" else TOOK_ACTION]:
        return False
    if casting.is_repeat:
        return True
    if (actor[CAST_A_SPELL] and casting.level) or (
        spell.concentration and actor.has(CONCENTRATING)
    ):
        return False
    if casting.time != "bonus" or actor[TOOK_ACTION]:
        return True
    # A bonus action's spell would rule out a stronger one, so it waits unless it is urgent.
    is_urgent = spell.heal and any(map(is_alive_at_0_hp, outlook.friends))
    return bool(is_urgent or HUNTERS_MARK.name in spell.status)


def _ideas_for(outlook: Outlook, casting: Casting) -> Iterator[Idea]:
    actor, spell = casting.caster, casting.spell
    if spell.teleport:
        yield from _escapes(outlook, casting)
    elif template := template_of(spell):
        yield from _area_ideas(outlook, casting, template)
    elif is_harmful(actor.fight, spell):
        foes = [
            foe for foe in _most_dangerous_first(outlook, spell) if _is_worth_a_cast(casting, foe)
        ]
        count = 1 if spell.rays else casting.most_targets
        groups = [[foe] for foe in foes[:_MOST_TRIED]] if count == 1 else [foes[:count]]
        yield from (_idea(outlook, casting, group) for group in groups if group)
    elif friends := _friends_to_help(outlook, casting):
        yield _idea(outlook, casting, friends[: casting.most_targets])
    elif spell.heal and spell.range == FEET:
        yield from _steps_to_the_dying(outlook)


def _most_dangerous_first(outlook: Outlook, spell: Spell) -> list[Fighter]:
    """Damage is best spent where it fells soonest, and a hindrance where it lasts longest."""

    def danger(foe: Fighter) -> float:
        threat = 1 + outlook.threat(foe, outlook.actor)
        return threat / max(1, foe.hp or 1) if spell.damage else threat

    return sorted(outlook.foes, key=danger, reverse=True)


def _is_worth_a_cast(casting: Casting, who: Fighter) -> bool:
    caster, spell = casting.caster, casting.spell
    if (
        casting.is_repeat
        and not spell.damage
        and any(not it.out for it, _ in statuses_tied_to(caster.fight, caster.id))
    ):
        return False
    is_new = any(not who.has(who.fight.rules.status(name)) for name in statuses_for(casting, who))
    return bool(spell.damage or spell.heal or is_new) and can_be_named(caster, spell, who)


def _friends_to_help(outlook: Outlook, casting: Casting) -> list[Fighter]:
    spell = casting.spell
    ours = [
        who
        for who in (outlook.actor, *outlook.friends)
        if not who.out and _is_worth_a_cast(casting, who)
    ]
    if spell.heal:
        hurt = (who for who in ours if who.hp_at_most(int(_BADLY_HURT * (who.record.max_hp or 0))))
        return sorted(hurt, key=lambda who: who.hp or 0)
    able = (who for who in ours if not who.down or STABLE.name in spell.status)
    return sorted(able, key=lambda who: -outlook.threat(who, outlook.foes[0]))


def _steps_to_the_dying(outlook: Outlook) -> Iterator[Idea]:
    """Yield a move to a fallen friend, unless a word could heal them from here."""
    actor = outlook.actor
    if actor[TACTICS] == "hold" or actor[FEET_MOVED] or ready_casting(actor, "healing-word"):
        return
    for friend in filter(is_dying, outlook.friends):
        beside = (
            square
            for square in standpoints(actor)
            if friend.at and space.feet_between(square, friend.at) == FEET
        )
        if square := next(beside, None):
            yield Idea(Command("move", {"square": square}), f"to heal {friend}", OWED)
            return


def _area_ideas(outlook: Outlook, casting: Casting, template: Template) -> Iterator[Idea]:
    actor, spell = casting.caster, casting.spell
    foes = [foe for foe in outlook.foes if not why_unaffected(spell, foe)]
    spared = [] if spell.chooses else side_of(actor)
    if (
        casting.is_repeat
        and spell.zone
        and any(
            zone.casting.caster == actor and any(zone.holds(foe, foe.at) for foe in foes)
            for zone in zones_in(actor.fight)
        )
    ):
        return
    for square, caught in aims(actor, actor.at, template, foes, spared)[:_MOST_TRIED]:
        idea = _idea(
            outlook, casting, caught, f"it catches {plural(len(caught), 'foe')} and no friend"
        )
        if square:
            point = {POINT.name: square} if template.needs_aiming else {}
            idea = idea._replace(command=Command(CAST, {SPELL.name: spell.name, **point}))
        yield idea


def _escapes(outlook: Outlook, casting: Casting) -> Iterator[Idea]:
    actor, spell = casting.caster, casting.spell
    if (
        actor.at is None
        or not space.adjacent_enemy(actor)
        or not actor.hp_at_most((actor.record.max_hp or 0) // 2)
    ):
        return
    (x, y), far = actor.at, spell.range // FEET
    hops = (
        Square(x + dx, y + dy) for dx, dy in product((-far, -far // 2, 0, far // 2, far), repeat=2)
    )
    free = [
        square
        for square in hops
        if square.on_field
        and not GRID.obstacle(actor, square)
        and terrain.in_sight(actor.fight, actor.at, square)
    ]
    if free:
        safest = min(free, key=outlook.danger)
        command = Command(CAST, {SPELL.name: spell.name, POINT.name: safest})
        yield Idea(
            command,
            "to get away",
            outlook.danger() - outlook.danger(safest),
            is_extra=casting.time == "bonus",
        )


def _idea(outlook: Outlook, casting: Casting, targets: Sequence[Fighter], why: str = "") -> Idea:
    spell = casting.spell
    named = (
        {TARGETS.name: TARGETS.to_argument(lineup(targets))} if spell.range or spell.area else {}
    )
    if not why:
        people = listing(map(str, targets), "and")
        why = (
            f"{people} needs healing"
            if spell.heal and not targets[1:]
            else describe_casting(casting)
        )
    later = list(_later_effects(outlook, casting, targets))
    return Idea(
        Command(CAST, {SPELL.name: spell.name, **named}),
        why,
        later=later,
        is_extra=casting.time == "bonus",
    )


def _later_effects(
    outlook: Outlook, casting: Casting, targets: Sequence[Fighter]
) -> Iterator[Expectation]:
    """Yield what a lasting spell is expected to do after this turn, as so many more castings."""
    spell = casting.spell
    holds = spell.status and not spell.until and spell.rounds != 1 and not spell.ends_on
    if not (holds or spell.waits or (spell.lasts and not casting.is_repeat)):
        return
    turns = _turns_left(outlook)
    for effect in Effects(casting, targets).expected():
        if effect.what != DAMAGE:
            times = (
                min(turns, effect.amount / max(0.01, 1 - effect.amount))
                if spell.save_ends
                else turns
            )
        elif spell.zone:
            times = spell.waits + turns * (_STAYS_IN_A_ZONE if spell.range else 1)
        else:
            times = turns if spell.again == "bonus" else turns / 3 if spell.again else 0
        yield _repeated(effect, times + (spell.waits and effect.what != DAMAGE))


def _repeated(effect: Expectation, times: float) -> Expectation:
    outcomes = tuple((round(amount * times), chance) for amount, chance in effect.outcomes)
    return effect._replace(amount=effect.amount * times, outcomes=outcomes)


def _turns_left(outlook: Outlook) -> float:
    """Return about how many more turns the fight will have after this one."""
    ours = (who for who in (outlook.actor, *outlook.friends) if not who.down)
    each_round = sum(outlook.threat(who, outlook.foes[0]) for who in ours)
    return min(
        _MOST_TURNS, max(0, sum(foe.hp or 0 for foe in outlook.foes) / max(1, each_round) - 1)
    )
