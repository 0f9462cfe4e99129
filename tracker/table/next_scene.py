"""Taking the party on to a prepared encounter, in the same save."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from attrs import evolve

from tracker.engine.gm.field import free_squares_near
from tracker.engine.mechanics.roster import FIELDS
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import PLACE, START
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import read_settings
from tracker.engine.state.kinds import shown
from tracker.engine.state.names import existing, new_name
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.facts import SceneStart
from tracker.model.state import PARTY, Square
from tracker.model.text import clean, fold, listing
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.table import importing
from tracker.table.creatures import Library
from tracker.table.scene_change import close_the_scene


def read_scene(fight: Fight, path: Path) -> Bundle:
    bundle = importing.choose_encounter(fight, path, may_be_empty=True)
    if not importing.fits_the_rules(fight, bundle):
        raise Refused(
            f"{path} is for the {bundle.rules} rules, and this fight's are {fight.state.rules}"
        )
    return bundle


def go_to_the_next_scene(fight: Fight, path: Path | None) -> None:
    """Close this scene and set the one in the file. With no file, the stage is left bare."""
    bundle = read_scene(fight, path) if path else Bundle()
    title = clean(bundle.title or path.stem)[: limits.NAME_LENGTH] if path else fight.state.name
    lost = [person.name for person in fight.state.departed.values() if person.is_ours]
    fight.recorder.add(SceneStart(None, len(fight.state.earlier_scenes) + 2, title))
    close_the_scene(fight)
    fight.change(name=title)
    fight.say(f"The party goes on: {listing(map(str, fight.everyone), 'and', most=30) or 'nobody'}")
    if path:
        _set_the_scene(fight, bundle, path, lost)


def _set_the_scene(fight: Fight, bundle: Bundle, path: Path, lost: list[str]) -> None:
    """`lost` names the members of the party who were removed, and so must not come back."""
    party = [who.name for who in fight.everyone]
    with importing.prefix_refusals(path):
        stand_ins = [
            recruit
            for recruit in bundle.recruits
            if party and _stands_in(fight, recruit, party + lost)
        ]
    others = [recruit for recruit in bundle.recruits if recruit not in stand_ins]
    sides = {
        name: values
        for name, values in bundle.tables.get("sides", {}).items()
        if fold(name) != PARTY
    }
    cast = evolve(bundle, recruits=others, setup=[], tables=bundle.tables | {"sides": sides})
    importing.bring_in(fight, cast, path, keep_rules=True)
    with importing.prefix_refusals(path):
        _place_the_party(fight, party, stand_ins)
    fight.events.end_command()
    absent = [recruit.name for recruit in stand_ins if not existing(recruit.name, party)]
    if absent:
        fight.say(f"Left out, as they are not in the party: {listing(absent, 'and')}")
    library = Library(book_of(fight).system)
    for line in bundle.setup:
        try:
            fight.all_or_nothing(partial(importing.run_setup_line, fight, line, path, library))
        except Refused:
            if not (missed := [name for name in (*absent, *lost) if fold(name) in fold(line)]):
                raise
            fight.warn(f'{missed[0]} is not here, so the setup line "{line}" is left out')


def _stands_in(fight: Fight, recruit: Recruit, party: list[str]) -> bool:
    """Say whether the file's recruit only marks a place for the real party."""
    given = {key: recruit.values.get(key) for key in ("pc", "side")}
    values = read_settings(given, FIELDS, fight.rules)
    is_a_namesake = fold(shown(values["side"])) == PARTY and existing(recruit.name, party)
    return bool(values["pc"] or is_a_namesake)


def _square_of(recruit: Recruit) -> Square | None:
    at = recruit.values.get("at")
    return recruit.squares[0] if recruit.squares else Square.read(shown(at)) if at else None


def _place_the_party(fight: Fight, names: list[str], stand_ins: list[Recruit]) -> None:
    """Put each on their namesake's square, and spread the rest from the start."""
    party = [who for who in fight.everyone if who.name in names]
    carried = {load for who in party for load in fight.rules.base.people_carried(who)}
    walking = [who for who in party if who not in carried]
    namesakes = {fold(recruit.name): recruit for recruit in stand_ins}
    for who in walking:
        if recruit := namesakes.get(fold(who.name)):
            place = shown(recruit.values.get(PLACE.name))
            who.relocate(_square_of(recruit), new_name(place) if place else None)
    start = sorted(square for feature in fight.features(START) for square in feature.squares)
    squares = _free_squares(fight, start or list(filter(None, map(_square_of, stand_ins))))
    for who in walking:
        if who.at is None:
            who.move_to(next(squares, None))


def _free_squares(fight: Fight, start: list[Square]) -> Iterator[Square]:
    """Yield the free squares of the start, and then those nearest to it."""
    for square in chain(start, free_squares_near(fight, start[0]) if start else ()):
        if all(who.at != square for who in fight.everyone):
            yield square
