"""The keyboard cursor on the map, for picking a square and for marking all in an area."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from textual.binding import Binding
from textual.content import Content

from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question
from tracker.language.parser import read
from tracker.model.errors import Refused
from tracker.model.state import PARTY, Square
from tracker.table.views import offers
from tracker.ui.fight.view_model import Attempt, FightModel
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import CANCEL
from tracker.ui.prompts.questions import Asking, AskList
from tracker.ui.text import DIM, HEADING
from tracker.ui.widgets.squares import Cursor

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRIDE = 3  # from the middle of a room to its wall
_STEPS = _ARROWS | dict(zip("hlkj", _ARROWS.values(), strict=True))
MOVES = _STEPS | {
    key.upper() if len(key) == 1 else f"shift+{key}": (_STRIDE * dx, _STRIDE * dy)
    for key, (dx, dy) in _STEPS.items()
}
IN_A_POSITION = set("0123456789,-")
_WIDEST_AREA = 20


def moved(at: Square, key: str) -> Square:
    dx, dy = MOVES[key]
    there = Square(at.x + dx, at.y + dy)
    return there if there.on_field else at


def first_square(model: FightModel) -> Square:
    """Return where a cursor starts: on the selection, or else on anyone or any wall."""
    placed = (who.at for who in (model.selected, *model.fight.everyone) if who)
    return next(filter(None, placed), None) or min(model.table.state.walls, default=Square(0, 0))


def what_is_at(model: FightModel, square: Square) -> str:
    state = model.table.state
    names = [who.name for who in state.combatants.values() if who.at == square]
    names += [feature.name for feature in state.features.values() if square in feature.squares]
    return ", ".join(names) or ("wall" if square in state.walls else "")


class PickSquare(Asking):
    KEYS = [Binding("enter", "answer", "here"), Binding("tab", "type_instead", "by name"), CANCEL]
    OTHER_HINTS = [("←↓↑→", "move"), ("X,Y", "jump")]
    takes_text, panel_height = False, 0

    def __init__(self, model: FightModel, attempt: Attempt, question: Question) -> None:
        super().__init__(model, attempt, question)
        self._at = self._start = question.origin or first_square(model)
        call = read(model.table.fight(model.context), attempt.line, attempt.answers).call
        param = call.action.param(question.key)
        blast = param.blast if isinstance(param, OnTheField) else None
        self._blast = partial(blast, call) if blast else None
        self._marks, self._legend = Cursor(self._at, question.squares or ()), ""
        if call.action.intent is Intent.MOVE and question.squares:
            self._mark_the_ground(call.actor, question.squares)
        elif isinstance(param, OnTheField) and (best := param.best(call)):
            self._at = best
        elif self._blast and model.selected and model.selected.at:
            self._at = model.selected.at

    def _mark_the_ground(self, actor: Fighter, reach: Collection[Square]) -> None:
        from tracker.tactics.move_hints import attacking_squares, covered_squares

        aimed_at = filter(None, map(actor.fight.get, self.model.context.aim))
        target = next((who for who in aimed_at if who.is_enemy_of(actor)), None)
        hits = attacking_squares(actor, target, reach) if target else set()
        covered = covered_squares(actor, reach)
        self._marks = self._marks._replace(hits=hits, covered=covered)
        legend = {f"+ can attack {target}": hits, "! an enemy covers it": covered}
        self._legend = " · ".join(text for text, squares in legend.items() if squares)

    def cursor(self) -> Cursor:
        blast = self._blast(self._at) if self._blast else ()
        return self._marks._replace(at=self._at, blast=blast)

    def _value(self) -> str:
        """Return the answer. Leaving the cursor where it began declines an optional square."""
        is_declined = self.question.optional and self._at == self._start
        return self.text.strip() or ("" if is_declined else str(self._at))

    def status(self) -> Content:
        fight = self.model.table.fight(self.model.context)
        row = offers.describe_line(fight, self.attempt.line, self.answers_with(self._value()))
        verdict = " ".join(filter(None, [row.chance, what_is_at(self.model, self._at)]))
        return Content.assemble(
            (f"{self.question.prompt} ", HEADING),
            f"{self.text or self._at} ",
            self._who_is_caught() if self._blast and not row.refusal else "",
            (f"✗ {row.refusal}", "$warn") if row.refusal else (verdict, "$good"),
            (f"  {self._legend}", DIM),
        )

    def _who_is_caught(self) -> Content:
        fight, blast = self.model.fight, self.cursor().blast
        side = fight.active.side if fight.active else PARTY
        caught = [who for who in fight.order if who.at in blast]
        friends = ", ".join(who.name for who in caught if who.side == side)
        foes = ", ".join(who.name for who in caught if who.side != side)
        warning = f" FRIENDS: {friends} " if friends else "", "$bad bold reverse"
        return Content.assemble(warning, (f" catches {foes or 'no foe'} · ", "$foe"))

    def is_alt_key(self, key: str, *, in_a_burst: bool) -> bool:
        return not in_a_burst and (bool(self.text) or key in ("left", "right"))

    def set_text(self, text: str) -> None:
        self.text = text
        with suppress(Refused):
            self._at = Square.read(text)

    async def press_unbound(self, key: str) -> None:
        if key in MOVES:
            self._at, self.text = moved(self._at, key), ""
        elif key in IN_A_POSITION or key == "." or len(key) > 1:
            await super().press_unbound(key)

    async def paste(self, text: str) -> None:
        """A place's name goes where it could be typed, as its letters would move the cursor."""
        if set(text) <= IN_A_POSITION | {".", " "}:
            await super().paste(text)
        else:
            self.action_type_instead()
            await self.router.modes[-1].paste(text)

    async def point_at(self, target: object) -> None:
        if isinstance(target, Square):
            self._at = target
            await self.answer(str(target))

    def action_type_instead(self) -> None:
        self.router.open(AskList(self.model, self.attempt, self.question))

    async def action_answer(self) -> None:
        value, self.text = self._value(), ""  # After a refusal, the next digits begin a new square.
        await self.answer(value)


class MarkNear(Overlay):
    """This marks all within a distance of the cursor, as the rules measure it, through walls."""

    KEYS = [Binding("enter,space", "mark", "mark them"), Binding("escape,q", "cancel", "cancel")]
    OTHER_HINTS = [("←↓↑→", "move"), ("0-9 + -", "distance")]

    def __init__(self, model: FightModel) -> None:
        self.model, self._at, self._radius = model, first_square(model), 2

    def cursor(self) -> Cursor:
        fight, offsets = self.model.fight, range(-self._radius, self._radius + 1)
        squares = (Square(self._at.x + dx, self._at.y + dy) for dx in offsets for dy in offsets)
        measure = fight.rules.base.measure
        area = {square for square in squares if measure(fight, self._at, square) <= self._radius}
        return Cursor(self._at, area)

    def _within(self) -> list[Fighter]:
        area = self.cursor().reach
        return [who for who in self.model.fight.order if who.at in area]

    def status(self) -> Content:
        """Name the friends first, as the line may not hold everyone."""
        within = sorted(self._within(), key=lambda who: not who.record.is_ours)
        names = ((f"{who}  ", "$friend" if who.record.is_ours else "$foe") for who in within)
        heading = Content.styled(f"{len(within)} within {self._radius} of {self._at}: ", HEADING)
        return heading + (Content.assemble(*names) or Content.styled("nobody", DIM))

    async def press_unbound(self, key: str) -> None:
        if key in MOVES:
            self._at = moved(self._at, key)
        elif key in ("+", "=", "-"):
            self._radius = min(_WIDEST_AREA, max(0, self._radius + (-1 if key == "-" else 1)))
        elif key.isdecimal():
            self._radius = int(key)

    async def point_at(self, target: object) -> None:
        self._at = target if isinstance(target, Square) else self._at

    def action_mark(self) -> None:
        self.model.selection.marked = {who.id for who in self._within()}
        self.model.router.close_top()

    def action_cancel(self) -> None:
        self.model.router.close_top()
