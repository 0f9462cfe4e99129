"""The parameters of `cast`, and whom a spell catches."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice

from tracker.engine.actions.action import Verdict
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import Targets, lineup
from tracker.engine.actions.params.values import Position, Typed
from tracker.engine.mechanics import geometry, harm, terrain
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.kinds import Number
from tracker.engine.state.names import matches, new_name, pick
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.narration.grammar import capitalised
from tracker.rules.d20 import space
from tracker.rules.d20.areas import Template, aims, side_of
from tracker.rules.d20.conditions import DEAD, STABLE, still_in_the_fight
from tracker.rules.d20.defences import is_immune_to
from tracker.rules.d20.dying import is_dying
from tracker.rules.d20.spell_slots import (
    Casting,
    casting_of,
    known_spells,
    open_slots,
    spells_in_order,
)
from tracker.rules.d20.spell_text import describe_casting
from tracker.rules.d20.spellbook.catalogue import spell_named, spell_names
from tracker.rules.d20.spellbook.spell import Spell
from tracker.rules.d20.terms import CREATURE_TYPES, FEET, slug
from tracker.rules.d20.values import CREATURE_TYPE, HIGHEST_SLOT, IMMUNE

_MOST_LIT = 30  # squares of range that the map lights up
_MOST_GROUPS = 10  # of targets, to offer
_MOST_WEIGHED = 8  # foes, in finding squares to offer
_LONGEST_OFFERED_HOP = 30  # feet


def template_of(spell: Spell) -> Template | None:
    return Template(spell.area, spell.range) if spell.area else None


def is_harmful(fight: Fight, spell: Spell) -> bool:
    hinders = any(not fight.rules.status(name).good for name in spell.status)
    return bool(spell.damage or spell.save or hinders)


def why_unaffected(spell: Spell, who: Fighter) -> str | None:
    """Return why the spell cannot act on someone. A creature of no known type is affected."""
    kind = who[CREATURE_TYPE]
    if kind in spell.never or (spell.only and kind in CREATURE_TYPES and kind not in spell.only):
        return f"{capitalised(str(spell))} does nothing to {who}, whose type is {kind}"
    if spell.immunity and (spell.immunity in who[IMMUNE] or is_immune_to(who, spell.immunity)):
        return f"{capitalised(str(spell))} does nothing to {who}, who is immune"
    if spell.heal and who.has(DEAD) != spell.revives:
        return f"{who} is not dead" if spell.revives else f"{who} is dead, and is not healed"
    if STABLE.name in spell.status and not is_dying(who):
        return f"{who} is not dying"
    return None


def caught_in_area(caster: Fighter, spell: Spell, aim: Square) -> list[Fighter]:
    fight, origin, template = caster.fight, caster.at, template_of(spell)
    assert origin is not None and template is not None
    inside = (who for who in fight.order if who.at and template.covers(fight, origin, aim, who.at))
    caught = [who for who in inside if is_exposed(caster, spell, who)]
    if spell.push:  # The furthest goes first, and so makes room for the next.
        caught.sort(key=lambda who: space.feet_apart(caster, who) or 0, reverse=True)
    return caught


def is_exposed(caster: Fighter, spell: Spell, who: Fighter) -> bool:
    """Say whether the spell acts on someone who is in its area."""
    if who.out or who.gone or who.record.is_marker or why_unaffected(spell, who):
        return False
    return not spell.chooses or who.is_enemy_of(caster) == is_harmful(caster.fight, spell)


# The parameters


class SpellName(Param[Spell]):
    exhaustive = is_name = True

    def read(self, call: ActionCall, text: str) -> Spell:
        """Return the spell that is meant. Only a whole name means one that the caster lacks."""
        name, known = slug(text), known_spells(call.actor)
        is_whole = name in known or name in spell_names(call.fight)
        if not is_whole and (matches(name, known) or " " in text):
            name = pick(name, known, f"{call.actor} has no spell called")
        return spell_named(call.fight, new_name(name))

    def label(self, value: Spell) -> str:
        return value.name

    def in_a_sentence(self, value: Spell) -> str:
        return str(value)

    def explain(self, value: Spell) -> str:
        return str(value)

    def options(self, call: ActionCall) -> Sequence[Spell]:
        return spells_in_order(call.actor)

    def usual_candidates(self, call: ActionCall) -> Iterable[Spell]:
        return [spell for spell in self.options(call) if spell.time != "reaction"]

    def detail(self, call: ActionCall, value: Spell) -> str:
        return describe_casting(casting_of(call.actor, value))

    def none_to_offer(self, call: ActionCall) -> str:
        return f"{call.actor} has no spells; give some, as in: set {call.actor} spells=fire-bolt"


SPELL = SpellName("spell", prompt="which spell?")


def _slots_to_offer(call: ActionCall) -> list[int]:
    casting = casting_of(call.actor, call[SPELL])
    can_grow = casting.spell.grows and casting.paid_by == "slot"
    return open_slots(call.actor, casting.level + 1) if can_grow else []


SLOT = Typed(
    "slot",
    Number(0, HIGHEST_SLOT),
    keyed=True,
    prompt="with a higher slot?",
    candidates=_slots_to_offer,
).optional()


def casting_in(call: ActionCall) -> Casting:
    return casting_of(call.actor, call[SPELL], call.stated(SLOT))


def _is_aimed_on_the_map(call: ActionCall) -> bool:
    if (spell := call.stated(SPELL)) is None or call.actor.at is None:
        return False
    template = template_of(spell)
    return spell.teleport or bool(template and template.needs_aiming)


def _needs_names(call: ActionCall) -> bool:
    """Say whether the spell acts on people whom the GM must name."""
    if (spell := call.stated(SPELL)) is None or spell.teleport or not spell.has_an_effect:
        return False
    return call.actor.at is None if spell.area else spell.range > 0


class SpellTargets(Targets):
    def read(self, call: ActionCall, text: str) -> Fighter:
        is_half_a_square = text.lstrip("-").isdigit() and not matches(text, _names_in(call.fight))
        if is_half_a_square and (spell := call.stated(SPELL)):
            raise Refused(_why_not_at_a_square(call.actor, spell))
        return super().read(call, text)

    def counts_in_a_group(self, call: ActionCall, who: Fighter) -> bool:
        """A side that is healed includes its fallen."""
        spell = call.stated(SPELL)
        if spell is None or not (spell.heal or STABLE.name in spell.status):
            return not who.down
        return not why_unaffected(spell, who) and (spell.revives or not who.out)

    def aimed(self, call: ActionCall) -> Fighter | None:
        """Return the marked. The selection is usually an enemy, so it serves only for harm."""
        fight, spell, casting = call.fight, call[SPELL], casting_in(call)
        if fight.context.marked:
            return super().aimed(call)
        has_one_target = not spell.area and (casting.rays or casting.most_targets == 1)
        if not (has_one_target and is_harmful(fight, spell)):
            return None
        selected = filter(None, map(fight.get, fight.context.aim))
        return next((who for who in selected if who.is_enemy_of(call.actor)), None)

    def options(self, call: ActionCall) -> Sequence[Fighter]:
        """Return each likely target, after a group of them that the spell has room for."""
        people = [who for who in super().options(call) if not who.gone]
        if call.stated(SPELL) is None:
            return people
        likely = _likely_targets(call, people)
        return [*_groups(call, likely)[:1], *likely, *(who for who in people if who not in likely)]

    def usual_candidates(self, call: ActionCall) -> Iterable[Fighter]:
        likely = _likely_targets(call, super().options(call)) if _needs_names(call) else []
        return [*_groups(call, likely), *likely]


def _names_in(fight: Fight) -> list[str]:
    return [who.name for who in fight.everyone]


def _why_not_at_a_square(caster: Fighter, spell: Spell) -> str:
    if spell.level is None:
        return f"There is no spell called {spell}"
    if caster.at is None:
        return f"{caster} is not on a map, so name the targets"
    return f"{capitalised(str(spell))} is not aimed at a square"


def _likely_targets(call: ActionCall, people: Iterable[Fighter]) -> list[Fighter]:
    """Return the enemies for a harmful spell, or else the friends, whom it could act on."""
    actor, spell = call.actor, call[SPELL]
    harms = is_harmful(call.fight, spell)
    present = (who for who in people if spell.revives or not who.out)
    likely = [
        who
        for who in present
        if who.is_enemy_of(actor) == harms and can_be_named(actor, spell, who)
    ]
    if spell.heal:
        likely.sort(key=lambda who: (not who.down, -harm.room_to_heal(who)))
    return likely


def _groups(call: ActionCall, likely: Sequence[Fighter]) -> list[Fighter]:
    """Return a few groups that are as large as the spell allows, the likeliest first."""
    spell = call[SPELL]
    size = len(likely) if spell.area else min(len(likely), casting_in(call).most_targets)
    if size < 2 or spell.rays:
        return []
    return list(map(lineup, islice(combinations(likely, size), _MOST_GROUPS)))


def can_be_named(caster: Fighter, spell: Spell, who: Fighter) -> bool:
    return not (why_unaffected(spell, who) or isinstance(out_of_range(caster, spell, who), str))


def out_of_range(caster: Fighter, spell: Spell, who: Fighter) -> Verdict:
    if who == caster:
        return None
    if not (spell.range or spell.area):
        return f"{capitalised(str(spell))} acts only on its caster" if spell.has_an_effect else None
    if caster.fight.state.ended:  # There is time to walk over.
        return None
    if spell.needs_sight and not space.can_see(caster, who):
        return f"{capitalised(str(spell))} needs a target that {caster} can see"
    feet = spell.range + (spell.area.feet if spell.area else 0)
    return space.out_of_range(caster, who, feet, f"range of {spell}")


def _must_have_names(call: ActionCall) -> bool:
    """An area that waits may be raised with nobody in it."""
    return _needs_names(call) and not call[SPELL].waits


TARGETS = SpellTargets(
    may_be_self=True, required=_must_have_names, offered=_needs_names, prompt="on whom?"
)


def _squares_in_range(call: ActionCall) -> list[Square]:
    origin, spell = call.actor.at, call[SPELL]
    assert origin is not None
    feet = spell.range or (spell.area.feet if spell.area else 0)
    near = geometry.reachable(origin, min(_MOST_LIT, feet // FEET), frozenset(), True)
    walls = terrain.barriers(call.fight).to_sight
    return [
        square
        for square in near
        if square not in walls and geometry.in_sight(origin, square, walls)
    ]


def _squares_covered(call: ActionCall, aim: Square) -> Collection[Square]:
    origin, template = call.actor.at, template_of(call[SPELL])
    return template.squares(call.fight, origin, aim) if origin and template else [aim]


def _short_hops(call: ActionCall) -> list[Square]:
    origin = call.actor.at
    assert origin is not None
    squares = _squares_in_range(call)
    return [it for it in squares if space.feet_between(origin, it) <= _LONGEST_OFFERED_HOP]


def _squares_worth_aiming_at(call: ActionCall) -> list[Square]:
    """Return a square for each group of foes that can be caught, with friends or without."""
    actor, spell = call.actor, call[SPELL]
    if not _is_aimed_on_the_map(call):
        return []
    if (template := template_of(spell)) is None:
        return _short_hops(call)
    by_distance = sorted(space.enemies_of(actor), key=lambda foe: space.feet_apart(actor, foe) or 0)
    foes = by_distance[:_MOST_WEIGHED]
    found = (
        aim
        for spared in (side_of(actor), [])
        for aim in aims(actor, actor.at, template, foes, spared)
    )
    return list(dict.fromkeys(aim.square for aim in found if aim.square))


def _best_aim(call: ActionCall) -> Square | None:
    """Return the aim that catches the most foes and no friend. A teleport starts where they are."""
    if call[SPELL].teleport:
        return call.actor.at
    return next(iter(_squares_worth_aiming_at(call)), None)


POINT = Position(
    reach=_squares_in_range,
    blast=_squares_covered,
    best=_best_aim,
    candidates=_squares_worth_aiming_at,
    required=lambda call: call.stated(TARGETS) is None,
    prompt="where?",
).only_when(_is_aimed_on_the_map)


def named_targets(call: ActionCall) -> tuple[Fighter, ...]:
    target = call[TARGETS]
    return each_of(target) if target else ()


def point_aimed_at(call: ActionCall) -> Square | None:
    """Return where an area is aimed on the map. One name is a point, and several are not."""
    origin, template, named = call.actor.at, template_of(call[SPELL]), named_targets(call)
    if template and not template.needs_aiming:
        return origin if call[SPELL].zone or not named else None
    if origin is None or len(named) > 1:
        return None
    return named[0].at if named and template else call[POINT]


def caught_by(call: ActionCall) -> list[Fighter]:
    """Return those on whom the spell acts. One with several rays may name someone twice."""
    actor, spell = call.actor, call[SPELL]
    if spell.area and (point := point_aimed_at(call)):
        return caught_in_area(actor, spell, point)
    if not (named := named_targets(call)):
        return [actor] if spell.has_an_effect and not (spell.range or spell.area) else []
    return list(named) if spell.rays else still_in_the_fight(named)
