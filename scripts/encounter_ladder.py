"""This script forecasts a built party against encounters of rising difficulty.

It needs the monsters of SRD 5.1, in any file that the tracker imports:

python -m scripts.encounter_ladder BESTIARY [FIGHTS]
"""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from tracker import OpenFight, new_fight, simulate

PARTY = {"Fighter": "2,4", "Rogue": "2,6", "Cleric": "1,5", "Wizard": "0,3"}
LEVEL = 5
FIGHTS = 200
ENCOUNTERS: tuple[dict[str, int], ...] = (
    {"Goblin": 8},
    {"Ogre": 2},
    {"Wolf": 4, "Dire Wolf": 4},
    {"Bandit Captain": 1, "Thug": 4, "Scout": 4},
    {"Troll": 1},
    {"Ghoul": 6, "Ghast": 2},
    {"Mage": 1},
    {"Wight": 2, "Zombie": 8, "Ogre Zombie": 2},
    {"Owlbear": 4},
    {"Young Black Dragon": 1},
    {"Cult Fanatic": 4, "Priest": 2, "Cultist": 8},
    {"Hill Giant": 2},
    {"Young Green Dragon": 1},
    {"Mage": 1, "Knight": 1, "Veteran": 2},
    {"Fire Giant": 1},
    {"Young Red Dragon": 1},
    {"Troll": 4},
    {"Archmage": 1},
    {"Mage": 3, "Cult Fanatic": 4, "Priest": 2},
    {"Adult Black Dragon": 1},
    {"Adult Red Dragon": 1},
    {"Lich": 1},
)


def setup(foes: dict[str, int]) -> list[str]:
    """Return the commands for a fight on open ground, with the sides 40 feet apart."""
    heroes = (f"add {name} pc class={name} level={LEVEL} at={at}" for name, at in PARTY.items())
    names = [name for name, copies in foes.items() for _ in range(copies)]
    squares = (f"{10 + 2 * column},{y}" for column in count() for y in (5, 3, 7, 1, 9))
    others = (f'add "{name}" at={at}' for name, at in zip(names, squares, strict=False))
    return ["house preset=recommended", *heroes, "Wizard: cast mage-armor Wizard", *others]


def run(path: Path, lines: Sequence[str]) -> dict[str, Any]:
    """Run the lines in a new fight, and return the last reply."""
    new_fight(path, "d20", seed=1)
    with OpenFight(path) as fight:
        for line in lines:
            if not (reply := fight.run(line))["ok"]:
                raise SystemExit(f"{line}: {reply['reason']}")
    return reply


def main(bestiary: Path, fights: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRACKER_DATA"] = folder
        run(Path(folder, "import.toml"), [f'library import "{bestiary.resolve()}"'])
        print("| Foes | XP | Rating | The party wins | Heroes who fall |\n|---|---|---|---|---|")
        for number, foes in enumerate(ENCOUNTERS):
            path = Path(folder, f"{number}.toml")
            difficulty = run(path, [*setup(foes), "difficulty"])["difficulty"]
            result = simulate(path, fights=fights, seed=1)
            falls = sum(who["falls"] for who in result["combatants"] if who["side"] == "party")
            names = ", ".join(
                f"{copies} × {name}" if copies > 1 else name for name, copies in foes.items()
            )
            cells = (
                names,
                f"{difficulty['xp']:,}",
                difficulty["rating"],
                f"{result['wins']['party']:.0%}",
                f"{falls:.1f}",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else FIGHTS)
