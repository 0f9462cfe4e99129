"""The keyboard cursor on the field: for picking a square, marking an area, and drawing."""

from __future__ import annotations

from contextlib import suppress

from tracker.engine.gm.field import read_area
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.table.views.roster import is_friendly
from tracker.ui import offers
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.modes.asking import Asking, AskList
from tracker.ui.panes.field import Cursor
from tracker.ui.toolkit.lines import Line, Span, Target
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOVES = _ARROWS | dict(zip("hlkj", _ARROWS.values(), strict=True))
_DIGITS = tuple("0123456789,-")
_TYPED = (*_DIGITS, ".", "space")
_WIDEST_BLAST = 20


def _moved(at: Square, key: str) -> Square:
    dx, dy = _MOVES[key]
    there = Square(at.x + dx, at.y + dy)
    return there if there.on_field else at


def _somewhere(model: FightViewModel) -> Square:
    """Where to start the cursor: on the selection, or else on anyone or any wall."""
    state = model.table.state
    placed = [
        model.selection and model.selection.at,
        *(one.at for one in state.combatants.values()),
    ]
    return next(filter(None, placed), None) or min(state.walls, default=Square(0, 0))


def _what_is_at(model: FightViewModel, square: Square) -> str:
    state = model.table.state
    names = [one.name for one in state.combatants.values() if one.at == square]
    names += [one.name for one in state.features.values() if square in one.squares]
    return ", ".join(names + (["wall"] if square in state.walls else []))


class PickSquare(Asking):
    takes_text = False
    takes_paste = True

    def __init__(
        self, model: FightViewModel, line: str, answers: dict[str, str], question: Question
    ) -> None:
        super().__init__(model, line, answers, question)
        self.reach = question.squares or ()
        self.at = self.start = question.origin or _somewhere(model)

    def _value(self) -> str:
        """An optional square is declined by leaving the cursor where it began."""
        declined = self.question.optional and self.at == self.start
        return self.editor.text.strip() or ("" if declined else str(self.at))

    def key(self, key: str) -> None:
        if key in _MOVES:
            self.at = _moved(self.at, key)
            self.editor.set("")
        elif key == "enter":
            self.answer(self._value())
            self.editor.set("")  # after a refusal, the next digits begin a new square
        elif key == "tab":
            self._type_instead()
        elif key in _TYPED or len(key) > 1:
            super().key(key)
            self._follow_typing()

    def paste(self, text: str) -> None:
        """A place's name goes where it could be typed, as its letters would move the cursor."""
        if all(one in _TYPED or one == " " for one in text):
            super().paste(text)
            self._follow_typing()
        else:
            self._type_instead().paste(text)

    def _type_instead(self) -> AskList:
        asking = AskList(self.model, self.line, self.answers, self.question)
        self.model.router.push(asking)
        return asking

    def _follow_typing(self) -> None:
        with suppress(Refused):
            self.at = Square.read(self.editor.text)

    def click(self, target: Target) -> None:
        if isinstance(square := target[1], Square):
            self.at = square
            self.answer(str(square))
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        answers = self.answers | {self.question.key: self._value()}
        row = offers.of_line(self.model.table.fight(self.model.context), self.line, answers)
        verdict = (
            Span(f"✗ {row.refusal}", "warn")
            if row.refusal
            else Span(
                " ".join(filter(None, [row.chance, row.damage, _what_is_at(self.model, self.at)])),
                "good",
            )
        )
        prompt = [
            Span(f" {self.question.prompt} ", "accent bold"),
            Span(f"{self.editor.text or self.at} "),
            verdict,
        ]
        hints = [
            ("←↓↑→", "or hjkl, or type X,Y"),
            ("enter", "here"),
            ("tab", "type instead"),
            ("esc", "cancel"),
        ]
        return fight_screen(
            self.model,
            Overlay(hints, cursor=Cursor(self.at, self.reach), prompt=prompt),
            width,
            height,
        )


class MarkNear(Mode):
    """Marks all within a distance of the cursor, as the rules measure it. Walls shelter nobody."""

    def __init__(self, model: FightViewModel) -> None:
        self.model, self.at, self.radius = model, _somewhere(model), 2

    def _area(self) -> frozenset[Square]:
        fight, offsets = self.model.fight, range(-self.radius, self.radius + 1)
        squares = (Square(self.at.x + dx, self.at.y + dy) for dx in offsets for dy in offsets)
        measure = fight.rules.base.measure
        return frozenset(one for one in squares if measure(fight, self.at, one) <= self.radius)

    def _within(self, area: frozenset[Square]) -> list[Fighter]:
        return [who for who in self.model.order if who.at in area]

    def key(self, key: str) -> None:
        if key in _MOVES:
            self.at = _moved(self.at, key)
        elif key in tuple("0123456789"):
            self.radius = int(key)
        elif key in ("+", "=", "-"):
            self.radius = min(_WIDEST_BLAST, max(0, self.radius + (-1 if key == "-" else 1)))
        elif key in ("enter", "space"):
            self.model.marked = {who.id for who in self._within(self._area())}
            self.model.router.pop()
        elif key in ("escape", "q"):
            self.model.router.pop()

    def click(self, target: Target) -> None:
        if isinstance(square := target[1], Square):
            self.at = square
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        area = self._area()
        prompt = [Span(f" Within {self.radius} of {self.at}: ", "accent bold")]
        within = self._within(area)
        prompt += [Span(f"{who}  ", "friend bold" if is_friendly(who) else "foe") for who in within]
        hints = [
            ("←↓↑→", "or hjkl"),
            ("0-9 + -", "distance"),
            ("enter", "mark them"),
            ("esc", "cancel"),
        ]
        overlay = Overlay(
            hints,
            cursor=Cursor(self.at, area),
            prompt=prompt + ([] if within else [Span("nobody", "dim")]),
        )
        return fight_screen(self.model, overlay, width, height)


class Draw(Mode):
    """Each stroke is an ordinary command, so undo takes it back."""

    takes_paste = True

    def __init__(self, model: FightViewModel) -> None:
        self.model, self.at = model, _somewhere(model)
        self.corner: Square | None = None
        self.typed = ""

    @property
    def _area(self) -> str:
        return f"{self.corner}..{self.at}" if self.corner else str(self.at)

    def key(self, key: str) -> None:
        model = self.model
        toggled = "erase" if not self.corner and self.at in model.table.state.walls else "wall"
        strokes = {
            "space": f"{toggled} {self._area}",
            "enter": f"{toggled} {self._area}",
            "x": f"erase {self._area}",
            "f": f"feature squares={self._area}",
            "p": f"place where={self.at}",
            "u": "undo",
        }
        self.typed = self.typed + key if key in _DIGITS else ""
        if self.typed:
            with suppress(Refused):
                self.at = Square.read(self.typed)
        elif key in _MOVES:
            self.at = _moved(self.at, key)
        elif key == "v":
            self.corner = None if self.corner else self.at
        elif key == "tab":
            model.move_selection(1)
        elif key in ("escape", "q"):
            model.router.pop()
        elif key in strokes:
            model.run_or_say(strokes[key])
            self.corner = None
            if len(model.router.modes) == 1:
                model.router.push(self)

    def paste(self, text: str) -> None:
        self.at, self.typed = Square.read(text.strip()), ""

    def click(self, target: Target) -> None:
        if isinstance(square := target[1], Square):
            self.at = square
            self.key("space")
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        picked: frozenset[Square] = frozenset()
        with suppress(Refused):
            picked = read_area([self._area])
        prompt = [
            Span(" Drawing ", "accent bold"),
            Span(f"{self._area} "),
            Span(_what_is_at(self.model, self.at), "good"),
        ]
        hints = [
            ("space", "wall"),
            ("v", "area"),
            ("x", "erase"),
            ("f", "feature"),
            ("p", "place"),
            ("tab", "select"),
            ("u", "undo"),
            ("esc", "done"),
        ]
        return fight_screen(
            self.model,
            Overlay(hints, cursor=Cursor(self.at, picked=picked), prompt=prompt),
            width,
            height,
        )
