"""Opening a file: a save, a damaged save, or a prepared encounter."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.engine.state.questions import AnswerNeeded, StepContext
from tracker.model.errors import Damaged, FileFault
from tracker.storage import catalogue, moved_saves, seat_secrets
from tracker.storage.files import is_file
from tracker.storage.savefile import last_good_copy
from tracker.table import importing, saves
from tracker.table.table import Table
from tracker.table.views.choices import Choice
from tracker.ui.prompts.dialogs import Menu
from tracker.ui.router import Router
from tracker.ui.screens.fight import FightScreen


def show_fight(router: Router, table: Table) -> None:
    table.saves = router.saves
    moved_saves.remember(table.file.path, router.saves)
    if router.page:  # The page follows the GM to this fight, and so do its seats.
        with suppress(FileFault):
            seat_secrets.carry_over(router.page.save, table.path)
    moved_saves.note_on_screen(table.file.path)
    router.start_over(FightScreen(router, table))
    if notices := table.take_notices():
        router.say(" ".join(notices), "$warn")


def open_file(router: Router, path: Path, rules: str = "") -> None:
    if saves.is_prepared(path):
        _start_or_resume(router, path, rules)
    elif (latest := catalogue.latest(path)) != path:
        _offer_where_it_went_on(router, path, latest)
    else:
        _open_save(router, path)


def _offer_where_it_went_on(router: Router, path: Path, latest: Path) -> None:
    files = [
        Choice(str(latest), "Open that one", "as it is now"),
        Choice(str(path), "Open this one", "as it was left"),
    ]
    about = f"This fight went on in {latest}"
    open_it = partial(_open_save, router)
    router.open(Menu(router, "The fight has moved", files, lambda file: open_it(Path(file)), about))


def _open_save(router: Router, path: Path) -> None:
    try:
        show_fight(router, Table.open(path))
    except Damaged as damage:
        if not is_file(last_good_copy(path)):
            raise
        _offer_last_good_copy(router, path, str(damage))


def _start_or_resume(router: Router, path: Path, rules: str) -> None:
    def go(choice: str) -> None:
        if choice == "resume" and earlier:
            open_file(router, earlier.path)
        else:
            _start(router, path, rules)

    if (earlier := saves.unfinished(path, router.saves, rules)) is None:
        go("new")
        return
    choices = [
        Choice("resume", "Resume", f"{earlier.path.name}, {earlier.progress}"),
        Choice("new", "Start afresh", "in a new save; the other is kept"),
    ]
    about = "You have an unfinished fight from this encounter."
    router.open(Menu(router, earlier.name, choices, go, about))


def _start(router: Router, path: Path, rules: str, encounter: str | None = None) -> None:
    context = StepContext(interactive=True, chooser=lambda question: encounter)
    try:
        state = importing.begin_from(path, saves.fresh_seed(), rules, context)
    except AnswerNeeded as asking:
        options = asking.question.options
        choices = [Choice(option.label, option.label, option.detail) for option in options]
        start = partial(_start, router, path, rules)
        router.open(Menu(router, path.name, choices, start, "Which encounter?"))
    else:
        show_fight(router, saves.begin(router.saves, state))


def _offer_last_good_copy(router: Router, path: Path, damage: str) -> None:
    def go(choice: str) -> None:
        if choice != "restore":
            router.close_top()
            return
        kept = saves.recover(path)
        show_fight(router, Table.open(path))
        aside = f"; the damaged file is {kept}" if kept else ""
        router.say(f"Restored the last good copy{aside}", "$warn")

    choices = [
        Choice("restore", "Open the last good copy", "the damaged file is kept"),
        Choice("leave", "Leave it", "nothing is changed"),
    ]
    router.open(Menu(router, "This save is damaged", choices, go, damage))
