"""The parameter of a move, which may name a square or a person."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.state.command import Argument
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.model.state import Square


class Destination(OnTheField[Square | Fighter]):
    """A square, or someone to go toward. A command holds the square, or their id."""

    is_name = True

    @property
    def placeholder(self) -> str:
        return "X,Y|TARGET"

    def read(self, call: ActionCall, text: str) -> Square | Fighter:
        names = [record.name for record in call.fight.state.combatants.values()]
        is_square = "," in text or not any(map(str.isalpha, text))
        if is_square and not existing(text, names):
            return Square.read(text)
        return TARGET.read(call, text)

    def to_argument(self, value: Square | Fighter) -> Argument:
        return value if isinstance(value, Square) else value.id

    def from_argument(self, call: ActionCall, argument: Argument) -> Square | Fighter:
        if isinstance(argument, str) and "," not in argument:
            return TARGET.from_argument(call, argument)
        return Square.read(str(argument))

    def options(self, call: ActionCall) -> Sequence[Fighter]:
        """Return the other fighters who are standing on the map, enemies first."""
        placed = (who for who in TARGET.options(call) if who.at and not who.down)
        return sorted(placed, key=lambda who: not who.is_enemy_of(call.actor))

    def usual_candidates(self, call: ActionCall) -> Iterable[Square]:
        return sorted(self.reach(call))
