"""The map editor. Each stroke is an ordinary command, so undo takes it back."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from textual.binding import Binding
from textual.content import Content

from tracker.engine.gm.field import read_area
from tracker.engine.gm.rooms import marked_kinds, name_for_a_new
from tracker.engine.mechanics import terrain
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Hint
from tracker.ui.prompts.cursor import IN_A_POSITION, MOVES, first_square, moved, what_is_at
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import CANCEL, Prompt
from tracker.ui.text import DIM, HEADING
from tracker.ui.widgets.squares import Cursor

_ROOM_SIZE = 5  # a Battlestations module, and a fair room anywhere else


def _squares_of(area: str) -> Collection[Square]:
    with suppress(Refused):
        return read_area([area])
    return ()


class MapEditor(Overlay):
    KEYS = [
        Binding("r", "room", "room"),
        Binding("space", "wall", "wall"),
        Binding("p", "place", "place"),
        Binding("tab", "select(1)", "next person"),
        Binding("u", "stroke('undo')", "undo"),
        Binding("x", "stroke('erase {area}')", "erase"),
        Binding("v", "area", "area"),
        Binding("P", "place_side", "place side"),
        Binding("f", "stroke('feature squares={area}')", "feature"),
        Binding("m", "stroke('map')", "maps"),
        Binding("shift+tab", "select(-1)", show=False),
        Binding("?", "help", "help"),
        Binding("escape,q", "close", "done"),
    ]
    takes_paste = True

    def __init__(self, model: FightModel) -> None:
        self.model, self.at = model, first_square(model)
        if not any(who.at for who in model.fight.everyone):
            floor = next((sorted(room.squares) for room in terrain.rooms(model.fight)), None)
            # With no room yet, it starts in the middle of one whose walls would begin at 0,0.
            self.at = floor[len(floor) // 2] if floor else Square(*[_ROOM_SIZE // 2 + 1] * 2)
        self._corner: Square | None = None
        self._typed = ""

    @property
    def _area(self) -> str:
        return f"{self._corner}..{self.at}" if self._corner else str(self.at)

    @property
    def room(self) -> str:
        """Return the area that is marked out, or else a room of the usual size round the cursor."""
        half, (x, y) = _ROOM_SIZE // 2, self.at
        return self._area if self._corner else f"{x - half},{y - half}..{x + half},{y + half}"

    def cursor(self) -> Cursor:
        return Cursor(self.at, picked=_squares_of(self._area))

    def status(self) -> Content:
        here = what_is_at(self.model, self.at)
        placing = f" · p puts {self.model.selected} here" if self.model.selected else ""
        parts = ("Drawing ", HEADING), f"{self._area} ", (here, "$good"), (placing, DIM)
        return Content.assemble(*parts)

    def hints(self) -> list[Hint]:
        room, *others = super().hints()
        return [room, ("d", "door"), *others[:-2], ("@", "start"), *others[-2:]]

    def outlasts_a_command(self) -> bool:
        return True

    async def press(self, key: str) -> None:
        self._typed = self._typed + key if key in IN_A_POSITION else ""
        await super().press(key)

    async def press_unbound(self, key: str) -> None:
        if key in MOVES:
            self.at = moved(self.at, key)
        elif self._typed:
            with suppress(Refused):
                self.at = Square.read(self._typed)
        elif not key.isupper() and (kind := marked_kinds(self.model.fight).get(key.upper())):
            name = name_for_a_new(self.model.fight, kind)
            await self.run(f"feature {kind} {quote(name)} {self._area}")

    async def run(self, line: str) -> None:
        self._corner = None
        await self.model.run(line)

    async def paste(self, text: str) -> None:
        self.at, self._typed = Square.read(text.strip()), ""

    async def paste_lines(self, lines: list[str]) -> bool:
        rows = "/".join(line.replace(" ", ".") for line in lines)
        await self.run(f"sketch {self.at} {quote(rows)}")
        return True

    async def point_at(self, target: object) -> None:
        if isinstance(target, Square):
            self.at = target
            await self.action_wall()

    async def action_stroke(self, template: str) -> None:
        await self.run(template.format(area=self._area))

    async def action_wall(self) -> None:
        is_a_wall = not self._corner and self.at in self.model.table.state.walls
        await self.run(f"{'erase' if is_a_wall else 'wall'} {self._area}")

    async def action_place(self) -> None:
        await self.run(f"place where={self.at}")

    async def action_place_side(self) -> None:
        selected = self.model.selected
        await self.run(f"place {quote(selected.side) if selected else ''} where={self.at}")

    def action_room(self) -> None:
        self.model.router.open(NameRoom(self))

    def action_area(self) -> None:
        self._corner = None if self._corner else self.at

    def action_select(self, rows: int) -> None:
        self.model.selection.move(self.model.fight, rows)

    def action_close(self) -> None:
        self.model.router.close_top()

    async def action_help(self) -> None:
        await self.model.do("help")


class NameRoom(Overlay, Prompt):
    """This shows where the room will go while it is named. The arrows still move it."""

    KEYS = [Binding("enter", "stamp", "stamp it"), CANCEL]
    OTHER_HINTS = [("←↓↑→", "move it")]
    panel_height = 3

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.model.router, "Name the room")
        self._editor, self.model = editor, editor.model
        self.placeholder = name_for_a_new(self.model.fight, "room")

    def cursor(self) -> Cursor:
        return Cursor(self._editor.at, picked=_squares_of(self._editor.room))

    async def press_unbound(self, key: str) -> None:
        if len(key) > 1 and key in MOVES:
            self._editor.at = moved(self._editor.at, key)
        else:
            await super().press_unbound(key)

    async def action_stamp(self) -> None:
        name = self.text.strip() or self.placeholder
        await self._editor.run(f"room {quote(name)} {self._editor.room}")
