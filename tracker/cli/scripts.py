"""The commands that print and exit."""

from __future__ import annotations

import json
import sys
import textwrap
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path

from tracker import rules
from tracker.engine.state.questions import Question
from tracker.engine.step import Refusal
from tracker.model.errors import Refused
from tracker.model.text import clean
from tracker.storage import catalogue
from tracker.storage.paths import saves_folder
from tracker.storage.text import lines_of
from tracker.storage.typed_paths import as_path
from tracker.table import saves
from tracker.table.loading import read_save
from tracker.table.table import Table
from tracker.table.views.snapshot import reply, snapshot


def _file(options: Namespace) -> Path:
    return catalogue.locate(options.file, saves_folder(options.saves))


def _file_to_read(options: Namespace) -> Path:
    path = _file(options)
    if (latest := catalogue.latest(path)) != path:
        _warn([clean(f"This fight went on in {latest}.")])
    return path


def _print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False), flush=True)


def _warn(notices: list[str]) -> list[str]:
    for notice in notices:
        print(f"tracker: {notice}", file=sys.stderr)
    return notices


def new(options: Namespace) -> int:
    path = catalogue.new_path(options.file, saves_folder(options.saves))
    saves.write_new(
        path, options.rules or "", options.seed, options.source and as_path(options.source)
    )
    print(clean(str(path)))
    return 0


def _commands() -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(sys.stdin.buffer), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def run(options: Namespace) -> int:
    if not options.serve and (options.lan or options.port is not None):
        raise Refused("--lan and --port are for the page, so they need --serve")
    status = 0
    with ExitStack() as stack:
        table = stack.enter_context(Table.open(_file(options), saves_folder(options.saves)))
        one_command: Callable[[], AbstractContextManager[None]] = nullcontext
        if options.serve:
            from tracker.cli.serving_run import ServedTable

            one_command = stack.enter_context(ServedTable(table, options)).one_command
        for number, line in _commands():
            with one_command():
                refusal = _run_line(table, line, as_json=options.json)
            if refusal:
                print(f"tracker: line {number}: {refusal.reason}", file=sys.stderr, flush=True)
                status = 1
                if table.unsaved or not options.keep_going:
                    break
    _warn(table.take_notices())
    return status


def _run_line(table: Table, line: str, *, as_json: bool) -> Refusal | None:
    before, outcome = table.fight(), table.submit(line)
    assert not isinstance(outcome, Question)  # Only the screen is asked questions.
    if table.unsaved:
        outcome = Refusal(clean(f"Not saved to {table.file.path}: {table.unsaved}."))
    notices = _warn(table.take_notices())
    if as_json:
        _print_json(reply(outcome, before if table.unsaved else table.fight(), notices))
    elif not isinstance(outcome, Refusal):
        print(*(event.text for event in outcome.log), sep="\n", flush=True)
    table.file.write_last_good_copy()
    return outcome if isinstance(outcome, Refusal) else None


def show(options: Namespace) -> int:
    from tracker.cli import plaintext
    from tracker.table.views.player_json import players_json
    from tracker.table.views.player_view import for_players

    fight, history = read_save(_file_to_read(options))
    if options.json:
        _print_json(players_json(fight, history) if options.players else snapshot(fight))
    elif options.players:
        print(plaintext.players_text(for_players(fight)))
    else:
        print(plaintext.fight_text(fight))
    return 0


def export(options: Namespace) -> int:
    from tracker.table.views.markdown import markdown
    from tracker.table.views.recap import recap

    fight, history = read_save(_file_to_read(options))
    print(markdown(recap(fight, history, players=options.players)), end="")
    return 0


def simulate(options: Namespace) -> int:
    from tracker.cli.simulate import simulate

    return simulate(options)


def serve(options: Namespace) -> int:
    from tracker.cli.serve import serve

    return serve(catalogue.locate(options.file, saves_folder(options.saves)), options)


def list_saves(options: Namespace) -> int:
    from tracker.cli import plaintext

    folder = saves_folder(options.saves)
    listed = catalogue.listed(folder)
    if options.json:
        keys = ("name", "rules", "round", "ended", "kind")
        _print_json(
            [
                {
                    "file": clean(str(save.path)),
                    **{key: getattr(save, key) for key in keys},
                    "continued_in": save.continued_in and clean(str(save.continued_in)),
                }
                for save in listed
            ]
        )
        return 0
    rows = [
        [
            clean(save.path.stem if save.path.parent == folder else str(save.path)),
            save.name,
            save.rules,
            clean(f"went on in {save.continued_in}") if save.continued_in else save.progress,
            time.strftime("%Y-%m-%d %H:%M", time.localtime(save.changed)),
        ]
        for save in listed
    ]
    print("\n".join(plaintext.aligned(rows)) or clean(f"There are no saves in {folder}."))
    return 0


def actions(options: Namespace) -> int:
    from tracker.table.views import reference

    systems = [
        rules.ruleset(name)
        for name in (options.rules.split("+") if options.rules else rules.REGISTRY)
    ]
    if options.json:
        _print_json(
            [
                reference.describe(action, system.name)
                for system in systems
                for action in system.actions
            ]
        )
        return 0
    for system in systems:
        print(f"{system.title}\n{textwrap.fill(system.presentation.credit, 80)}\n")
        for action in system.actions:
            indent = " " * 6
            paragraph = textwrap.fill(
                reference.one_paragraph(action), 80, initial_indent=indent, subsequent_indent=indent
            )
            print(f"  {action.usage}\n{paragraph}")
        print()
    return 0


def recover(options: Namespace) -> int:
    path = _file(options)
    kept = saves.recover(path)
    print(clean(f"Restored {path}" + (f"; the damaged file is kept as {kept}." if kept else ".")))
    return 0
