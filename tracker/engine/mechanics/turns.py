"""Whose turn it is, and passing the turn on.

Each combatant records the pass in which they last had a turn, so that adding, removing and
re-ranking can neither cost a turn nor give a second.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

from tracker.engine.mechanics import durations, initiative, ongoing
from tracker.engine.state.common import ACTED, DELAYING, PLACE, REROLL_INITIATIVE
from tracker.engine.state.events import PassBegan, PassEnded, RoundBegan, TurnBegan, TurnEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.errors import Refused
from tracker.model.facts import PassStart, TurnStart
from tracker.model.speedups import altered
from tracker.model.text import listing


def start(fight: Fight) -> None:
    _require_someone_can_act(fight)
    rolled = initiative.roll_missing(fight, fight.everyone)
    if fight.running and not rolled:
        raise Refused("The fight has already started")
    if fight.state.round:
        fight.change(ended=False)
        fight.say("The fight goes on")
        if fight.active is None:
            pass_on(fight)
    else:
        _warn_of_the_unplaced(fight)
        _begin_pass(fight)
        if not _waits_for_triggers(fight):
            pass_on(fight)


def _warn_of_the_unplaced(fight: Fight) -> None:
    has_a_map = fight.state.walls or any(who.at for who in fight.everyone)
    unplaced = [
        who.name for who in fight.everyone if not (who.at or who[PLACE] or who.record.is_marker)
    ]
    if has_a_map and unplaced and fight.rules.base.field_unit:
        fight.warn(f"Not on the map: {listing(unplaced, 'and', most=6)}; place puts them on it")


def advance(fight: Fight) -> None:
    _require_someone_can_act(fight)
    if fight.active:
        _finish(fight, fight.active.id)
    pass_on(fight)


def advance_side(fight: Fight) -> None:
    _require_someone_can_act(fight)
    if active := fight.active:
        finish_turn(active)
        _skip_the_side(fight, active.side, fight.state.passes)
    else:
        pass_on(fight)


def _skip_the_side(fight: Fight, side: str, this_pass: int) -> None:
    if not fight.running or fight.state.passes != this_pass:
        return  # A trigger has moved the fight on.
    if _skip_turns(fight, [who.id for who in still_to_act(fight) if who.side == side]):
        pass_on(fight)
    else:
        fight.events.defer_to_end(partial(_skip_the_side, fight, side, this_pass))


def advance_round(fight: Fight) -> None:
    this_round = fight.state.round
    advance(fight)
    _skip_the_round(fight, this_round)


def _skip_the_round(fight: Fight, this_round: int) -> None:
    while fight.running and fight.state.round == this_round and _someone_can_act(fight):
        if fight.events.may_fire_triggers or not _skip_turns(fight, _ids_still_to_act(fight)):
            fight.events.defer_to_end(partial(_skip_the_round, fight, this_round))
            return
        pass_on(fight)


def finish_turn(who: Fighter) -> None:
    _finish(who.fight, who.id)


def hand_to(who: Fighter, *, foreseen: bool = False) -> None:
    """Give the fighter the turn.

    Whoever had the turn has not finished it, and so comes up again. If the turn is only `foreseen`,
    the fighter's statuses do not act, as that would show the coming dice.
    """
    fight = who.fight
    if fight.state.active != who.id:
        fight.change(active=who.id)
        if fight.recorder.is_read:
            fight.recorder.add(TurnStart(who.person))
    del who[DELAYING]
    _begin(fight, who.id, foreseen=foreseen)


def open_turn(who: Fighter) -> bool:
    """Give the fighter the turn, and say whether they still have it.

    The turn passes on if its beginning puts the fighter out.
    """
    was_out = who.out
    hand_to(who)
    if who.out and not was_out:
        finish_turn(who)
        pass_on(who.fight)
    return who.fight.active == who


def still_to_act(fight: Fight) -> list[Fighter]:
    waiting = list(filter(is_yet_to_act, fight.everyone))
    return sorted(waiting, key=fight.rank()) if len(waiting) > 1 else waiting


def is_yet_to_act(who: Fighter) -> bool:
    """Say whether the turn will reach the fighter in this pass without their being called."""
    record, passes = who.record, who.fight.state.passes
    return record.finished != passes and not (record.began == passes and who[DELAYING])


def can_be_up(who: Fighter) -> bool:
    return not who.out and (who.record.is_marker or who.fight.rules.base.takes_turns(who))


def up_next(fight: Fight, order: list[Fighter]) -> Fighter | None:
    waiting = filter(is_yet_to_act, order)
    active = fight.active
    return next((who for who in chain(waiting, order) if who != active and can_be_up(who)), None)


@contextmanager
def warn_if_actor_moves_down(fight: Fight) -> Iterator[None]:
    """Warn if this block moves the active fighter down the order before they have acted."""
    actor = fight.active
    if actor is None or actor[ACTED]:
        yield
        return
    later = [who for who in fight.order[fight.order.index(actor) + 1 :] if is_yet_to_act(who)]
    yield
    earlier = set(fight.order[: fight.order.index(actor)])
    if passed := [who for who in later if who in earlier]:
        fight.warn(
            f"It is still {actor}'s turn, and next will end it;"
            f" to keep it for after {passed[-1]}, use delay with that name"
        )


def admit_newcomers(fight: Fight, newcomers: list[Fighter]) -> None:
    """Make each newcomer whose place in the order has gone by wait for the next pass."""
    if fight.active is None:
        return
    new = set(newcomers)
    for who in fight.order:
        if who in new:
            who.change(began=fight.state.passes, finished=fight.state.passes)
        elif who == fight.active or is_yet_to_act(who):
            return


def pass_on(fight: Fight) -> None:
    """Give the turn to the first fighter who has yet to have one, in this pass or the next."""
    fight.change(active=None)
    while _someone_can_act(fight):
        anchors = durations.anchors(fight)
        for fighter_id in _ids_still_to_act(fight):
            who = fight.get(fighter_id)
            if who is None or not can_be_up(who):
                _begin(fight, fighter_id, timing=fighter_id in anchors)
            if who and can_be_up(who):  # A status that kept them out may have just run out.
                hand_to(who)
                if not who.out:  # A status such as burning may have just put them out.
                    return
                fight.change(active=None)
                anchors = durations.anchors(fight)
            _finish(fight, fighter_id, timing=fighter_id in anchors)
            if _waits_for_triggers(fight):
                return
        _end_pass(fight)
        _begin_pass(fight)
        if _waits_for_triggers(fight):
            return


def _waits_for_triggers(fight: Fight) -> bool:
    """Say whether triggers may be due, and if so defer passing the turn until they have fired.

    A trigger may change whose turn is next.
    """

    def go_on() -> None:
        if fight.running and fight.active is None:
            pass_on(fight)

    if waits := fight.events.may_fire_triggers:
        fight.events.defer_to_end(go_on)
    return waits


def _skip_turns(fight: Fight, ids: list[str]) -> bool:
    """Begin and finish each of these turns, and say whether all were finished.

    Stop within a turn if the triggers need to react to how it began.
    """
    anchors = durations.anchors(fight)
    for fighter_id in ids:
        _begin(fight, fighter_id, timing=fighter_id in anchors)
        if fight.events.may_fire_triggers:
            who = fight.get(fighter_id)
            fight.change(active=who.id if who and can_be_up(who) else None)
            return False
        _finish(fight, fighter_id, timing=fighter_id in anchors)
    return True


def _someone_can_act(fight: Fight) -> bool:
    return not all(fight.by_id(key).out for key in fight.state.combatants)


def _require_someone_can_act(fight: Fight) -> None:
    if not fight.state.combatants:
        raise Refused("Nobody is in the fight yet; add someone first")
    if not _someone_can_act(fight):
        raise Refused("Nobody is able to act; heal or add someone, or end the fight")


def _ids_still_to_act(fight: Fight) -> list[str]:
    """Return the ids yet to finish this pass, including any departed whose turn ends a status."""
    state = fight.state
    if state.departed:
        anchors = durations.anchors(fight)
        departed = {key: record for key, record in state.departed.items() if key in anchors}
        fight = Fight(altered(state, combatants=state.combatants | departed), fight.rules)
    return [who.id for who in still_to_act(fight)]


def _mark_turn(fight: Fight, fighter_id: str, field: str) -> bool:
    """Note that a turn has begun or finished in this pass. Return False if it already had."""
    state = fight.state
    table = "combatants" if fighter_id in state.combatants else "departed"
    records = getattr(state, table)
    if getattr(records[fighter_id], field) == state.passes:
        return False
    fight.change(
        **{table: {**records, fighter_id: altered(records[fighter_id], **{field: state.passes})}}
    )
    return True


def _begin(fight: Fight, fighter_id: str, *, timing: bool = True, foreseen: bool = False) -> None:
    """Begin a turn, once a pass. Turn `timing` off if no status's expiry depends on this turn."""
    if _mark_turn(fight, fighter_id, "began"):
        who = fight.get(fighter_id)
        if who and not foreseen:
            ongoing.take_effect(who)  # Statuses act before they expire, so N rounds act N times.
        if timing:
            durations.turn_begins(fight, fighter_id)
        if who:
            if who.record.spent:
                who.change(spent={})
            del who[DELAYING]
            fight.events.announce(TurnBegan(who))


def _finish(fight: Fight, fighter_id: str, *, timing: bool = True) -> None:
    if _mark_turn(fight, fighter_id, "finished"):
        if who := fight.get(fighter_id):
            fight.events.announce(TurnEnded(who))
        if timing:
            durations.turn_ends(fight, fighter_id)


def _end_pass(fight: Fight) -> None:
    for who in fight.everyone:
        if who[DELAYING]:  # They may still be called, but that will be their next turn.
            finish_turn(who)
    ends_round = fight.state.phase >= fight.rules.base.passes_per_round
    fight.events.announce(PassEnded(ends_round))
    durations.pass_ends(fight, ends_round=ends_round)


def _begin_pass(fight: Fight) -> None:
    state = fight.state
    new_round = not state.round or state.phase >= fight.rules.base.passes_per_round
    fight.change(
        passes=state.passes + 1,
        round=state.round + 1 if new_round else state.round,
        phase=1 if new_round else state.phase + 1,
    )
    if fight.recorder.is_read:
        fight.recorder.add(PassStart(None, clock(fight)), in_plain_sight=True)
    if new_round and state.round and fight[REROLL_INITIATIVE]:
        initiative.roll_again(fight)
    if new_round:
        fight.events.announce(RoundBegan())
    fight.events.announce(PassBegan())


def clock(fight: Fight) -> str:
    state, base = fight.state, fight.rules.base
    if not state.round:
        return "Not started"
    if state.ended:
        return f"Ended in round {state.round}"
    if not base.has_phases:
        return f"Round {state.round}"
    return f"Round {state.round}, {base.pass_name} {state.phase}/{base.passes_per_round}"
