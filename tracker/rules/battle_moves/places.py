"""Named places, which are secure, untenable or open, and what leaving one ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import Choice, Words
from tracker.engine.mechanics.roster import place_named, place_names
from tracker.engine.presentation import Row
from tracker.engine.state.common import COVER, HOLD, NAMED_PLACE, PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source, Stat
from tracker.engine.state.names import existing
from tracker.engine.syntax import Word, join
from tracker.rules.battle_moves import house
from tracker.rules.battle_moves.statuses import EXPOSED, HOLDING_ON, PINNED, STRAINED, UNTENABLE
from tracker.rules.battle_moves.values import FOOTING, FOOTINGS, OPEN, SECURE, UNTENABLE_PLACE

UNTIL_THEY_MOVE = (PINNED, EXPOSED)


def footing(fight: Fight, place: str | None) -> str:
    if not place:
        return OPEN
    known = (one for one in fight.features(NAMED_PLACE) if one.name == place)
    return next(map(FOOTING.of, known), None) or fight[house.FOOTING]


def set_footing(fight: Fight, place: str, state: str) -> None:
    known = [feature for feature in fight.features(NAMED_PLACE) if feature.name == place]
    fight.set_memo(known[0] if known else fight.add_feature(NAMED_PLACE, place), FOOTING, state)
    fight.say(f"{place} is {state}")


def untenable(who: Fighter) -> bool:
    return who.has(UNTENABLE) or footing(who.fight, who[PLACE]) == UNTENABLE_PLACE


def make_untenable(who: Fighter) -> None:
    """Their place or, if they have none, their course."""
    if place := who[PLACE]:
        set_footing(who.fight, place, UNTENABLE_PLACE)
    else:
        who.gain(UNTENABLE)


class PlaceName(Words):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[str, int]]:
        """One word after a known place is its state, even if mistyped."""
        if len(words) > 1 and existing(join(list(words[:-1])).text, self.known(call)):
            words = words[:-1]
        return super().readings(call, words)


@action(
    "Position",
    "Say how a named place stands",
    params=(
        PlaceName("place", lambda call: place_names(call.fight)),
        Choice("state", FOOTINGS),
    ),
    source=Source.HOUSE,
)
def position(call: ActionCall) -> None:
    set_footing(call.fight, place_named(call.fight, call["place"]), call["state"])


def settle(fight: Fight) -> None:
    now, before = fight.state, fight.earlier.state
    ground_changed = now.features is not before.features or now.house != before.house
    for who in fight.everyone if ground_changed else fight.touched:
        if earlier := who.earlier:
            _leave_behind(who, earlier)
        if who.has(STRAINED) and not untenable(who):
            who.lose(STRAINED)


def _leave_behind(who: Fighter, before: Fighter) -> None:
    """Someone's position is their named place or, if they had none, their square."""
    fight, place = who.fight, before[PLACE]
    stepped = before.at is not None and who.at != before.at
    changed_place = who[PLACE] != place
    left = changed_place if place else stepped
    overrun = footing(before.fight, place) == SECURE and footing(fight, place) != SECURE
    if left or overrun:
        _forfeit(who, before, HOLD)
    if left and not fight[house.COVER_TRAVELS]:
        _forfeit(who, before, COVER)
    if stepped or changed_place:
        who.lose(*filter(before.has, UNTIL_THEY_MOVE))
    if left and place:
        who.lose(*filter(before.has, (UNTENABLE, HOLDING_ON)))


def _forfeit(who: Fighter, before: Fighter, key: Stat[int]) -> None:
    """A value that the same command set is the GM's word, and stays."""
    if who[key] and who[key] == before[key]:
        who.adjust(key, -who[key])


def rows(fight: Fight) -> Iterable[Row]:
    order = fight.order
    for place in place_names(fight):
        there = ", ".join(who.name for who in order if who[PLACE] == place)
        yield place, f"{footing(fight, place)}: {there or 'nobody'}"
