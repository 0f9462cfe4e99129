"""What 30 open pages cost the GM, and how soon they follow. Linux only.

python -m scripts.page_benchmark
"""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from scripts.benchmark import Samples, build, measure_tracker
from scripts.browser import served
from tracker import OpenFight

PAGES, ROUNDS, COMMANDS = 30, 3, 24


@contextmanager
def open_pages(address: str) -> Iterator[list[HTTPResponse]]:
    """Each page's stream, without the browser that would be on someone else's phone."""
    with ExitStack() as stack:
        yield [stack.enter_context(urlopen(f"{address}events")) for _ in range(PAGES)]


def until_a_fight(stream: HTTPResponse) -> None:
    while stream.readline() != b"event: fight\n":
        pass


def delays(save: Path) -> list[float]:
    """From a command's start until the last page has it."""
    found = []
    with OpenFight(save) as fight, served(save) as address, open_pages(address) as pages:
        for page in pages:
            until_a_fight(page)
        for number in range(COMMANDS):
            time.sleep(0.013 * (number % 8))  # so as to meet the server's looks at any point
            began = time.perf_counter()
            fight.run("damage Crew0 1")
            for page in pages:
                until_a_fight(page)
            found.append(1000 * (time.perf_counter() - began))
    return found


def main() -> None:
    alone, watched, foggy = (Samples(list) for _ in range(3))
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"TRACKER_DATA": name, "TRACKER_CONFIG": name}
        save, fog = Path(name, "usual.toml"), Path(name, "fog.toml")
        build(save, 12, 200)
        with OpenFight(shutil.copy(save, fog)) as fight:
            fight.run("scene fog=on")
        for _ in range(ROUNDS):
            measure_tracker(alone, (80, 24), save, idle=False)
            measure_tracker(foggy, (80, 24), fog, idle=False)
            with served(save.with_stem("playing")) as address, open_pages(address):
                measure_tracker(watched, (80, 24), save, idle=False)
        late = delays(fog)
    for title, samples in (("Alone", alone), ("With fog", foggy), (f"With {PAGES} pages", watched)):
        enter, launch = median(samples["enter"]), median(samples["launch"])
        print(f"{title}: Enter {enter:.1f} ms, launch {launch:.0f} ms")
    print(f"To the last page: {median(late):.0f} ms, and {max(late):.0f} ms at worst")


if __name__ == "__main__":
    main()
