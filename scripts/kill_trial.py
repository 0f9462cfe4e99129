"""Kills the program at random moments, and checks that nothing it had confirmed is lost.

python -m scripts.kill_trial [KILLS]

One kill in five is of the screen, the rest of `tracker run`. Each command deals 1 damage, so the
save's HP tells how many it holds.
"""

from __future__ import annotations

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from scripts.terminal import TRACKER, Terminal
from tracker import OpenFight, new_fight
from tracker.storage.savefile import last_good_copy
from tracker.table.loading import read_save

FULL_HP = 900_000
_SIGKILL = 9  # by number, as Windows has no such name and the types are checked for it too
COMMANDS_A_SAVE = 2_000


def damage_in(path: Path) -> int:
    fight, history = read_save(path)
    dealt = FULL_HP - (fight.everyone[0].hp or 0)
    if history.position != 1 + dealt:
        raise AssertionError(f"{path}: {dealt} damage, but {history.position} commands")
    return dealt


def kill_script(path: Path, delay: float) -> int:
    """Returns the damage that had been confirmed."""
    command = [TRACKER, "run", str(path), "--json"]
    with (
        tempfile.TemporaryFile() as replies,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=replies) as process,
    ):
        assert process.stdin
        process.stdin.write(b"damage Anvil 1\n" * 1000)
        process.stdin.flush()
        while not replies.seek(0, 2) and process.poll() is None:
            time.sleep(0.002)
        time.sleep(delay)
        process.kill()
        process.wait()
        replies.seek(0)
        *whole, _ = replies.read().split(b"\n")
    return FULL_HP - int(json.loads(whole[-1])["state"]["combatants"][0]["hp"]) if whole else 0


def kill_screen(path: Path, delay: float) -> int:
    """Returns the damage that had been shown."""
    with Terminal(TRACKER, "open", str(path)) as terminal:
        terminal.wait_for("Anvil")
        stop = time.perf_counter() + 3 * delay
        while time.perf_counter() < stop:
            terminal.send("d1\r")
            terminal.burst(0.003, 0)
        terminal.child.kill(_SIGKILL)
        terminal.wait_for_exit()
        return FULL_HP - min(
            map(int, re.findall(rf"([0-9]+)/{FULL_HP}", terminal.text)), default=FULL_HP
        )


def trial(folder: Path, kills: int, seed: int = 1) -> Counter[str]:
    chance, tally = random.Random(seed), Counter[str]()
    path, held = folder, COMMANDS_A_SAVE
    for number in range(kills):
        if held >= COMMANDS_A_SAVE:
            new_fight(path := folder / f"anvil-{number}.toml")
            with OpenFight(path) as fight:
                fight.run(f"add Anvil {FULL_HP}")
        kill = kill_screen if number % 5 == 4 else kill_script
        confirmed = kill(path, chance.uniform(0, 0.05))
        held = damage_in(path)
        OpenFight(path).close()  # the dead one's lock must block nobody
        tally["kills"] += 1
        tally["kills with a write half done"] += any(folder.glob(f".{path.name}*.tmp"))
        tally["confirmed commands lost"] += max(0, confirmed - held)
        tally["last good copies more than one command old"] += (
            damage_in(last_good_copy(path)) < held - 1
        )
        for leftover in folder.glob(".*.tmp"):
            leftover.unlink()
    return tally


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        tally = trial(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 1000)
    for what, count in tally.items():
        print(f"{count:6} {what}")
    return int(
        tally["confirmed commands lost"] + tally["last good copies more than one command old"] > 0
    )


if __name__ == "__main__":
    sys.exit(main())
