"""Redraws the README's picture of the players' page. With arguments, pictures a whole fight:

python -m scripts.page_pictures [FOLDER RULES]
"""

from __future__ import annotations

import os
import sys
import tempfile
from itertools import count
from pathlib import Path

from scripts.browser import chromium, served
from tracker.missions.victory import winner
from tracker.table import importing, saves

SIZES = {"tv": (1280, 720), "phone": (360, 740)}
SEED, README_TURN = 3, 7


def main() -> None:
    out, rules = sys.argv[1:] or ("", "battlestations")
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"TRACKER_DATA": name, "TRACKER_CONFIG": name}
        table = saves.begin(Path(name), importing.begin_from(saves.example(rules), SEED, rules))
        with table, served(table.file.path) as address, chromium() as browser:
            pages = {
                size: browser.new_page(viewport={"width": width, "height": height})
                for size, (width, height) in SIZES.items()
            }
            for page in pages.values():
                page.goto(address)
            table.submit("start")
            for turn in count():
                if out and (turn % 7 == 0 or table.state.ended):
                    for size, page in pages.items():
                        page.wait_for_timeout(400)
                        page.screenshot(
                            path=Path(out, f"{rules}-{size}-{turn}.png"), full_page=True
                        )
                elif not out and turn == README_TURN:
                    pages["tv"].wait_for_timeout(500)
                    pages["tv"].screenshot(path=Path(__file__).parents[1] / "docs" / "page.png")
                    return
                if table.state.ended:
                    return
                table.submit("end" if winner(table.fight()) or turn > 100 else "auto")


if __name__ == "__main__":
    main()
