"""The edit form. Its changes become one `set` command."""

from __future__ import annotations

from tracker.engine.mechanics.roster import FIELDS, settable
from tracker.engine.rulebook import book_of
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import ListOf, shown
from tracker.engine.state.names import existing
from tracker.language.completion import fitting
from tracker.language.words import quote, word
from tracker.model.state import SLOTS
from tracker.table.views.gear import known_gear, label_of
from tracker.ui.toolkit.boxes import beside, box, hint_bar
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target, fit, pad, paragraph, restyled
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel

_LABEL = 17
_COLUMN = 36
_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}


def _text_of(who: Fighter, key: str) -> str:
    if key in (*FIELDS, "name"):
        value = getattr(who.record, key)
    else:
        value = who.value_named(key) if who.has_value(key) else None
    if key == "at":
        return str(value or "")
    return (
        ", ".join(quote(str(one)) if "," in str(one) else str(one) for one in value)
        if isinstance(value, tuple)
        else shown(value)
    )


def _last_item(text: str) -> str:
    return text.rpartition(",")[2].lstrip()


class EditForm(Mode):
    takes_text = True

    def __init__(self, model: FightViewModel, who: Fighter) -> None:
        self.model, self.who, self.known = model, who, settable(who.fight)
        parts = book_of(who.fight).presentations
        built_from = (stat.name for part in parts for stat in (*part.choices, *part.numbers))
        keys = (
            "name",
            "hp",
            "max_hp",
            "init",
            "side",
            "pc",
            *built_from,
            *SLOTS,
            "notes",
            *self.known,
        )
        self.found = {key: _text_of(who, key) for key in keys}
        self.editors = {key: Editor(text) for key, text in self.found.items()}
        self.keys = list(self.found)
        self.chosen = 0
        self.untouched = True  # as in a spreadsheet, typing replaces the value
        self.rows = 1

    def _options(self) -> list[str]:
        setting = self.known.get(self.keys[self.chosen])
        listed = setting and not isinstance(setting.kind, ListOf)
        return list(setting.kind.options(self.who.fight.rules)) if setting and listed else []

    def _gear_completions(self) -> list[str]:
        """Of the item being typed, unless it is whole."""
        key = self.keys[self.chosen]
        if key not in SLOTS or self.untouched or not (typed := _last_item(self.editors[key].text)):
            return []
        gear = known_gear(self.who.fight)
        return [] if existing(typed, gear) else fitting(typed, gear)

    def _gear_advice(self) -> list[str]:
        if completions := self._gear_completions():
            return [f"tab: {completions[0]}", *completions[1:]]
        return known_gear(self.who.fight) if self.keys[self.chosen] in SLOTS else []

    def key(self, key: str) -> None:
        editor, options = self.editors[self.keys[self.chosen]], self._options()
        steps = _STEPS | {"pagedown": self.rows, "pageup": -self.rows}
        if key == "escape":
            self.model.router.pop()
        elif key == "enter":
            self._apply()
        elif key == "tab" and (gear := self._gear_completions()):
            editor.set(editor.text[: len(editor.text) - len(_last_item(editor.text))] + gear[0])
        elif key in steps:
            self.chosen, self.untouched = (self.chosen + steps[key]) % len(self.keys), True
        elif options and key in ("left", "right", "space"):
            now = options.index(editor.text) if editor.text in options else -1
            editor.set(options[(now + (-1 if key == "left" else 1)) % len(options)])
        elif len(key) == 1:
            self.paste(key)
        elif editor.key(key):
            self.untouched = False

    def line_being_typed(self) -> Editor | None:
        """None if the typing that Escape would lose is in other fields than this."""
        editor = self.editors[self.keys[self.chosen]]
        return editor if self._changed() in ([], [self.keys[self.chosen]]) else None

    def paste(self, text: str) -> None:
        editor = self.editors[self.keys[self.chosen]]
        if self.untouched:
            editor.set("")
        self.untouched = False
        editor.insert(text)

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen, self.untouched = target[1], True
        super().click(target)

    def _spelt(self, key: str) -> str:
        text, setting = self.editors[key].text.strip(), self.known.get(key)
        if setting and isinstance(setting.kind, ListOf):
            return ",".join(map(quote, word(text).parts))
        return quote(text)

    def _changed(self) -> list[str]:
        return [key for key, editor in self.editors.items() if editor.text != self.found[key]]

    def _apply(self) -> None:
        changed = self._changed()
        if not changed:
            self.model.router.pop()
            return
        values = " ".join(f"{key}={self._spelt(key)}" for key in changed)
        self.model.run_or_say(f"set {quote(self.who.name)} {values}")

    def draw(self, width: int, height: int) -> list[Line]:
        message, inner = self.model.router.message, width - 4
        columns = max(1, min(3, inner // _COLUMN))
        self.rows = min(height - 6, max(len(FIELDS) + 1, -(-len(self.keys) // columns)))
        first = self.chosen // (self.rows * columns) * columns
        starts = range(first * self.rows, (first + columns) * self.rows, self.rows)
        size = inner // columns
        grid = beside(
            *([self._field(at, size) for at in range(start, start + self.rows)] for start in starts)
        )
        advice = message.text or " · ".join(self._options() or self._gear_advice())
        body = [*grid, [], *paragraph(advice, inner, message.style or "dim")]
        hints = [
            ("↑↓", "field"),
            ("type", "replaces"),
            ("←→", "options"),
            ("pagedown", "column"),
            ("enter", "apply"),
            ("esc", "cancel"),
        ]
        more = "more ↓" if starts.stop < len(self.keys) else ""
        return [
            *box(f"Edit {self.who}", body, width, height - 1, corner=more, focused=True),
            hint_bar(hints, width),
        ]

    def _field(self, index: int, width: int) -> Line:
        if index >= len(self.keys):
            return fit([], width)
        key, here = self.keys[index], index == self.chosen
        editor = self.editors[key]
        changed = editor.text != self.found[key]
        label = Span(
            ("▸" if here else "*" if changed else " ") + pad(label_of(key), _LABEL),
            "accent" if here or changed else "dim",
        )
        value = editor.draw(width - _LABEL - 1, prompt="") if here else [Span(editor.text)]
        return restyled(fit([label, *value], width), "on:selection" if here else "", ("row", index))
