"""This script measures what open pages and seats cost the GM. It needs Linux.

python -m scripts.page_benchmark
"""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from scripts.benchmark import Samples, build, launched, playing, timed
from scripts.browser import served
from scripts.terminal import Terminal
from tracker import OpenFight

PAGES, SEATS, ROUNDS, COMMANDS, SIZE = 30, 6, 3, 18, (80, 24)


class Page(Thread):
    """An open page's requests, without the browser that would be on someone else's phone."""

    def __init__(self, address: str, device: int) -> None:
        super().__init__(daemon=True)
        self.address, self.device, self.is_open = urlsplit(address), device, True
        self.news: dict[str, Any] = {"tag": ""}
        self.heard_at = 0.0

    def ask(self, name: str, body: object = None) -> bytes:
        # Each has a loopback address of its own, as each phone has its own on a network.
        source = f"127.0.0.{self.device + 2}", 0
        with closing(HTTPConnection(self.address.netloc, source_address=source)) as connection:
            method, data = ("POST", json.dumps(body)) if body else ("GET", None)
            connection.request(
                method, self.address.path + name, data, {"Content-Type": "application/json"}
            )
            return connection.getresponse().read()

    def run(self) -> None:
        while self.is_open:
            try:
                if text := self.ask(f"news?after={self.news['tag']}"):
                    self.news, self.heard_at = json.loads(text), time.perf_counter()
            except (OSError, ValueError, HTTPException):  # The server is starting or ending.
                time.sleep(0.1)


@contextmanager
def open_pages(addresses: Sequence[str]) -> Iterator[list[Page]]:
    pages = [Page(address, device) for device, address in enumerate(addresses)]
    for page in pages:
        page.start()
    until_heard(pages, 0)
    yield pages
    for page in pages:
        page.is_open = False


def until_heard(pages: Sequence[Page], since: float) -> float:
    while any(page.heard_at <= since for page in pages):
        time.sleep(0.005)
    return max(page.heard_at for page in pages)


def delays(save: Path) -> list[float]:
    """Time each command from its start until the last page has it."""
    found = []
    with OpenFight(save) as fight, served(save) as address, open_pages([address] * PAGES) as pages:
        for number in range(COMMANDS):
            time.sleep(0.013 * (number % 8))  # This meets the server's looks at any point.
            began = time.perf_counter()
            fight.run("damage Crew0 1")
            found.append(1000 * (until_heard(pages, began) - began))
    return found


@contextmanager
def six_seats(terminal: Terminal) -> Iterator[list[Page]]:
    terminal.wait_for("quit")
    terminal.send("P")
    terminal.wait_for("Only this computer")
    addresses = []
    for number in range(SEATS):
        terminal.send(f"q:seat Crew{number}\r")
        terminal.wait_for(f"seat Crew{number}")
        terminal.wait_for("private address")
        addresses += re.findall(r"http://\S+/", terminal.text)
    terminal.send("q")
    terminal.wait_for("quit")
    with open_pages(addresses) as pages:
        yield pages


def enter_times(terminal: Terminal) -> list[float]:
    times = []
    for _ in range(COMMANDS):
        timed(terminal, " attack! roll=9 dmg=5")
        times.append(timed(terminal, "\r"))
        timed(terminal, "n")
    return times


def tap_times(terminal: Terminal, pages: Sequence[Page]) -> list[float]:
    """Time a seat's attack, from its request to the frame that tells the GM."""
    times: list[float] = []
    with ThreadPoolExecutor(1) as phone:
        while len(times) < COMMANDS:
            time.sleep(0.5)
            for page in pages:
                if (me := page.news["me"])["is_up"]:
                    attack = next(line for line in me["commands"] if line.startswith("attack Foe"))
                    began = time.perf_counter()
                    phone.submit(page.ask, "do", {"line": attack, "step": me["step"]})
                    times.append(1000 * (terminal.first_output_with(b"seat: attack") - began))
            timed(terminal, "n")
    return times


def main() -> None:
    enter = Samples(list)
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"TRACKER_DATA": name, "TRACKER_CONFIG": name}
        save, fog, taps = Path(name, "usual.toml"), Path(name, "fog.toml"), list[float]()
        build(save, 12, 200)
        with OpenFight(save) as fight:
            fight.run("set Crew* luck=0")  # Luck would stop an attack with a question.
        with OpenFight(shutil.copy(save, fog)) as fight:
            fight.run("scene fog=on")
        for _ in range(ROUNDS):
            for title, file in (("Alone", save), ("With fog", fog)):
                with playing(file, SIZE) as terminal:
                    launched(terminal, "quit")
                    enter[title] += enter_times(terminal)
            with playing(save, SIZE) as terminal, served(save.with_stem("playing")) as address:
                launched(terminal, "quit")
                with open_pages([address] * PAGES):
                    enter[f"With {PAGES} pages"] += enter_times(terminal)
            with playing(save, SIZE) as terminal, six_seats(terminal) as pages:
                enter[f"With {SEATS} seats"] += enter_times(terminal)
                taps = taps or tap_times(terminal, pages)
        late = delays(fog)
    for title, times in enter.items():
        print(f"{title}: Enter {median(times):.1f} ms")
    print(f"From a tap to the GM's screen: {median(taps):.0f} ms, and {max(taps):.0f} ms at worst")
    print(f"To the last page: {median(late):.0f} ms, and {max(late):.0f} ms at worst")


if __name__ == "__main__":
    main()
