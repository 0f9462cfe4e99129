"""How a fight went, counted from its events."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.state.fight import Fight
from tracker.model.state import LogLine
from tracker.model.text import plural
from tracker.table.views.player_view import for_players


class DamageTotals(NamedTuple):
    name: str
    dealt: int | None  # None where the reader may not know
    taken: int | None
    fell: bool
    friendly_fire: int = 0  # neither is counted as dealt
    overkill: int = 0


class DiceRun(NamedTuple):
    sides: int
    thrown: int
    pips: int

    def __str__(self) -> str:
        mean, fair = self.pips / self.thrown, (self.sides + 1) / 2
        # Two standard errors from fair.
        remarkable = abs(mean - fair) > 2 * ((self.sides**2 - 1) / 12 / self.thrown) ** 0.5
        mood = (", running hot" if mean > fair else ", running cold") * remarkable
        return f"d{self.sides}: {self.thrown} thrown, averaging {mean:.1f} against {fair:g}{mood}"


class Recap(NamedTuple):
    title: str
    rounds: str
    tallies: tuple[DamageTotals, ...]
    dice: tuple[DiceRun, ...]
    log: tuple[LogLine, ...]

    @property
    def fallen(self) -> list[str]:
        return [tally.name for tally in self.tallies if tally.fell]

    @property
    def set_apart(self) -> list[str]:
        """A sentence for the friendly fire, and one for the overkill, if there was any."""
        kinds = {
            "Friendly fire": [
                f"{one.name} {one.friendly_fire}" for one in self.tallies if one.friendly_fire
            ],
            "Overkill": [f"{one.name} {one.overkill}" for one in self.tallies if one.overkill],
        }
        return [
            f"{kind}, not counted as dealt: {', '.join(each)}"
            for kind, each in kinds.items()
            if each
        ]

    @property
    def most(self) -> int:
        return max([1, *(figure or 0 for one in self.tallies for figure in (one.dealt, one.taken))])


def recap(fight: Fight, events: Iterable[LogLine], *, players: bool = False) -> Recap:
    state = fight.state
    names = {key: one.name for key, one in (state.combatants | state.departed).items()}
    counted, down_now = set(names), set[str]()
    if players:
        view = for_players(fight, events)
        names, events = view.names, view.log
        counted = {row.id for row in view.rows if row.friendly}
        down_now = {row.id for row in view.rows if row.health == "down"}
    log = tuple(events)
    dealt, taken, friendly_fire, overkill = (Counter[str | None]() for _ in range(4))
    sides = {key: one.side for key, one in (state.combatants | state.departed).items()}
    runs: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for event in log:
        if event.kind == "damage":
            if event.actor and sides.get(event.actor) == sides.get(event.target or ""):
                friendly_fire[event.actor] += event.amount or 0
            else:
                dealt[event.actor] += (event.amount or 0) - event.overkill
                overkill[event.actor] += event.overkill
            taken[event.target] += event.amount or 0
        elif len(event.thrown) == 3 and event.thrown[0] > 0:
            runs[event.thrown[1]].append(event.thrown)
    fell = {event.target for event in log if event.kind == "down"}
    tallies = tuple(
        DamageTotals(
            name,
            None if players else dealt[key],
            taken[key] if key in counted else None,
            key in fell or key in down_now,
            friendly_fire[key],
            overkill[key],
        )
        for key, name in names.items()
    )
    dice = tuple(
        DiceRun(sides, sum(one[0] for one in thrown), sum(one[2] for one in thrown))
        for sides, thrown in sorted(runs.items())
    )
    rounds = plural(state.round, "round") + ("" if state.ended else " so far")
    return Recap(state.name, rounds, tallies, dice, tuple(event for event in log if event.text))


def bar(value: int, most: int, width: int) -> str:
    """A bar of that share of the width; at least one cell for any value above 0."""
    return "█" * (max(1, round(width * value / most)) if value > 0 else 0)
