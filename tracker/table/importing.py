"""Importing a file into a fight, either all of it or none."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker import rules
from tracker.engine.gm.field import add_walls, draw_feature
from tracker.engine.gm.scene import set_house, set_scene
from tracker.engine.mechanics import morale, terrain, turns
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.roster import Recruiter, define_item
from tracker.engine.mechanics.traits import give_traits
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import ITEM, OPEN
from tracker.engine.state.events import RulesLoaded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import read_settings
from tracker.engine.state.names import existing, new_name
from tracker.engine.state.questions import StepContext
from tracker.engine.step import perform
from tracker.language.parser import parse
from tracker.model import limits, progress
from tracker.model.errors import FileFault, Refused
from tracker.model.state import Encounter, Expiry
from tracker.model.text import clean, fold, listing, plural
from tracker.storage.files import is_file
from tracker.storage.imports import read_encounters
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.table.creatures import Library
from tracker.table.recruits import Lookup, count_of, keys_taken, unread_figures, values_of
from tracker.table.statblock_import import with_stat_blocks

_STRUCTURAL_COLUMNS = ("name", "count", "player")


@contextmanager
def prefix_refusals(place: object) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from None


def choose_encounter(fight: Fight, path: Path, *, may_be_empty: bool = False) -> Bundle:
    """Return the file's encounter, asking which if it has several.

    A script must name its choice, unless all the encounters but one are spare.
    """
    bundles = [
        bundle
        for bundle in read_encounters(path)
        if bundle.recruits or bundle.faults or bundle.setup or (may_be_empty and bundle.ours)
    ]
    if not bundles:
        raise FileFault(f"{path} has nobody in it")
    if len(bundles) == 1:
        return bundles[0]
    by_label = _labelled(bundles)
    main = [label for label, bundle in by_label.items() if not bundle.spare]
    default = main[0] if len(main) == 1 else None
    options = {label: _summary(bundle) for label, bundle in by_label.items()}
    chosen = choose(fight, "choice", "Which encounter", options, default=default)
    if chosen == default and not fight.context.attended:
        others = listing(label for label in by_label if label != chosen)
        by_label[chosen].remarks.append(f"The file has more: import it with choice= {others}")
    return by_label[chosen]


def _labelled(bundles: list[Bundle]) -> dict[str, Bundle]:
    by_label, taken = {}, set()
    for number, bundle in enumerate(bundles, 1):
        label = clean(bundle.label or bundle.title).strip() or f"Encounter {number}"
        while fold(label) in taken:
            label = f"{label} {number}"
        taken.add(fold(label))
        by_label[label] = bundle
    return by_label


def _summary(bundle: Bundle) -> str:
    if bundle.faults:
        return "cannot be read"
    return clean(listing((recruit.name for recruit in bundle.recruits), "and", most=3))


def begin_from(
    path: Path, seed: int, rules_name: str = "", context: StepContext | None = None
) -> Encounter:
    """Return a new fight from a prepared encounter, or any other file that can be imported.

    If the file has several encounters, the context is asked which.
    """
    return read_prepared(path, rules_name, context).begin(seed).state


class Prepared(NamedTuple):
    """A file that has been read, from which any number of fights can begin."""

    path: Path
    bundle: Bundle
    blank: Encounter
    keep_rules: bool

    def begin(self, seed: int) -> Fight:
        fight = Fight(evolve(self.blank, seed=seed), rules.rulebook(self.blank.rules))
        bring_in(fight, self.bundle, self.path, keep_rules=self.keep_rules)
        fight.events.end_command()
        return fight


def read_prepared(path: Path, rules_name: str = "", context: StepContext | None = None) -> Prepared:
    chosen = rules.normal_name(rules_name or rules.DEFAULT)
    blank = Encounter("", chosen, origin=origin_of(path))
    try:
        bundle = choose_encounter(Fight(blank, rules.rulebook(chosen), context), path)
    except Refused:  # there is nobody to ask yet
        raise Refused(
            f"{path} has several encounters; start a fight, and import it there"
        ) from None
    name = clean(bundle.title or path.stem)[: limits.NAME_LENGTH]
    return Prepared(path, bundle, evolve(blank, name=name), bool(rules_name))


def origin_of(path: Path) -> str:
    return clean(str(path.resolve()))


def use_rules(fight: Fight, name: str, custom: Mapping[str, Any]) -> None:
    """Change the fight's rules in mid-step, adding `custom` to the custom rules that it has."""
    merged = dict(fight.state.custom)
    for section, entries in custom.items():
        earlier = merged.get(section, {})
        merged[section] = earlier | entries if isinstance(entries, dict) else entries
    fight.rules = rules.rulebook(name, merged)
    fight.change(rules=name, custom=merged)
    fight.events.emit(RulesLoaded())


def bring_in(
    fight: Fight, bundle: Bundle, path: Path, *, keep_rules: bool = False, skip_twins: bool = False
) -> None:
    if bundle.faults:
        raise FileFault(f"{path}, {bundle.faults[0]}")
    with prefix_refusals(path):
        has_its_rules = _adopt_rules(fight, bundle, keep_rules)
        bundle = with_stat_blocks(bundle, book_of(fight).system)
        left_out = list(bundle.left_out)
        if has_its_rules:
            _set_the_scene(fight, bundle)
        else:
            left_out.append(f"all that needs the {bundle.rules} rules")
    recruiter = Recruiter(fight)
    with prefix_refusals(path):
        recruiter.make_room(len(bundle.recruits))
        recruiter.bring(bundle.tables.get("items", {}), ())
    lookup = Lookup(recruiter, bundle, path)
    added, already_here = _add_everyone(
        recruiter, bundle, path, lookup, strict=bundle.ours and has_its_rules, skip_twins=skip_twins
    )
    if bundle.columns:
        unknown = bundle.columns.keys() - {*keys_taken(bundle, recruiter), *_STRUCTURAL_COLUMNS}
        left_out += [
            f'the column "{header}"' for key, header in bundle.columns.items() if key in unknown
        ]
    else:
        keys = {key for recruit in bundle.recruits for key in recruit.values}
        unknown = keys - {*recruiter.known, "counters"}
        left_out += [f'"{key}"' for key in sorted(unknown)]
    left_out += [f"{name} (already here)" for name in already_here]
    left_out += lookup.left_out
    turns.admit_newcomers(fight, added)
    for line in bundle.setup if has_its_rules else ():
        run_setup_line(fight, line, path, lookup.library)
    present = [who for who in added if fight.get(who.id)]
    lines = [f"From {path.name}: {listing(map(str, present), 'and') or 'nobody new'}"]
    if lookup.used:
        lines.append(f"Filled in from the library: {listing(lookup.used, 'and', most=30)}")
    if without_hp := [who.name for who in present if who.hp is None]:
        lines.append(f"No HP: {listing(without_hp, 'and', most=30)}")
    if left_out:
        lines.append(f"Left out: {listing(left_out, 'and', most=30)}")
    for line in (*lines, *unread_figures(bundle), *bundle.remarks):
        fight.say(clean(line))


def run_setup_line(fight: Fight, line: str, path: Path, library: Library) -> None:
    """Run a line of set-up. It may ask nothing and touch no file, so it gets no table commands."""
    context, fight.context = fight.context, StepContext()
    fight.rules = rules.rulebook(fight.state.rules, fight.state.custom)
    try:
        with prefix_refusals(f'{path}, setup line "{line}"'):
            perform(fight, library.filled_in(parse(fight, line)))
            fight.events.end_command()
    finally:
        fight.context = context


def fits_the_rules(fight: Fight, bundle: Bundle) -> bool:
    wanted = rules.normal_name(bundle.rules).split("+")
    return not bundle.rules or set(wanted) <= set(fight.state.rules.split("+"))


def _adopt_rules(fight: Fight, bundle: Bundle, keep_rules: bool) -> bool:
    """Give an empty fight the file's rules. Return whether the fight then has those rules."""
    wanted, own = rules.normal_name(bundle.rules), fight.state.rules
    fits = fits_the_rules(fight, bundle)
    blank = not (
        keep_rules
        or fight.state.combatants
        or fight.state.round
        or fight.state.house
        or fight.state.scene.keys() - {"dice"}
    )
    if fits or blank:
        use_rules(fight, own if fits else wanted, bundle.tables.get("custom", {}))
    return fits or blank


def _set_the_scene(fight: Fight, bundle: Bundle) -> None:
    tables = bundle.tables
    with prefix_refusals("scene"):
        set_scene(fight, tables.get("scene", {}))
    with prefix_refusals("house"):
        set_house(fight, tables.get("house", {}))
    for name, values in tables.get("sides", {}).items():
        with prefix_refusals(f"sides.{name}"):
            side = morale.ensure_side(fight, name)
            morale.set_side(fight, side, read_settings(values, morale.SIDE_VALUES, fight.rules))
    for name, values in tables.get("items", {}).items():
        with prefix_refusals(f"items.{name}"):
            define_item(fight, name, values)
    draw_the_map(fight, bundle)
    if bundle.next_scene:
        fight.change(next_scene=bundle.next_scene)
        if not is_file(Path(bundle.next_scene)):
            fight.warn(f"The next scene is to be {bundle.next_scene}, but there is no such file")


def draw_the_map(fight: Fight, bundle: Bundle) -> None:
    add_walls(fight, bundle.walls)
    for kind, name, squares, is_open in bundle.features:
        if len(squares) > (limits.COMBATANTS if kind == ITEM.name else limits.SQUARES):
            raise Refused(f'"{name}" covers too many squares')
        draw_feature(fight, kind, name, squares)
        for portal in terrain.portals(fight) if is_open else ():
            if existing(name, [portal.name]):
                fight.set_memo(portal, OPEN, True)


def _add_everyone(
    recruiter: Recruiter,
    bundle: Bundle,
    path: Path,
    lookup: Lookup,
    *,
    strict: bool,
    skip_twins: bool,
) -> tuple[list[Fighter], list[str]]:
    present = set(recruiter.taken)
    arrivals: list[tuple[Recruit, list[Fighter]]] = []
    already_here = []
    for recruit in progress.counted(bundle.recruits, "Adding combatants"):
        if skip_twins and fold(recruit.name) in present:
            already_here.append(recruit.name)
            continue
        with prefix_refusals(f"{path}, {recruit.where}"):
            values = lookup.filled_in(recruit, values_of(recruit, bundle, recruiter, strict=strict))
            copies = recruiter.add(recruit.name, values, count_of(recruiter.fight, recruit, bundle))
            if recruit.squares and len(recruit.squares) != len(copies):
                raise Refused(
                    f"the map has {plural(len(recruit.squares), 'square')} for {len(copies)}"
                )
        for who, square in zip(copies, recruit.squares, strict=False):
            who.change(at=square)
        arrivals.append((recruit, copies))
    ids = {recruit.key: copies[0].id for recruit, copies in arrivals if copies}
    for recruit, copies in arrivals:
        for who in copies:
            with prefix_refusals(f"{path}, {recruit.where}"):
                give_traits(who, {**lookup.traits.get(recruit.where, {}), **recruit.traits})
            for tag in recruit.tags:
                until = Expiry(
                    "end" if tag.at_end and tag.anchor in ids else "start",
                    tag.turns,
                    ids.get(tag.anchor),
                )
                with prefix_refusals(f"{path}, {recruit.where}"):
                    name = new_name(tag.name[: limits.NAME_LENGTH]).lower()
                with who.fight.events.muted():  # arriving with a status is not an event
                    who.gain(
                        who.fight.rules.status(name),
                        until=until if tag.turns else None,
                        hidden=tag.hidden,
                    )
    return [who for _, copies in arrivals for who in copies], already_here
