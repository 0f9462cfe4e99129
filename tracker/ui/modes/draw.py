"""The map editor. Each stroke is an ordinary command, so undo takes it back."""

from __future__ import annotations

from contextlib import suppress

from tracker.engine.gm.field import read_area
from tracker.engine.gm.rooms import marked_kinds, name_for_a_new
from tracker.engine.state.fight import Fight
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.modes.cursor import DIGITS, MOVES, moved, somewhere, what_is_at
from tracker.ui.panes.field import Cursor
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target
from tracker.ui.toolkit.router import LineMode, Mode
from tracker.ui.view_model import FightViewModel

ROOM_SIZE = 5  # a Battlestations module, and a fair room anywhere else


def _middle_of_the_first_room(fight: Fight) -> Square:
    """With no room yet, that of one whose walls would begin at 0,0."""
    kinds = (kind for kind in fight.rules.feature_kinds.values() if kind.look == "floor")
    floor = next((sorted(room.squares) for room in fight.features(*kinds) if room.squares), None)
    return floor[len(floor) // 2] if floor else Square(ROOM_SIZE // 2 + 1, ROOM_SIZE // 2 + 1)


class Draw(Mode):
    takes_paste = True

    def __init__(self, model: FightViewModel) -> None:
        self.model, self.at = model, somewhere(model)
        if not any(who.at for who in model.fight.everyone):
            self.at = _middle_of_the_first_room(model.fight)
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
            "x": f"erase {self._area}",
            "f": f"feature squares={self._area}",
            "p": f"place where={self.at}",
            "P": f"place {quote(model.selection.side) if model.selection else ''} where={self.at}",
            "u": "undo",
            "m": "map",
        }
        if kind := marked_kinds(model.fight).get(key.upper()):
            strokes[key] = f"feature {kind} {quote(name_for_a_new(model.fight, kind))} {self._area}"
        self.typed = self.typed + key if key in DIGITS else ""
        if self.typed:
            with suppress(Refused):
                self.at = Square.read(self.typed)
        elif key in MOVES:
            self.at = moved(self.at, key)
        elif key == "v":
            self.corner = None if self.corner else self.at
        elif key in ("tab", "shift+tab"):
            model.move_selection(1 if key == "tab" else -1)
        elif key == "r":
            model.router.push(NameRoom(self))
        elif key in ("escape", "q"):
            model.router.pop()
        elif key in strokes:
            self.run(strokes[key])

    def run(self, line: str) -> None:
        self.corner = None
        self.model.run_or_say(line)

    def outlasts_command(self) -> bool:
        return True

    @property
    def room(self) -> str:
        """The area that has been marked out, or else a room of the usual size round the cursor."""
        half, (x, y) = ROOM_SIZE // 2, self.at
        return self._area if self.corner else f"{x - half},{y - half}..{x + half},{y + half}"

    def paste_lines(self, lines: list[str]) -> bool:
        rows = "/".join(line.replace(" ", ".") for line in lines)
        self.run(f"sketch {self.at} {quote(rows)}")
        return True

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
            Span(what_is_at(self.model, self.at), "good"),
            Span(
                "  HJKL stride · tab select · P side · v area · m maps · or paste a map",
                "dim",
            ),
        ]
        hints = [
            ("r", "room"),
            *(
                (kind.marks[0].lower(), kind.name.removeprefix("battle"))
                for kind in self.model.fight.rules.feature_kinds.values()
                if kind.marks
            ),
            ("space", "wall"),
            ("p", "place"),
            ("P", "side"),
            ("tab", "select"),
            ("u", "undo"),
            ("x", "erase"),
            ("f", "feature"),
            ("esc", "done"),
        ]
        return fight_screen(
            self.model,
            Overlay(hints, cursor=Cursor(self.at, picked=picked), prompt=prompt),
            width,
            height,
        )


class NameRoom(LineMode):
    """Shows where the room will go while it is named. The arrows still move it."""

    def __init__(self, drawing: Draw) -> None:
        self.drawing, self.model, self.editor = drawing, drawing.model, Editor()

    def key(self, key: str) -> None:
        if key == "escape":
            self.model.router.pop()
        elif key == "enter":
            name = self.editor.text.strip() or name_for_a_new(self.model.fight, "room")
            self.drawing.run(f"room {quote(name)} {self.drawing.room}")
        elif len(key) > 1 and key in MOVES:
            self.drawing.at = moved(self.drawing.at, key)
        else:
            self.editor.key(key)

    def draw(self, width: int, height: int) -> list[Line]:
        floor: frozenset[Square] = frozenset()
        with suppress(Refused):
            floor = read_area([self.drawing.room])
        prompt = [Span(" Name the room ", "accent bold"), *self.editor.draw(width - 16)]
        hints = [("enter", "stamp it"), ("←↓↑→", "move it"), ("esc", "cancel")]
        overlay = Overlay(hints, cursor=Cursor(self.drawing.at, picked=floor), prompt=prompt)
        return fight_screen(self.model, overlay, width, height)
