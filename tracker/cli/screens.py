"""The commands that open the screen. Only these load Textual."""

from __future__ import annotations

import gc
import sys
from argparse import Namespace

from tracker.model.errors import TrackerError
from tracker.storage import catalogue
from tracker.storage.paths import saves_folder
from tracker.table import saves


def _prepare_for_screen() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise TrackerError("The screen needs a terminal; scripts can use tracker run and show")
    gc.disable()  # starting up makes little garbage; the screen turns collection back on


def home(options: Namespace) -> int:
    _prepare_for_screen()
    from tracker.ui import launch

    return launch.home(saves_folder(options.saves))


def open_file(options: Namespace) -> int:
    folder = saves_folder(options.saves)
    path = catalogue.locate(options.file, folder)
    _prepare_for_screen()
    from tracker.ui import launch

    return launch.open_file(folder, path)


def demo(options: Namespace) -> int:
    _prepare_for_screen()
    from tracker.ui import launch

    return launch.open_file(
        saves_folder(options.saves), saves.example(options.rules), options.rules
    )


def watch(options: Namespace) -> int:
    folder = saves_folder(options.saves)
    path = catalogue.locate(options.file, folder)
    _prepare_for_screen()
    from tracker.ui import launch

    return launch.watch(folder, path)
