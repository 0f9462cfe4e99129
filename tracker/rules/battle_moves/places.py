"""Named places, which are secure, untenable or open, and what leaving one ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.facts import Movement
from tracker.engine.actions.params.values import Choice, Words
from tracker.engine.mechanics.roster import place_named, place_names
from tracker.engine.presentation import Row
from tracker.engine.state.common import COVER, HOLD, NAMED_PLACE, PLACE
from tracker.engine.state.events import (
    Event,
    HouseRuleChanged,
    Joined,
    Moved,
    PassEnded,
    PersonEvent,
    StatusEnded,
    StatusGained,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source, Stat
from tracker.engine.state.names import existing
from tracker.engine.state.reactions import on
from tracker.language.syntax import Readings, WordsSyntax, syntax_for
from tracker.language.words import Word, join
from tracker.model.text import listing
from tracker.rules.battle_moves import house
from tracker.rules.battle_moves.statuses import (
    EXPOSED,
    HOLDING_ON,
    PINNED,
    STRAINED,
    SUPPRESSED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import FOOTING, FOOTINGS, OPEN, SECURE, UNTENABLE_PLACE

UNTIL_THEY_MOVE = (PINNED, EXPOSED)


class FootingChanged(Event):
    place: str
    before: str


def footing(fight: Fight, place: str | None) -> str:
    if not place:
        return OPEN
    known = (one for one in fight.features(NAMED_PLACE) if one.name == place)
    return next(map(FOOTING.of, known), None) or fight[house.FOOTING]


def set_footing(fight: Fight, place: str, state: str) -> None:
    fight.events.emit(FootingChanged(place, footing(fight, place)))
    known = [feature for feature in fight.features(NAMED_PLACE) if feature.name == place]
    fight.set_memo(known[0] if known else fight.add_feature(NAMED_PLACE, place), FOOTING, state)
    fight.say(f"{place} is {state}")


def untenable(who: Fighter) -> bool:
    return who.has(UNTENABLE) or footing(who.fight, who[PLACE]) == UNTENABLE_PLACE


def make_untenable(who: Fighter) -> None:
    """Makes their place untenable or, if they are in none, their course."""
    if place := who[PLACE]:
        set_footing(who.fight, place, UNTENABLE_PLACE)
    else:
        who.gain(UNTENABLE)


class PlaceName(Words):
    """A place, new or known."""


@syntax_for(PlaceName)
class PlaceNameSyntax(WordsSyntax):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """One word after a known place is its state, even if mistyped."""
        if len(words) > 1 and existing(join(words[:-1]).text, self.param.known(call)):
            words = words[:-1]
        return super().readings(call, words)


WHICH_PLACE = PlaceName("place", lambda call: place_names(call.fight))
STATE = Choice("state", FOOTINGS)


@action(
    "Position",
    "Say how a named place stands",
    params=(WHICH_PLACE, STATE),
    source=Source.HOUSE,
)
def position(call: ActionCall) -> None:
    set_footing(call.fight, place_named(call.fight, call[WHICH_PLACE]), call[STATE])


def _held_off_by(who: Fighter) -> list[Fighter]:
    """The one who suppressed them or, when it was the GM, every enemy."""
    if not (status := who.status(SUPPRESSED)):
        return []
    if holder := who.fight.get(status.other):
        return [holder]
    return [one for one in who.fight.everyone if one.side != who.side and not one.out]


def against_advancing(call: ActionCall) -> Iterator[str]:
    """Reasons against any ruleset's action that is a movement."""
    holders = _held_off_by(call.actor)
    for fact in call.facts if holders else ():
        if isinstance(fact, Movement) and (ahead := list(filter(fact.advances_on, holders))):
            yield f"{call.actor} is suppressed, and cannot advance on {listing(map(str, ahead))}"


@on(Movement)
def setting_out_is_moving(fight: Fight, event: Movement) -> None:
    """It counts even where no square or place records it."""
    event.who.lose(*UNTIL_THEY_MOVE)


@on(Moved)
def leave_the_position_behind(fight: Fight, event: Moved) -> None:
    """Someone's position is their named place or, if they had none, their square."""
    who = event.who
    stepped = event.from_square not in (None, event.to_square)
    changed_place = event.from_place != event.to_place
    left = changed_place if event.from_place else stepped
    if left:
        _forfeit(who, HOLD)
    if left and not fight[house.COVER_TRAVELS]:
        _forfeit(who, COVER)
    if stepped or changed_place:
        who.lose(*UNTIL_THEY_MOVE)
    if left and event.from_place:
        who.lose(UNTENABLE, HOLDING_ON)


@on(FootingChanged)
def hold_needs_a_secure_place(fight: Fight, event: FootingChanged) -> None:
    overrun = event.before == SECURE and footing(fight, event.place) != SECURE
    for who in fight.everyone:
        if who[PLACE] == event.place:
            if overrun:
                _forfeit(who, HOLD)
            _ease_strain(who)


@on(HouseRuleChanged)
def undeclared_places_follow_the_house(fight: Fight, event: HouseRuleChanged) -> None:
    if event.name == house.FOOTING.name:
        declared = [one.name for one in fight.features(NAMED_PLACE)]
        for place in place_names(fight):
            if place not in declared:
                fight.events.emit(FootingChanged(place, str(event.before)))


@on(Moved, StatusGained, StatusEnded, Joined)
def strain_lasts_while_untenable(fight: Fight, event: PersonEvent) -> None:
    _ease_strain(event.who)


@on(PassEnded)
def remind_of_those_at_risk(fight: Fight, event: PassEnded) -> None:
    at_risk = [who for who in fight.order if who.has(EXPOSED) or untenable(who)]
    if names := [who.name for who in at_risk if not who.out]:
        fight.say(f"Still exposed or untenable: {listing(names, 'and')}")


def _ease_strain(who: Fighter) -> None:
    if who.has(STRAINED) and not untenable(who):
        who.lose(STRAINED)


def _forfeit(who: Fighter, stat: Stat[int]) -> None:
    if who[stat]:
        who.adjust(stat, -who[stat])


def rows(fight: Fight) -> Iterable[Row]:
    order = fight.order
    for place in place_names(fight):
        there = ", ".join(who.name for who in order if who[PLACE] == place)
        yield place, f"{footing(fight, place)}: {there or 'nobody'}"


REACTIONS = (
    setting_out_is_moving,
    leave_the_position_behind,
    hold_needs_a_secure_place,
    undeclared_places_follow_the_house,
    strain_lasts_while_untenable,
    remind_of_those_at_risk,
)
