"""Starts the screen. What can be refused is refused first, as a sentence on standard error."""

from __future__ import annotations

from pathlib import Path

from tracker.ui.app_router import AppRouter
from tracker.ui.toolkit.router import Mode


def new_router(saves: Path) -> AppRouter:
    return AppRouter(saves, _home_screen)


def _home_screen(router: AppRouter) -> Mode:
    from tracker.ui.modes.home import Home

    return Home(router)


def _run(router: AppRouter) -> int:
    from tracker.ui import app

    try:
        return app.run(router)
    finally:
        router.stop_page()


def home(saves: Path) -> int:
    router = new_router(saves)
    router.go_home()
    return _run(router)


def open_file(saves: Path, path: Path, rules: str = "") -> int:
    from tracker.ui.modes import opening

    router = new_router(saves)
    opening.open_file(router, path, rules)
    return _run(router)


def watch(saves: Path, path: Path) -> int:
    from tracker.ui.modes.watch import Watch

    router = new_router(saves)
    router.push(Watch(router, path))
    return _run(router)
