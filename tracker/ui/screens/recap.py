"""The recap as a page, for the GM's screen and the players'."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from rich.cells import cell_len
from textual.content import Content

from tracker.model.text import listing
from tracker.table.views.recap import Recap, SceneResult, bar
from tracker.ui.text import BLANK, DIM, HEADING, fitted, paragraphs, section, wrapped
from tracker.ui.widgets.goal_bar import GOAL_STYLES


def recap_page(recap: Recap, width: int, advice: Sequence[str] = ()) -> list[Content]:
    name = min(width // 4, max([9, *(cell_len(tally.name) for tally in recap.tallies)]))
    column = (width - name - 8) // 2
    size = max(1, column - len(str(recap.most)) - 2)

    def measure(figure: int | None, style: str) -> Content:
        drawn = bar(figure or 0, recap.most, size)
        number = fitted(f" {figure}" if drawn else str(figure), column - len(drawn))
        return Content.assemble((drawn, style), number)

    tallies = (
        Content.assemble(
            f"{fitted(tally.name, name)}  ",
            measure(tally.dealt, "$friend"),
            measure(tally.taken, "$bad"),
            (" fell" if tally.fell else "", "$bad"),
        )
        for tally in recap.tallies
    )
    return [
        Content.assemble((recap.title, "bold"), (f" · {recap.rounds}", "$accent")),
        *paragraphs(filter(None, [recap.experience]), width),
        BLANK,
        *(line for scene in recap.results for line in _result_lines(scene, width)),
        Content.styled(" " * (name + 2) + fitted("Damage dealt", column) + "Damage taken", DIM),
        *tallies,
        BLANK,
        *wrapped(f"Fell: {listing(recap.fallen, 'and', most=50) or 'nobody'}", width),
        *paragraphs(recap.set_apart, width),
        BLANK,
        *section("The dice", paragraphs(map(str, recap.dice or ["None were rolled"]), width)),
        *paragraphs(advice, width, DIM, indent=0),
    ]


def _result_lines(scene: SceneResult, width: int) -> list[Content]:
    goals = (wrapped(goal.text, width, GOAL_STYLES[goal.state], indent=2) for goal in scene.goals)
    return [*wrapped(scene.heading, width, HEADING), *chain.from_iterable(goals), BLANK]
