"""A fight with more or fewer copies of someone, to answer "how many?"."""

from __future__ import annotations

import re
from itertools import count

from attrs import evolve

from tracker.engine.gm.field import free_squares_near
from tracker.engine.mechanics import initiative
from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing, pick
from tracker.engine.step import perform
from tracker.model.state import Combatant, Encounter


def stem_of(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def copies_of(fight: Fight, typed: str) -> list[Fighter]:
    """Return the fighters who have this name, with or without a number after it."""
    stems = {who: stem_of(who.name) for who in fight.everyone}
    wanted = pick(typed.removesuffix("*"), dict.fromkeys(stems.values()), "Nobody is called")
    return [who for who, stem in stems.items() if stem == wanted]


def with_copies(fight: Fight, name: str, wanted: int) -> Encounter:
    """Return the state with the wanted number of copies of someone.

    The last copies are removed, or fresh copies of the first are placed as near to it as they fit.
    """
    present = copies_of(fight, name)
    model, stem = present[0].record, stem_of(present[0].name)
    Recruiter(fight).make_room(wanted - len(present))
    for number in range(len(present), wanted):
        newcomer = _copy(fight, model, stem, number + 1)
        if fight.running:
            initiative.roll_missing(fight, [newcomer])
    if extra := present[wanted:]:
        perform(fight, Command("remove", {"who": tuple(who.id for who in extra)}), asking=False)
        fight.events.end_command()
    return fight.state


def _copy(fight: Fight, model: Combatant, stem: str, number: int) -> Fighter:
    names = [person.name for person in fight.state.combatants.values()]
    numbered = (f"{stem} {later}" for later in count(number))
    name = next(name for name in numbered if not existing(name, names))
    lasting = tuple(
        status
        for status in model.statuses
        if not (status.until or status.other or fight.rules.status(status.name).out)
    )
    rolls_initiative = fight.running and fight.rules.base.initiative(fight.by_id(model.id))
    record = evolve(
        model,
        id=fight.new_id("c"),
        name=name,
        hp=model.max_hp,
        at=model.at and next(free_squares_near(fight, model.at), model.at),
        init=None if rolls_initiative else model.init,
        tie=1 + max(person.tie for person in fight.state.combatants.values()),
        statuses=lasting,
        began=0,
        finished=0,
        spent={},
    )
    fight.put(record)
    # The copy inherits whatever the rules note between the first and each other fighter.
    for key, value in fight.state.marks.items():
        kind, *ids = key.split()
        if model.id in ids:
            pair = sorted(record.id if member == model.id else member for member in ids)
            fight.change(marks={**fight.state.marks, " ".join([kind, *pair]): value})
    return fight.by_id(record.id)
