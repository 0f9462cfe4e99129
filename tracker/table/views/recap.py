"""How a fight went, counted from its facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from tracker.engine.state.common import FLED, YIELDED
from tracker.engine.state.fight import Fight
from tracker.missions.victory import winner
from tracker.model.facts import Damage, DiceRoll, Fact, Fall
from tracker.model.state import Combatant, Scene
from tracker.model.text import plural
from tracker.narration.account import narrate
from tracker.narration.audience import Audience, LogLine
from tracker.narration.grammar import capitalised, the_side
from tracker.storage.history import History
from tracker.table.experience import experience_in_words
from tracker.table.views.goals import GoalRow, goal_rows, players_goal_rows
from tracker.table.views.player_log import Players
from tracker.table.views.player_state import known_to_players


class DamageTotals(NamedTuple):
    name: str
    dealt: int | None  # None where the reader may not know
    taken: int | None
    fell: bool
    friendly_fire: int = 0  # damage to one's own side, not counted as dealt
    overkill: int = 0  # damage beyond the last HP, not counted as dealt


class DiceRun(NamedTuple):
    sides: int
    thrown: int
    pips: int

    def __str__(self) -> str:
        mean, fair = self.pips / self.thrown, (self.sides + 1) / 2
        # A run is remarkable if its mean is more than two standard errors from fair.
        remarkable = abs(mean - fair) > 2 * ((self.sides**2 - 1) / 12 / self.thrown) ** 0.5
        mood = ""
        if remarkable:
            mood = ", running hot" if mean > fair else ", running cold"
        return f"d{self.sides}: {self.thrown} thrown, averaging {mean:.1f} against {fair:g}{mood}"


class SceneResult(NamedTuple):
    heading: str  # such as `Won by the party`, after the scene's name if there are several
    goals: tuple[GoalRow, ...]


class Recap(NamedTuple):
    title: str
    rounds: str
    results: tuple[SceneResult, ...]
    tallies: tuple[DamageTotals, ...]
    dice: tuple[DiceRun, ...]
    log: Callable[[], list[LogLine]]  # Only an export needs its words.
    experience: str = ""

    @property
    def fallen(self) -> list[str]:
        return [tally.name for tally in self.tallies if tally.fell]

    @property
    def set_apart(self) -> list[str]:
        """Return a sentence for the friendly fire and one for the overkill, if there was any."""
        kinds = {
            "Friendly fire": [
                f"{tally.friendly_fire} by {tally.name}"
                for tally in self.tallies
                if tally.friendly_fire
            ],
            "Overkill": [
                f"{tally.overkill} by {tally.name}" for tally in self.tallies if tally.overkill
            ],
        }
        return [
            f"{kind}, not counted as dealt: {', '.join(figures)}"
            for kind, figures in kinds.items()
            if figures
        ]

    @property
    def most(self) -> int:
        figures = (figure or 0 for tally in self.tallies for figure in (tally.dealt, tally.taken))
        return max([1, *figures])


def recap(fight: Fight, history: History, *, players: bool = False) -> Recap:
    state, entries = fight.state, list(history.oldest_first())
    people = {key: person for key, person in state.cast.items() if not person.is_marker}
    audience = Players(fight) if players else Audience()
    facts = [fact for entry in entries for fact in entry.happened if audience.knows(fact)]
    fell = {fact.who.id for fact in facts if isinstance(fact, Fall) and fact.who}
    totals = _damage_totals(people, facts, fell)
    if isinstance(audience, Players):
        totals = _as_the_players_know_them(fight, totals, audience.names)
    known_sides = {people[key].side for key in totals}

    def log() -> list[LogLine]:
        logs = (
            narrate(entry.happened, audience) if players else entry.full_log for entry in entries
        )
        return list(chain.from_iterable(logs))

    earlier = list(state.earlier_scenes.values())
    rounds = plural(state.round + sum(scene.rounds for scene in earlier), "round")
    scenes = f" in {len(earlier) + 1} scenes" if earlier else ""
    return Recap(
        earlier[0].name if earlier else state.name,
        rounds + scenes + ("" if state.ended else " so far"),
        tuple(_results(fight, known_sides, players=players)),
        _with_namesakes_told_apart(totals, earlier),
        _dice_runs(facts),
        log,
        "" if players else experience_in_words(fight),  # It could count a foe that they never saw.
    )


def _results(fight: Fight, known_sides: Collection[str], *, players: bool) -> Iterator[SceneResult]:
    """Yield who won each scene, and how its goals went."""
    state = fight.state
    scenes = [
        (
            scene.name,
            scene.winner,
            [
                GoalRow.of(goal, goal.name)
                for goal in (scene.players_goals if players else scene.goals)
            ],
        )
        for scene in state.earlier_scenes.values()
    ]
    # Until the end, that nobody has won may be what hides a foe from the players.
    won = winner(fight) if state.ended or not players else None
    scenes.append((state.name, won or "", (players_goal_rows if players else goal_rows)(state)))
    for number, (name, side, goals) in enumerate(scenes, 1):
        if side:
            verdict = f"won by {the_side(side) if side in known_sides else 'another side'}"
        else:
            verdict = "no winner" if state.ended or number < len(scenes) else "not yet over"
        if len(scenes) > 1:
            yield SceneResult(f"Scene {number}, {name}: {verdict}", tuple(goals))
        elif side or goals:
            yield SceneResult(capitalised(verdict), tuple(goals))


def _with_namesakes_told_apart(
    totals: Mapping[str, DamageTotals], earlier: Sequence[Scene]
) -> tuple[DamageTotals, ...]:
    """Add the scene's number to the name of anyone who shares it with someone of another scene."""
    numbers = {
        person.id: number for number, scene in enumerate(earlier, 1) for person in scene.people
    }
    uses = Counter(tally.name for tally in totals.values())
    return tuple(
        tally._replace(name=f"{tally.name} (scene {numbers[key]})")
        if key in numbers and uses[tally.name] > 1
        else tally
        for key, tally in totals.items()
    )


def _damage_totals(
    people: Mapping[str, Combatant], facts: Iterable[Fact], fell: Collection[str]
) -> dict[str, DamageTotals]:
    dealt, taken, friendly_fire, overkill = (Counter[str]() for _ in range(4))
    sides = {key: person.side for key, person in people.items()}
    for fact in facts:
        if not (isinstance(fact, Damage) and fact.who):
            continue
        taken[fact.who.id] += fact.amount
        if fact.source and sides.get(fact.source.id) == sides.get(fact.who.id):
            friendly_fire[fact.source.id] += fact.amount
        elif fact.source:
            dealt[fact.source.id] += fact.amount - fact.overkill
            overkill[fact.source.id] += fact.overkill
    return {
        key: DamageTotals(
            person.name, dealt[key], taken[key], key in fell, friendly_fire[key], overkill[key]
        )
        for key, person in people.items()
    }


def _as_the_players_know_them(
    fight: Fight, totals: Mapping[str, DamageTotals], names: Mapping[str, str]
) -> dict[str, DamageTotals]:
    """Keep only who fell, and what the heroes took."""
    seen = known_to_players(fight).everyone
    heroes = {who.id for who in seen if who.record.is_ours}
    down = {who.id for who in seen if who.down and not (who.has(FLED) or who.has(YIELDED))}
    return {
        key: DamageTotals(
            name,
            None,
            totals[key].taken if key in heroes else None,
            totals[key].fell or key in down,
        )
        for key, name in names.items()
        if key in totals
    }


def _dice_runs(facts: Iterable[Fact]) -> tuple[DiceRun, ...]:
    thrown, pips = Counter[int](), Counter[int]()
    for fact in facts:
        if isinstance(fact, DiceRoll) and len(fact.thrown) == 3 and fact.thrown[0] > 0:
            dice, sides, shown = fact.thrown
            thrown[sides] += dice
            pips[sides] += shown
    return tuple(DiceRun(sides, thrown[sides], pips[sides]) for sides in sorted(thrown))


def bar(value: int, most: int, width: int) -> str:
    """Return a bar for `value` out of `most`, with at least one cell for any value above 0."""
    return "█" * (max(1, round(width * value / most)) if value > 0 else 0)
