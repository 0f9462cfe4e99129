"""Starts the screen. What can be refused is refused first, as a sentence on standard error."""

from __future__ import annotations

from pathlib import Path

from tracker.ui.router import Router


def _run(router: Router) -> int:
    from tracker.ui import app

    return app.run(router)


def home(saves: Path) -> int:
    from tracker.ui.modes.home import Home

    router = Router(saves)
    router.push(Home(router))
    return _run(router)


def open_file(saves: Path, path: Path, rules: str = "") -> int:
    from tracker.ui.modes import opening

    router = Router(saves)
    opening.open_file(router, path, rules)
    return _run(router)


def watch(saves: Path, path: Path) -> int:
    from tracker.ui.modes.watch import Watch

    router = Router(saves)
    router.push(Watch(router, path))
    return _run(router)
