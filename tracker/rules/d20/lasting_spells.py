"""The statuses that a spell gives, how long they last, and what ends them early."""

from __future__ import annotations

from attrs import evolve

from tracker.engine.mechanics.harm import NO_ATTACK, Hurt
from tracker.engine.state.events import CommandEnded, StatusEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.state import Expiry, Status
from tracker.model.text import listing
from tracker.rules.d20.concentration import statuses_tied_to
from tracker.rules.d20.conditions import CONCENTRATING, CONDITIONS, DEAD, PRONE, STABLE, SUSTAINING
from tracker.rules.d20.damage import Blow
from tracker.rules.d20.defences import is_immune_to
from tracker.rules.d20.spell_slots import Casting, level_memo, still_going
from tracker.rules.d20.spellbook.catalogue import spell_behind, spell_named
from tracker.rules.d20.terms import MAGICAL
from tracker.rules.d20.values import SPELL_DC
from tracker.rules.d20.weapons import Part


def begin_lasting(casting: Casting) -> None:
    """Give the caster the status that lasts as long as the spell. An earlier such spell ends."""
    who, spell = casting.caster, casting.spell
    if casting.is_repeat and spell.moves_on:
        for bearer, status in list(statuses_tied_to(who.fight, who.id)):
            bearer.drop_status(status, quietly=True)
    if spell.lingers and spell.save_ends:
        who[level_memo(spell)] = casting.level
    if not (spell.concentration or spell.lasts) or casting.is_repeat:
        return
    keeper = CONCENTRATING if spell.concentration else SUSTAINING
    for earlier in who.all_of(keeper):
        if spell.concentration or earlier.about == spell.name:
            who.drop_status(earlier, quietly=True)
            name = spell_named(who.fight, earlier.about) if earlier.about else "earlier spell"
            who.fight.say(f"{who}'s {name} ends")
    who.fight.events.settle()
    who.gain(keeper, until=_duration(casting), about=spell.name, stacks=True, quietly=True)
    if spell.lasts:
        who[level_memo(spell)] = casting.level


def _duration(casting: Casting) -> Expiry | None:
    rounds = casting.spell.rounds
    return Expiry("start", rounds, casting.caster.id) if rounds else None


def _end_of_status(casting: Casting, target: Fighter) -> Expiry | None:
    match casting.spell.until:
        case "this-turn":
            return Expiry("end", 0, target.id)
        case "their-next-turn":
            return Expiry("end", 1, target.id)
        case "my-next-turn":
            return Expiry("end", 1, casting.caster.id)
    return None if casting.spell.concentration else _duration(casting)


def statuses_for(casting: Casting, target: Fighter) -> list[str]:
    """Return the spell's statuses to which the target is not immune. The rest need the first."""
    names = casting.spell.status
    return [
        name for name in names if not (is_immune_to(target, name) or is_immune_to(target, names[0]))
    ]


def give_statuses(casting: Casting, target: Fighter) -> None:
    spell, fight = casting.spell, target.fight
    names = statuses_for(casting, target)
    if immune := [name for name in spell.status if is_immune_to(target, name)]:
        fight.tell("is immune to being {status}", target, status=listing(immune))
    for name in names:
        if name in _FOR_GOOD:
            target.add_status(Status(name))
            continue
        is_first = name == next(name for name in names if name not in _FOR_GOOD)
        _replace_status(target, _status(casting, target, name, is_first=is_first))


_FOR_GOOD = (PRONE.name, STABLE.name, DEAD.name)  # These stay when the spell is over.


def _status(casting: Casting, target: Fighter, name: str, *, is_first: bool) -> Status:
    """Return one of the spell's statuses. Only the first has the save and the damage."""
    who, spell = casting.caster, casting.spell
    is_tied = spell.concentration or target != who
    status = Status(
        name,
        until=_end_of_status(casting, target),
        other=who.id if is_tied else None,
        about=spell.name,
        concentration=spell.concentration,
    )
    if is_first and spell.save_ends:
        status = evolve(status, save=spell.save_ends, dc=who.stat(SPELL_DC))
    if is_first and spell.lingers and not spell.save_ends:
        dice, kind = spell.lingers.split()
        status = evolve(status, damage=casting.dice(dice).text, damage_type=kind)
    return status


def _replace_status(who: Fighter, status: Status) -> None:
    """Add a status. A condition may also have another cause, but a spell's own never adds up."""
    is_a_condition = any(status.name == condition.name for condition in CONDITIONS)
    for old in who.record.statuses:
        is_the_same = (old.about, old.other) == (status.about, status.other)
        if old.name == status.name and (is_the_same or not is_a_condition):
            who.drop_status(old, quietly=True)
    who.add_status(status, stacks=True)


def hurt_after_a_failed_save(who: Fighter, status: Status) -> None:
    """Deal the damage of a spell that hurts whoever fails to shake it off."""
    spell, caster = spell_behind(status, who.fight), who.fight.get(status.other)
    if spell and spell.lingers and caster:
        dice, kind = spell.lingers.split()
        part = Part(still_going(caster, spell).dice(dice), kind)
        blow = Blow(caster, [part], frozenset([MAGICAL, NO_ATTACK]))
        blow.deal(who, blow.thrown(who.fight, who))


def end_spells_on(who: Fighter, moment: str) -> None:
    """End each status whose spell ends on `damage` or on `attacking`."""
    for status in who.record.statuses:
        if (spell := spell_behind(status, who.fight)) and spell.ends_on == moment:
            who.drop_status(status)


@on(Hurt)
def end_spells_on_damage(fight: Fight, event: Hurt) -> None:
    if event.amount:
        end_spells_on(event.who, "damage")


@on(StatusEnded)
def end_the_rest_of_the_spell(fight: Fight, event: StatusEnded) -> None:
    """Whoever shakes off one of a spell's statuses is free of all of them."""
    who, ended = event.who, event.status
    if spell_behind(ended, fight) is None:
        return
    rest = [
        it
        for it in who.record.statuses
        if (it.about, it.other) == (ended.about, ended.other) and spell_behind(it, fight)
    ]
    if all(status.name != ended.name for status in rest):  # Otherwise it was only renewed.
        for status in rest:
            who.drop_status(status)


@on(CommandEnded)
def stop_concentrating_on_nothing(fight: Fight, event: CommandEnded) -> None:
    """End a spell that does nothing but hold statuses, once nobody in the fight has them."""
    for who in fight.bearers(CONCENTRATING):
        for status in who.all_of(CONCENTRATING):
            spell = spell_named(fight, status.about) if status.about else None
            if spell and spell.status and not spell.lasts and not _holds_anyone(who):
                who.drop_status(status, quietly=True)
                fight.say(f"{who}'s {spell} holds nobody, and ends")


def _holds_anyone(caster: Fighter) -> bool:
    return any(not who.out for who, _ in statuses_tied_to(caster.fight, caster.id))


REACTIONS = (end_spells_on_damage, end_the_rest_of_the_spell, stop_concentrating_on_nothing)
