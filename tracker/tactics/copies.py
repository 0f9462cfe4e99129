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
    """Those called so, with or without a number after it."""
    stems = {who: stem_of(who.name) for who in fight.everyone}
    wanted = pick(typed.removesuffix("*"), dict.fromkeys(stems.values()), "Nobody is called")
    return [who for who, stem in stems.items() if stem == wanted]


def with_copies(fight: Fight, name: str, wanted: int) -> Encounter:
    """The last ones go, or fresh copies of the first stand as near to it as there is room."""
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
    names = [one.name for one in fight.state.combatants.values()]
    name = next(one for later in count(number) if not existing(one := f"{stem} {later}", names))
    lasting = tuple(
        one
        for one in model.statuses
        if not (one.until or one.other or fight.rules.status(one.name).out)
    )
    record = evolve(
        model,
        id=fight.new_id("c"),
        name=name,
        hp=model.max_hp,
        at=model.at and next(free_squares_near(fight, model.at), model.at),
        init=None
        if fight.running and fight.rules.base.initiative(fight.by_id(model.id))
        else model.init,
        tie=1 + max(one.tie for one in fight.state.combatants.values()),
        statuses=lasting,
        began=0,
        finished=0,
        spent={},
    )
    fight.put(record)
    # They stand to everyone as the first does, where the rules note that for each pair.
    for key, value in fight.state.marks.items():
        kind, *ids = key.split()
        if model.id in ids:
            pair = sorted(record.id if one == model.id else one for one in ids)
            fight.change(marks={**fight.state.marks, " ".join([kind, *pair]): value})
    return fight.by_id(record.id)
