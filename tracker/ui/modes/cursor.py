"""The keyboard cursor on the field: for picking a square, and marking an area."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question
from tracker.language.parser import read
from tracker.model.errors import Refused
from tracker.model.state import PARTY, Square
from tracker.ui import offers
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.modes.asking import Asking, AskList
from tracker.ui.panes.field import Cursor
from tracker.ui.toolkit.lines import Line, Span, Target
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STRIDE = 3  # from the middle of a room to its wall
_STEPS = _ARROWS | dict(zip("hlkj", _ARROWS.values(), strict=True))
MOVES = _STEPS | {
    key.upper() if len(key) == 1 else f"shift+{key}": (_STRIDE * dx, _STRIDE * dy)
    for key, (dx, dy) in _STEPS.items()
}
DIGITS = tuple("0123456789,-")
_TYPED = (*DIGITS, ".", "space")
_WIDEST_BLAST = 20


def moved(at: Square, key: str) -> Square:
    dx, dy = MOVES[key]
    there = Square(at.x + dx, at.y + dy)
    return there if there.on_field else at


def somewhere(model: FightViewModel) -> Square:
    """Where to start the cursor: on the selection, or else on anyone or any wall."""
    state = model.table.state
    placed = [
        model.selection and model.selection.at,
        *(one.at for one in state.combatants.values()),
    ]
    return next(filter(None, placed), None) or min(state.walls, default=Square(0, 0))


def what_is_at(model: FightViewModel, square: Square) -> str:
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
        self.at = self.start = question.origin or somewhere(model)
        call = read(model.table.fight(model.context), line, answers).call
        param = call.action.param(question.key)
        self._blast = param.blast if isinstance(param, OnTheField) else None
        self._marks, self._legend = Cursor(self.at, self.reach), ""
        if call.action.intent is Intent.MOVE and self.reach:
            self._mark_the_ground(call.actor)
        elif self._blast and (target := model.selection) and target.at:
            self.at = target.at

    def _mark_the_ground(self, actor: Fighter) -> None:
        from tracker.tactics.move_hints import attacking_squares, covered_squares

        aimed_at = filter(None, map(actor.fight.get, self.model.context.aim))
        target = next((who for who in aimed_at if who.side != actor.side), None)
        hits = attacking_squares(actor, target, self.reach) if target else set()
        covered = covered_squares(actor, self.reach)
        self._marks = self._marks._replace(hits=hits, covered=covered)
        self._legend = " · ".join(
            text
            for text, shown in ((f"+ can attack {target}", hits), ("! an enemy covers it", covered))
            if shown
        )

    def _who_is_caught(self, blast: Collection[Square]) -> Line:
        """Friends first, and loudest."""
        fight = self.model.fight
        side = fight.active.side if fight.active else PARTY
        caught = [who for who in fight.order if who.at in blast]
        friends, foes = (
            [who.name for who in caught if (who.side == side) == own] for own in (True, False)
        )
        warning = (
            [Span(f" FRIENDS: {', '.join(friends)} ", "bad bold reverse"), Span(" ")]
            if friends
            else []
        )
        return [
            *warning,
            Span(f"catches {', '.join(foes) or 'no foe'} · ", "foe"),
        ]

    def _value(self) -> str:
        """An optional square is declined by leaving the cursor where it began."""
        declined = self.question.optional and self.at == self.start
        return self.editor.text.strip() or ("" if declined else str(self.at))

    def key(self, key: str) -> None:
        if key in MOVES:
            self.at = moved(self.at, key)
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
                " ".join(filter(None, [row.chance, row.damage, what_is_at(self.model, self.at)])),
                "good",
            )
        )
        blast = self._blast(self.model.fight, self.at) if self._blast else ()
        prompt = [
            Span(f" {self.question.prompt} ", "accent bold"),
            Span(f"{self.editor.text or self.at} "),
            *(self._who_is_caught(blast) if self._blast and not row.refusal else []),
            verdict,
            Span(f"  {self._legend}", "dim"),
        ]
        hints = [
            ("←↓↑→", "or hjkl, or type X,Y"),
            ("enter", "here"),
            ("tab", "type instead"),
            ("esc", "cancel"),
        ]
        return fight_screen(
            self.model,
            Overlay(hints, cursor=self._marks._replace(at=self.at, blast=blast), prompt=prompt),
            width,
            height,
        )


class MarkNear(Mode):
    """Marks all within a distance of the cursor, as the rules measure it. Walls shelter nobody."""

    def __init__(self, model: FightViewModel) -> None:
        self.model, self.at, self.radius = model, somewhere(model), 2

    def _area(self) -> frozenset[Square]:
        fight, offsets = self.model.fight, range(-self.radius, self.radius + 1)
        squares = (Square(self.at.x + dx, self.at.y + dy) for dx in offsets for dy in offsets)
        measure = fight.rules.base.measure
        return frozenset(one for one in squares if measure(fight, self.at, one) <= self.radius)

    def _within(self, area: frozenset[Square]) -> list[Fighter]:
        return [who for who in self.model.order if who.at in area]

    def key(self, key: str) -> None:
        if key in MOVES:
            self.at = moved(self.at, key)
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
        prompt += [
            Span(f"{who}  ", "friend bold" if who.record.is_ours else "foe") for who in within
        ]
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
