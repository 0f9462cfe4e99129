"""Areas that last, and act on whoever enters them or spends a turn there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from tracker.engine.mechanics.walking import Stepped
from tracker.engine.state.common import DAMAGE, SURROUNDS
from tracker.engine.state.events import Left, Moved, StatusEnded, TurnBegan, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import FeatureKind, FeatureMemo, Memo
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rules import PendingHarm
from tracker.model.state import Feature, Square, Status
from tracker.rules.d20 import space
from tracker.rules.d20.casting.effects import Effects
from tracker.rules.d20.casting.targets import is_exposed, is_harmful, template_of
from tracker.rules.d20.conditions import CONCENTRATING, IN_THE_AREA, SUSTAINING
from tracker.rules.d20.extra_damage import this_turn
from tracker.rules.d20.reaction_spells import CAST
from tracker.rules.d20.spell_slots import Casting, keeping_up, still_going
from tracker.rules.d20.spellbook.catalogue import spell_named
from tracker.rules.d20.spellbook.spell import Spell

ZONE = FeatureKind("zone", "░", layer=1, look="danger", public=True)
_CASTER, _SPELL = FeatureMemo("caster", ""), FeatureMemo("spell", "")
_CAUGHT = Phrases("", "catches {target} in the {status}")


class Zone(NamedTuple):
    casting: Casting
    feature: Feature | None  # None with no map

    def holds(self, who: Fighter, square: Square | None) -> bool:
        caster, spell = self.casting.caster, self.casting.spell
        if not is_exposed(caster, spell, who):
            return False
        if self.feature and square:
            return square in self.feature.squares
        return any(_puts_them_in(status, caster.id, spell) for status in who.all_of(IN_THE_AREA))


def _puts_them_in(status: Status, caster: str, spell: Spell) -> bool:
    """Say whether an `in the area` is about this zone. The GM's own may not say which it means."""
    return status.other in (None, caster) and status.about in ("", spell.name)


def zones_in(fight: Fight) -> list[Zone]:
    keepers = (CONCENTRATING.name, SUSTAINING.name)
    going = [
        (record.id, spell)
        for record in fight.state.combatants.values()
        for status in record.statuses
        if status.name in keepers
        and status.about
        and (spell := spell_named(fight, status.about)).zone
    ]
    return [
        Zone(still_going(fight.by_id(caster), spell), _feature_of(fight, caster, spell))
        for caster, spell in going
    ]


def _feature_of(fight: Fight, caster: str, spell: Spell) -> Feature | None:
    return next(
        (
            it
            for it in fight.features(ZONE)
            if (_CASTER.of(it), _SPELL.of(it)) == (caster, spell.name)
        ),
        None,
    )


def lay_zone(casting: Casting, aim: Square | None, named: Sequence[Fighter]) -> None:
    """Put the spell's zone on the map, or with no point to aim at, on those who were named."""
    caster, spell = casting.caster, casting.spell
    _clear(caster.fight, caster.id, spell)
    if aim:
        _draw(caster, spell, aim)
        return
    for who in named:
        who.gain(IN_THE_AREA, other=caster.id, about=spell.name, stacks=True)


def _draw(caster: Fighter, spell: Spell, aim: Square) -> None:
    fight, template = caster.fight, template_of(spell)
    assert template is not None and caster.at is not None
    squares = template.squares(fight, caster.at, aim)
    if feature := _feature_of(fight, caster.id, spell):
        if feature.squares != squares:
            fight.put_feature(evolve(feature, squares=squares))
    else:
        feature = fight.set_memo(fight.add_feature(ZONE, str(spell), squares), _CASTER, caster.id)
        feature = fight.set_memo(feature, _SPELL, spell.name)
        if not spell.range:
            fight.set_memo(feature, SURROUNDS, caster.id)


def _clear(fight: Fight, caster: str, spell: Spell) -> None:
    if feature := _feature_of(fight, caster, spell):
        fight.remove_feature(feature)
    for who in fight.bearers(IN_THE_AREA):
        for status in who.all_of(IN_THE_AREA):
            if _puts_them_in(status, caster, spell):
                who.drop_status(status, quietly=True)


@on(StatusEnded)
def clear_a_zone_that_has_ended(fight: Fight, event: StatusEnded) -> None:
    status = event.status
    if status.name in (CONCENTRATING.name, SUSTAINING.name) and status.about:
        spell = spell_named(fight, status.about)
        if spell.zone and not keeping_up(event.who, spell):
            _clear(fight, event.who.id, spell)


@on(Left)
def clear_the_zones_of_whoever_leaves(fight: Fight, event: Left) -> None:
    drawn = (_SPELL.of(feature) for feature in fight.features(ZONE))
    named = (
        status.about for who in fight.bearers(IN_THE_AREA) for status in who.all_of(IN_THE_AREA)
    )
    for name in filter(None, dict.fromkeys([*drawn, *named])):
        _clear(fight, event.id, spell_named(fight, name))


def _act_on(zone: Zone, who: Fighter) -> None:
    """Apply the zone's spell, at most once a turn unless it acts at every step."""
    casting, fight = zone.casting, who.fight
    caster, spell = casting.caster, casting.spell
    last_caught = Memo(f"caught by {spell.name}", "", lasting=False)
    is_held_already = not spell.damage and all(
        who.has(fight.rules.status(name)) for name in spell.status
    )
    if (
        is_held_already
        or not fight.running
        or (spell.zone != "step" and who[last_caught] == this_turn(fight))
    ):
        return
    who[last_caught] = this_turn(fight)
    with (
        fight.recorder.witnessed(not who.unseen),
        fight.recorder.outcome(CAST, _CAUGHT, caster, who, is_attack=True),
    ):
        fight.recorder.mention("status", spell)
        Effects(casting, [who]).resolve()


def _act_on_whoever_is_inside(who: Fighter, moment: str) -> None:
    for zone in zones_in(who.fight):
        if zone.casting.spell.zone == moment and zone.holds(who, who.at):
            _act_on(zone, who)


@on(TurnBegan)
def act_as_a_turn_begins(fight: Fight, event: TurnBegan) -> None:
    _act_on_whoever_is_inside(event.who, "start")


@on(TurnEnded)
def act_as_a_turn_ends(fight: Fight, event: TurnEnded) -> None:
    _act_on_whoever_is_inside(event.who, "end")


def _entered(who: Fighter, here: Square | None, there: Square) -> list[Zone]:
    """Return the zones that act on someone who goes from here to there."""
    zones = (
        zone
        for zone in zones_in(who.fight)
        if zone.feature and not _is_own_aura(zone, who) and zone.holds(who, there)
    )
    return [
        zone
        for zone in zones
        if zone.casting.spell.zone == "step" or not (here and zone.holds(who, here))
    ]


def _is_own_aura(zone: Zone, who: Fighter) -> bool:
    return zone.casting.caster == who and not zone.casting.spell.range


@on(Stepped)
def act_on_whoever_walks_in(fight: Fight, event: Stepped) -> None:
    who, there = event.who, event.square
    if there is None or event.walk.halted or not fight.state.features:
        return
    for zone in _entered(who, event.from_square, there):
        _act_on(zone, who)
        if who.down or not space.speed(who):
            event.walk.halted = True
            who.move_to(there, event.walk.trodden)
            fight.say(f"{who}'s move ends at {there}")
            return


@on(Moved)
def follow_a_move(fight: Fight, event: Moved) -> None:
    """Carry an aura along with its caster, and catch whoever is put into a zone."""
    who, there = event.who, event.to_square
    if there is None:
        return
    for zone in zones_in(fight):
        if _is_own_aura(zone, who) and who.at:
            _draw(who, zone.casting.spell, who.at)
    if event.from_square and not event.path:
        for zone in _entered(who, event.from_square, there):
            _act_on(zone, who)


def own_sides_zones(who: Fighter) -> frozenset[Square]:
    """Return the squares of their own side's zones that would act on them, if they are outside."""
    if not who.fight.state.features:
        return frozenset()
    return frozenset(
        square
        for casting, feature in zones_in(who.fight)
        if feature
        and who.at not in feature.squares
        and not who.is_enemy_of(casting.caster)
        and casting.spell.range
        and is_harmful(who.fight, casting.spell)
        and is_exposed(casting.caster, casting.spell, who)
        for square in feature.squares
    )


def pending_harm(who: Fighter) -> PendingHarm | None:
    """Return the damage of staying on each square. An aura is left out, since it moves."""
    if not who.fight.state.features:
        return None
    harms = [
        (zone.feature.squares, effect.outcomes)
        for zone in zones_in(who.fight)
        if zone.feature
        and zone.casting.spell.range
        and is_exposed(zone.casting.caster, zone.casting.spell, who)
        for effect in Effects(zone.casting, [who]).expected()
        if effect.what == DAMAGE
    ]
    if not harms:
        return None
    return lambda square: next((amounts for squares, amounts in harms if square in squares), ())


REACTIONS = (
    clear_a_zone_that_has_ended,
    clear_the_zones_of_whoever_leaves,
    act_as_a_turn_begins,
    act_as_a_turn_ends,
    act_on_whoever_walks_in,
    follow_a_move,
)
