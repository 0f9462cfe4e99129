"""The recap and the log as Markdown, in which what users typed stays text."""

from __future__ import annotations

import re

from tracker.model.text import listing
from tracker.table.views.recap import Recap, bar

# These characters would be markup, start a list, or turn text into a link.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#$^{}@]|^[-+=]|:(?=//)|(?<=www)\.|(?<=\w)\.(?=[^\W\d])")
_NUMBERED = re.compile(r"^([0-9]+)([.)])")
_BAR = 10


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", text.strip()))


def markdown(recap: Recap) -> str:
    def cell(figure: int | None) -> str:
        return "" if figure is None else f"{bar(figure, recap.most, _BAR)} {figure}".strip()

    with_dealt = any(tally.dealt is not None for tally in recap.tallies)
    table = [["Combatant", "Dealt", "Taken"], ["---", "---", "---"]]
    table += [[escape(tally.name), cell(tally.dealt), cell(tally.taken)] for tally in recap.tallies]
    if not with_dealt:
        table = [[name, taken] for name, _, taken in table]
    lines = [f"# {escape(recap.title)}", "", ""]
    for scene in recap.results:
        lines += [
            f"{escape(scene.heading)}.",
            "",
            *(f"- {escape(goal.text)}" for goal in scene.goals),
            "",
        ]
    lines += [f"{recap.rounds}.", ""]
    lines += [f"| {' | '.join(row)} |" for row in table]
    fallen = listing(map(escape, recap.fallen), "and", most=len(recap.tallies))
    lines += [
        line
        for text in filter(None, [recap.experience, *recap.set_apart])
        for line in ("", f"{escape(text)}.")
    ]
    lines += ["", f"Fell: {fallen or 'nobody'}.", "", "## Dice", ""]
    lines += [f"- {run}" for run in recap.dice] or ["None were rolled."]
    lines += ["", "## Log", ""]
    for event in recap.log():
        text = escape(event.text)
        lines += ["", f"### {text}", ""] if event.kind == "round" else [f"- {text}"]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"
