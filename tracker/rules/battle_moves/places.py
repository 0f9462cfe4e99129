"""Named places, which are secure, untenable or open, and what leaving one ends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Choice, Words
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.roster import place_named, place_names
from tracker.engine.mechanics.walking import Travelled
from tracker.engine.presentation import Row
from tracker.engine.state.common import COVER, HOLD, NAMED_PLACE, PLACE
from tracker.engine.state.events import (
    Edited,
    Event,
    HouseRuleChanged,
    Joined,
    Left,
    Moved,
    PassEnded,
    PersonEvent,
    StatusEnded,
    StatusGained,
    WentOut,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo, Source, Stat
from tracker.engine.state.names import existing
from tracker.engine.state.reactions import on
from tracker.language.syntax import Readings, WordsSyntax, syntax_for
from tracker.language.words import Word, join
from tracker.model.state import Square
from tracker.model.text import listing
from tracker.rules.battle_moves import house
from tracker.rules.battle_moves.statuses import (
    EXPOSED,
    HOLDING_ON,
    PINNED,
    SAFE,
    STRAINED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import (
    COVER_AT,
    FOOTING,
    FOOTINGS,
    HOLD_AT,
    OPEN,
    POSITION_IS_LOST,
    SECURE,
    UNTENABLE_AT,
    UNTENABLE_PLACE,
)

UNTIL_THEY_MOVE = (PINNED, EXPOSED)
_LARGEST_POSITION = 40  # A wider search would hold up a key.


class FootingChanged(Event):
    place: str
    before: str


def footing(fight: Fight, place: str | None) -> str:
    if not place:
        return OPEN
    return declared_footing(fight, place) or fight[house.FOOTING]


def declared_footing(fight: Fight, place: str) -> str | None:
    known = (feature for feature in fight.features(NAMED_PLACE) if feature.name == place)
    return next(map(FOOTING.of, known), None)


def set_footing(fight: Fight, place: str, state: str) -> None:
    is_watched = any(who[PLACE] == place and not who.unseen for who in fight.everyone)
    with fight.recorder.witnessed(is_watched):
        fight.events.emit(FootingChanged(place, footing(fight, place)))
        known = [feature for feature in fight.features(NAMED_PLACE) if feature.name == place]
        fight.set_memo(known[0] if known else fight.add_feature(NAMED_PLACE, place), FOOTING, state)
        fight.tell("the {place} is {state}", place=place, state=state)


def untenable(who: Fighter) -> bool:
    return who.has(UNTENABLE) or footing(who.fight, who[PLACE]) == UNTENABLE_PLACE


def make_untenable(who: Fighter) -> None:
    """Make the fighter's position untenable, whether it is a named place or a part of the map."""
    if place := who[PLACE]:
        set_footing(who.fight, place, UNTENABLE_PLACE)
    elif on_a_map(who):
        middle = _middle_of_position(who)
        for friend in _unplaced_friends(who):
            if in_position(friend, middle):
                _share_lost_position(friend, middle)
    else:
        who.gain(UNTENABLE)


def _unplaced_friends(who: Fighter) -> list[Fighter]:
    """Return those of the fighter's side who are in no named place, the fighter included."""
    side = (other for other in who.fight.everyone if other.side == who.side)
    return [other for other in side if other == who or not (other.out or other[PLACE])]


def _middle_of_position(who: Fighter) -> Square | None:
    """Return the middle of the defended position that the fighter is in, or else their square."""
    held = (middle_of(each, HOLD_AT) for each in [who, *_unplaced_friends(who)] if each[HOLD])
    return next((middle for middle in held if in_position(who, middle)), who.at)


def _share_lost_position(who: Fighter, middle: Square | None) -> None:
    who.gain(UNTENABLE)
    who[UNTENABLE_AT], who[POSITION_IS_LOST] = str(middle), True


class PlaceName(Words):
    """A parameter for the name of a place, new or known."""


@syntax_for(PlaceName)
class PlaceNameSyntax(WordsSyntax):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Read a place's name. One word after a known place is its state, even if mistyped."""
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


def on_a_map(who: Fighter) -> bool:
    return who.at is not None and bool(who.fight.rules.base.field_unit)


def middle_of(who: Fighter, memo: Memo[str]) -> Square | None:
    """Return the middle of the position that the memo records, or else the fighter's square."""
    return Square.read(who[memo]) if who[memo] else who.at


def squares_round(fight: Fight, middle: Square) -> list[Square]:
    """Return the squares of a position, which reaches only as far as one could walk."""
    size, measure = min(fight[house.POSITION_SIZE], _LARGEST_POSITION), fight.rules.base.measure
    has_diagonals = measure(fight, Square(0, 0), Square(1, 1)) < 2
    walked = geometry.reachable(middle, size, terrain.barriers(fight).to_feet, has_diagonals)
    return [square for square in walked if measure(fight, middle, square) <= size]


def in_position(who: Fighter, middle: Square | None) -> bool:
    return middle is not None and who.at in squares_round(who.fight, middle)


@on(Travelled)
def leave_position_on_travel(fight: Fight, event: Travelled) -> None:
    event.who.lose(*UNTIL_THEY_MOVE)
    if not event.who[PLACE]:
        _lose_all(event.who, HOLD)


def _has_left(event: Moved, memo: Memo[str]) -> bool:
    """Say whether the move leaves the position that the memo records, and update the memo.

    With no map, the position is the named place or, if the fighter was in none, their square.
    """
    who = event.who
    if event.from_place not in (None, event.to_place):
        left = True
    elif not (event.from_square and who.fight.rules.base.field_unit):
        left = not event.from_place and event.from_square not in (None, event.to_square)
    else:
        who[memo] = who[memo] or str(event.from_square)
        left = not in_position(who, middle_of(who, memo))
    if left:
        del who[memo]
    return left


@on(Moved)
def leave_position_on_move(fight: Fight, event: Moved) -> None:
    who, changed_place = event.who, event.from_place != event.to_place
    if who[HOLD] and _has_left(event, HOLD_AT):
        _lose_all(who, HOLD)
    if who[COVER] and not fight[house.COVER_TRAVELS] and _has_left(event, COVER_AT):
        _lose_all(who, COVER)
    if changed_place or event.from_square not in (None, event.to_square):
        who.lose(*UNTIL_THEY_MOVE)
    left_a_place = changed_place and (event.from_place or who.at is None)
    if left_a_place or (who.has(UNTENABLE) and _has_left(event, UNTENABLE_AT)):
        who.lose(UNTENABLE, HOLDING_ON)


@on(Moved)
def enter_a_lost_position(fight: Fight, event: Moved) -> None:
    who = event.who
    if who.out or who[PLACE] or who.has(UNTENABLE):
        return
    for friend in fight.bearers(UNTENABLE):
        middle = middle_of(friend, UNTENABLE_AT)
        if friend.side == who.side and friend[POSITION_IS_LOST] and in_position(who, middle):
            _share_lost_position(who, middle)
            return


@on(StatusEnded, Edited)
def forget_unused_positions(fight: Fight, event: PersonEvent) -> None:
    who = event.who
    for memo, in_use in (
        (HOLD_AT, who[HOLD]),
        (COVER_AT, who[COVER]),
        (UNTENABLE_AT, who.has(UNTENABLE)),
    ):
        if not (in_use and in_position(who, middle_of(who, memo))):
            del who[memo]
    if not who.has(UNTENABLE):
        del who[POSITION_IS_LOST]


@on(WentOut)
def lose_hold_when_out(fight: Fight, event: WentOut) -> None:
    _lose_all(event.who, HOLD)


@on(StatusGained)
def lose_hold_when_untenable(fight: Fight, event: StatusGained) -> None:
    if event.status.name == UNTENABLE.name:
        _lose_all(event.who, HOLD)


@on(WentOut, Left)
def unpin_when_no_enemy_is_left(fight: Fight, event: Event) -> None:
    lost = fight.state.departed[event.id] if isinstance(event, Left) else cast("WentOut", event).who
    for who in fight.bearers(PINNED):
        enemies = (other for other in fight.everyone if other.is_enemy_of(who))
        if lost.side != who.side and all(other.out for other in enemies):
            who.lose(PINNED)


@on(FootingChanged)
def update_occupants_on_new_footing(fight: Fight, event: FootingChanged) -> None:
    now = footing(fight, event.place)
    overrun = now == UNTENABLE_PLACE or (event.before == SECURE and now != SECURE)
    for who in fight.everyone:
        if who[PLACE] == event.place:
            if overrun:
                _lose_all(who, HOLD)
            _end_stale_strain(who)


@on(HouseRuleChanged)
def apply_new_default_footing(fight: Fight, event: HouseRuleChanged) -> None:
    if event.name == house.FOOTING.name:
        declared = [feature.name for feature in fight.features(NAMED_PLACE)]
        for place in place_names(fight):
            if place not in declared:
                fight.events.emit(FootingChanged(place, str(event.before)))


@on(Moved, StatusGained, StatusEnded, Joined)
def end_strain_when_safe(fight: Fight, event: PersonEvent) -> None:
    _end_stale_strain(event.who)


def at_risk(fight: Fight) -> list[Fighter]:
    return [who for who in fight.order if (who.has(EXPOSED) or untenable(who)) and not who.out]


@on(PassEnded)
def remind_of_those_at_risk(fight: Fight, event: PassEnded) -> None:
    if names := [who.name for who in at_risk(fight)]:
        fight.say(f"Still exposed or untenable: {listing(names, 'and')}")


def _end_stale_strain(who: Fighter) -> None:
    if not who.has(STRAINED):
        return
    is_in_a_secure_place = footing(who.fight, who[PLACE]) == SECURE and not untenable(who)
    if who.has(SAFE) or is_in_a_secure_place:
        who.lose(STRAINED)


def _lose_all(who: Fighter, stat: Stat[int]) -> None:
    if who[stat]:
        who.adjust(stat, -who[stat])


def rows(fight: Fight) -> Iterable[Row]:
    order = [who for who in fight.order if not who.down]
    for place in place_names(fight):
        there = ", ".join(who.name for who in order if who[PLACE] == place)
        yield place, f"{footing(fight, place)}: {there or 'nobody'}"


REACTIONS = (
    leave_position_on_travel,
    unpin_when_no_enemy_is_left,
    forget_unused_positions,
    lose_hold_when_out,
    lose_hold_when_untenable,
    leave_position_on_move,
    enter_a_lost_position,
    update_occupants_on_new_footing,
    apply_new_default_footing,
    end_strain_when_safe,
    remind_of_those_at_risk,
)
