"""What the pager shows: the help, and the recap."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from tracker.engine.actions.action import Action
from tracker.engine.rulebook import book_of
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.fight import Fight
from tracker.engine.state.kinds import shown
from tracker.model.text import listing
from tracker.table.views import reference
from tracker.table.views.gear import describe_item, in_words, known_gear
from tracker.table.views.recap import Recap, bar
from tracker.ui.keys import BINDINGS, Keymap
from tracker.ui.modes.dialogs import Page
from tracker.ui.toolkit.lines import Line, Span, cells, labelled, pad, paragraph

_IN_THE_PALETTE = (
    ("type", "Finds an action by any part of its name. Dimmed ones say why not"),
    ("tab", "Completes the action, then names, items and options"),
    ("enter", "Takes it, asking for whatever is missing"),
    ("← →", "On an empty line, changes the target"),
    ("↑", "From the top row, recalls earlier lines with their dice"),
    ("alt+← →", "Moves by a word; alt+backspace and alt+d cut one"),
    ("paste", "Several lines at add are added one by one"),
    ("Kara:", "Before the verb, names the actor"),
    ("!", "After the verb, overrides the rules"),
    ("esc", "Leaves the fight untouched"),
)
_AT_A_DICE_PROMPT = (
    ("9", "The total of the dice alone"),
    ("4 5", "Their faces"),
    ("=6", "The final figure, with its modifiers in"),
    ("9 l2", "With 2 Luck spent, where the rules have Luck"),
    ("enter", "On an empty prompt, lets the tracker roll"),
)


def _heading(text: str) -> list[Line]:
    return [[], [Span(text, "accent bold")]]


def keys_page(keymap: Keymap, width: int) -> list[Line]:
    keys = [(" or ".join(keymap.keys_of(one.name)), one.does) for one in BINDINGS]
    return [
        [Span("▶ has the turn   › is selected, and is the target   ✓ has had a turn", "dim")],
        *_heading("In a fight"),
        *labelled(keys, width, "bold"),
        *_heading("In the palette"),
        *labelled(_IN_THE_PALETTE, width, "bold"),
        *_heading("At a dice prompt"),
        *labelled(_AT_A_DICE_PROMPT, width, "bold"),
    ]


def _actions_page(actions: Iterable[Action], width: int) -> list[Line]:
    lines: list[Line] = []
    for action in actions:
        lines += paragraph(action.usage, width, "bold", indent=4)
        lines += [
            [Span("  "), *line] for line in paragraph(reference.one_paragraph(action), width - 2)
        ]
    return lines


def _about(part: Ruleset, width: int) -> list[Line]:
    lines = [
        *_heading(part.title),
        *paragraph(part.presentation.credit, width),
        *_heading("Our house rulings"),
    ]
    for ruling in part.presentation.rulings:
        lines += paragraph(f"• {ruling.replace('`', '')}", width, indent=2)
    return lines


def _rules_page(fight: Fight, width: int) -> list[Line]:
    rules = book_of(fight)
    house = [
        (f"{key}={shown(fight[one])}", one.summary.replace("`", ""))
        for key, one in rules.house.items()
    ]
    statuses = [
        (name, f"{rule.summary} [{rule.source}]")
        for name, rule in rules.statuses.items()
        if rule.summary
    ]
    return [
        *(line for part in rules.parts if part.title for line in _about(part, width)),
        *_heading("House rules: change one with  house KEY=VALUE"),
        *labelled(house, width, "bold"),
        *paragraph("Morale is ours too. A ! after any verb overrides a rule once.", width, "dim"),
        *_heading("Statuses"),
        *labelled(statuses, width, "bold"),
    ][1:]


def _gear_page(fight: Fight, width: int) -> list[Line]:
    species = [(name, in_words(values)) for name, values in fight.rules.species.items()]
    gear = [(name, describe_item(fight, name)) for name in known_gear(fight)]
    advice = "Any other name is a plain object, until  item NAME damage=1d6  says more."
    return [
        *([*_heading("Species"), *labelled(species, width, "bold")] if species else []),
        *_heading("Gear"),
        *labelled(gear, width, "bold"),
        *paragraph(advice, width, "dim"),
    ][1:]


def help_pages(keymap: Keymap, fight: Fight) -> dict[str, Page]:
    commands = [action for action in book_of(fight).actions.values() if not action.cost]
    return {
        "Keys": partial(keys_page, keymap),
        "Actions": partial(_actions_page, book_of(fight).rule_actions),
        "Rules": partial(_rules_page, fight),
        "Commands": partial(_actions_page, commands),
        "Species and gear": partial(_gear_page, fight),
    }


def recap_page(recap: Recap, width: int) -> list[Line]:
    name = min(width // 4, max([9, *(cells(tally.name) for tally in recap.tallies)]))
    column = (width - name - 8) // 2
    size = max(1, column - len(str(recap.most)) - 2)

    def measure(figure: int | None, ink: str) -> Line:
        drawn = bar(figure or 0, recap.most, size)
        return [
            Span(drawn, ink),
            Span(pad(f" {figure}" if drawn else str(figure), column - len(drawn))),
        ]

    lines = [
        [Span(recap.title, "bold"), Span(f" · {recap.rounds}", "accent")],
        [],
        [Span(" " * (name + 2) + pad("Damage dealt", column) + "Damage taken", "dim")],
    ]
    for tally in recap.tallies:
        dealt, taken = measure(tally.dealt, "friend"), measure(tally.taken, "bad")
        lines.append(
            [
                Span(pad(tally.name, name) + "  "),
                *dealt,
                *taken,
                Span(" fell" if tally.fell else "", "bad"),
            ]
        )
    lines += [[], *paragraph(f"Fell: {listing(recap.fallen, 'and', most=50) or 'nobody'}", width)]
    lines += [line for text in recap.set_apart for line in paragraph(text, width, indent=2)]
    lines += _heading("The dice") + (
        [[Span(str(run))] for run in recap.dice] or [[Span("None were rolled")]]
    )
    advice = "In the palette, party keeps the party, and export writes all this as Markdown."
    return [*lines, [], *paragraph(advice, width, "dim")]
