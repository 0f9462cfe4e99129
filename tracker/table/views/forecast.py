"""A forecast as JSON, and as lines for the screen and the command line."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.missions.titles import title_of
from tracker.model.state import PARTY
from tracker.model.text import listing
from tracker.table.views import unplayed
from tracker.table.views.snapshot import Json
from tracker.tactics.forecast import margin
from tracker.tactics.knowledge import has_no_attack
from tracker.tactics.objectives import goals_beyond_anyone
from tracker.tactics.playout import Tally, goal_labels
from tracker.triggers.lines import ids_in

ASSUMPTION = (
    "This assumes the tracker's quick tactics for everyone. People, and G, will play otherwise."
)
WHO_FALLS = "Who falls, and the HP left"
_MOST_BARS, _MOST_MEANS = 8, 6


class ForecastRow(NamedTuple):
    """A line of the report: a label, a share to draw as a bar, and text. A heading has no share."""

    label: str
    share: float | None = None
    text: str = ""
    friendly: bool | None = None

    def bar(self, width: int) -> str:
        whole, eighths = divmod(round(8 * width * (self.share or 0)), 8)
        return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _spread(lengths: Counter[int]) -> Json:
    total = lengths.total()
    ordered = sorted(lengths)
    running = accumulate(lengths[length] for length in ordered)
    middle = next(
        (length for length, so_far in zip(ordered, running, strict=True) if 2 * so_far >= total),
        None,
    )
    mean = (
        round(sum(length * count for length, count in lengths.items()) / total, 2)
        if total
        else None
    )
    return {
        "median": middle,
        "mean": mean,
        "histogram": {str(length): lengths[length] for length in ordered},
    }


def _goals_left_to_the_gm(start: Fight) -> list[str]:
    """Return the goals that no rule judges, unless a trigger may settle them."""
    state = start.state
    by_triggers = {key for trigger in state.triggers.values() for key in ids_in(trigger.do)}
    goals = (goal for goal in state.goals.values() if goal.state == "open")
    manual = (goal for goal in goals if goal.kind == "manual" and goal.id not in by_triggers)
    return [title_of(state, goal) for goal in manual]


def warnings(start: Fight) -> list[str]:
    standing = [who for who in start.order if who.record.takes_part and not who.down]
    has_two_sides = len({who.side for who in standing}) > 1
    kinds = {
        "No HP, so cannot fall": [who.name for who in standing if who.hp is None],
        "No attack that does damage": [
            who.name for who in standing if has_two_sides and has_no_attack(who)
        ],
        "Only you can settle, so never done here": _goals_left_to_the_gm(start),
        "Nobody can do what it takes, as things stand": [
            title_of(start.state, goal) for goal in goals_beyond_anyone(start)
        ],
    }
    return [f"{kind}: {listing(names, 'and', most=20)}." for kind, names in kinds.items() if names]


def as_json(start: Fight, tally: Tally) -> Json:
    def share(count: int) -> float:
        return round(count / max(1, tally.fights), 4)

    def by_count(counts: Counter[str]) -> dict[str, int]:
        return dict(sorted((+counts).items(), key=lambda pair: (-pair[1], pair[0])))

    fighters = [who for who in start.everyone if who.record.takes_part]
    sides = dict.fromkeys([*(who.side for who in fighters), *sorted(tally.wins)])
    later_goals = sorted(label for label, _ in tally.goals)
    goals = dict.fromkeys([*goal_labels(start.state).values(), *later_goals])
    wins = {side: share(tally.wins[side]) for side in sides}
    return {
        "fights": tally.fights,
        "wins": wins,
        "unfinished": share(tally.fights - tally.wins.total()),
        "margin": round(max(margin(won, tally.fights) for won in wins.values()), 4),
        "goals": [
            {
                "side": goal.side,
                "kind": goal.kind,
                "name": goal.name,
                "optional": goal.optional,
                "done": share(tally.goals[goal, "done"]),
                "failed": share(tally.goals[goal, "failed"]),
            }
            for goal in goals
        ],
        "rounds": _spread(tally.rounds),
        "phases": _spread(tally.passes) if start.rules.base.has_phases else None,
        "combatants": [
            {
                "name": who.name,
                "side": who.side,
                "falls": share(tally.falls[who.id]),
                "gives_up": share(tally.gives_up[who.id]),
                "hp_left": None if who.hp is None else round(share(tally.hp_left[who.id]), 2),
            }
            for who in start.everyone
            if not who.record.is_marker
        ],
        "actions": by_count(tally.actions),
        "damage": by_count(tally.damage),
        "fellings": by_count(tally.fellings),
        "means": [
            {
                "name": it.name,
                "side": it.side or None,
                "damage": dealt,
                "fellings": tally.fellings_by[it],
            }
            for it, dealt in sorted(
                (+tally.damage_by).items(), key=lambda pair: (-pair[1], pair[0])
            )
        ],
        "warnings": warnings(start),
        "ignored": unplayed.as_sentences(start),
    }


def goal_rows(result: Json) -> Iterator[ForecastRow]:
    if result["goals"]:
        yield ForecastRow("How often each goal is done")
    for goal in result["goals"]:
        notes = [
            f"{goal['done']:4.0%}",
            f"fails {goal['failed']:.0%}" if goal["failed"] >= 0.005 else "",
            "optional" if goal["optional"] else "",
            "" if goal["side"] == PARTY else goal["side"],
        ]
        text = ", ".join(filter(None, notes))
        yield ForecastRow(goal["name"], goal["done"], text, goal["side"] == PARTY)


def report(result: Json) -> Iterator[ForecastRow]:
    fights = result["fights"]
    yield ForecastRow(f"Who wins, in {fights:,} fights" if fights != 1 else "Who wins, in 1 fight")
    for side, share in result["wins"].items():
        yield ForecastRow(
            side, share, f"{share:4.0%} ± {100 * margin(share, fights):.0f}", side == PARTY
        )
    if unfinished := result["unfinished"]:
        label = "no winner" if result["goals"] else "unfinished"
        yield ForecastRow(label, unfinished, f"{unfinished:4.0%}")
    unit = "phase" if result["phases"] else "round"
    if (lengths := result[f"{unit}s"])["median"] is not None:
        yield ForecastRow(f"It ends in {unit} (median {lengths['median']})")
        yield from _histogram(
            {int(length): count for length, count in lengths["histogram"].items()}, fights
        )
    yield ForecastRow(WHO_FALLS)
    for person in result["combatants"]:
        left = "" if person["hp_left"] is None else f", {person['hp_left']:.0f} HP"
        flees = f", gives up {person['gives_up']:.0%}" if person["gives_up"] >= 0.005 else ""
        yield ForecastRow(
            person["name"],
            person["falls"],
            f"{person['falls']:4.0%}{left}{flees}",
            person["side"] == PARTY,
        )
    if dealt := sum(result["damage"].values()):
        yield ForecastRow("What does the damage")
    for means in result["means"][:_MOST_MEANS]:
        if (share := means["damage"] / dealt) < 0.005:
            break
        side, fells = means["side"], means["fellings"] / fights
        label = f"{means['name']} ({side})" if side else means["name"]
        friendly = side == PARTY if side else None
        yield ForecastRow(label, share, f"{share:4.0%}, fells {fells:.1f}", friendly)


def _histogram(counts: Mapping[int, int], fights: int) -> Iterator[ForecastRow]:
    """Yield a bar for each range of fight lengths. A long tail goes into the last bar."""
    first, ordered = min(counts), sorted(counts)
    running = accumulate(counts[length] for length in ordered)
    most = next(
        length
        for length, so_far in zip(ordered, running, strict=True)
        if so_far >= 0.97 * sum(counts.values())
    )
    width = math.ceil((most - first + 1) / _MOST_BARS)
    for low in range(first, most + 1, width):
        is_last = low + width > most
        high = ordered[-1] if is_last else low + width - 1
        share = sum(count for length, count in counts.items() if low <= length <= high) / fights
        yield ForecastRow(str(low) if low == high else f"{low}-{high}", share, f"{share:4.0%}")


def rating(start: Fight) -> list[str]:
    """Return the game's own measure of the fight's difficulty, if it has one."""
    return list(filter(None, (part.difficulty(start) for part in book_of(start).presentations)))


def caveats(start: Fight) -> list[str]:
    """Return the lines that belong beside any figure."""
    return [*unplayed.as_lines(start), *warnings(start)]


def as_text(start: Fight, result: Json) -> list[str]:
    rows = [*goal_rows(result), *report(result)]
    widest = max(cell_len(row.label) for row in rows if row.share is not None)

    def drawn(row: ForecastRow) -> str:
        if row.share is None:
            return row.label
        return f"  {set_cell_size(row.label, widest)}  {row.bar(20):20} {row.text}"

    return [*map(drawn, rows), *rating(start), *caveats(start), ASSUMPTION]
