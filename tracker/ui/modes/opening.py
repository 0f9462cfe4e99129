"""Opening a file: a save, a damaged save, or a prepared encounter."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tracker.engine.state.questions import AnswerNeeded, StepContext
from tracker.model.errors import Damaged
from tracker.model.text import clean
from tracker.storage import catalogue, moved_saves
from tracker.storage.files import is_file
from tracker.storage.savefile import last_good_copy
from tracker.table import importing, saves
from tracker.table.table import Table
from tracker.ui.app_router import AppRouter
from tracker.ui.modes.dialogs import Menu
from tracker.ui.modes.fight import FightScreen
from tracker.ui.toolkit.lists import Row


def show_fight(router: AppRouter, table: Table) -> None:
    table.saves = router.saves
    moved_saves.remember(table.file.path, router.saves)
    moved_saves.note_on_screen(table.file.path)
    router.start_over(FightScreen(router, table))
    if notices := table.take_notices():
        router.say(" ".join(notices), "warn")


def open_file(router: AppRouter, path: Path, rules: str = "") -> None:
    if saves.is_prepared(path):
        _start_or_resume(router, path, rules)
    elif (latest := catalogue.latest(path)) != path:
        _offer_where_it_went_on(router, path, latest)
    else:
        _open_save(router, path)


def _offer_where_it_went_on(router: AppRouter, path: Path, latest: Path) -> None:
    rows = [
        Row("on", "Open that one", "as it is now"),
        Row("here", "Open this one", "as it was left"),
    ]
    text = clean(f"This fight went on in {latest}")
    router.push(
        Menu(
            router,
            "The fight has moved",
            text,
            rows,
            lambda way: _open_save(router, latest if way == "on" else path),
        )
    )


def _open_save(router: AppRouter, path: Path) -> None:
    try:
        show_fight(router, Table.open(path))
    except Damaged as damage:
        if not is_file(last_good_copy(path)):
            raise
        _offer_last_good_copy(router, path, str(damage))


def _start_or_resume(router: AppRouter, path: Path, rules: str) -> None:
    def go(choice: str) -> None:
        if choice == "resume" and earlier:
            open_file(router, earlier.path)
        else:
            _start(router, path, rules)

    if (earlier := saves.unfinished(path, router.saves, rules)) is None:
        go("new")
        return
    rows = [
        Row("resume", "Resume", f"{earlier.path.name}, {earlier.progress}"),
        Row("new", "Start afresh", "in a new save; the other is kept"),
    ]
    router.push(
        Menu(router, earlier.name, "You have an unfinished fight from this encounter.", rows, go)
    )


def _start(router: AppRouter, path: Path, rules: str, encounter: str | None = None) -> None:
    context = StepContext(interactive=True, chooser=lambda question: encounter)
    try:
        state = importing.begin_from(path, saves.fresh_seed(), rules, context)
    except AnswerNeeded as asking:
        rows = [Row(one.label, one.label, one.detail) for one in asking.question.options]
        start = partial(_start, router, path, rules)
        router.push(Menu(router, clean(path.name), "Which encounter?", rows, start))
    else:
        show_fight(router, saves.begin(router.saves, state))


def _offer_last_good_copy(router: AppRouter, path: Path, damage: str) -> None:
    def go(choice: str) -> None:
        if choice != "restore":
            router.pop()
            return
        kept = saves.recover(path)
        show_fight(router, Table.open(path))
        router.say(
            "Restored the last good copy" + (f"; the damaged file is {kept}" if kept else ""),
            "warn",
        )

    rows = [
        Row("restore", "Open the last good copy", "the damaged file is kept"),
        Row("leave", "Leave it", "nothing is changed"),
    ]
    router.push(Menu(router, "This save is damaged", damage, rows, go))
