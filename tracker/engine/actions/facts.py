"""What an action says of itself, in terms that any ruleset can object or react to."""

from __future__ import annotations

from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square


class Shot(PersonEvent):
    """They attack the target from afar."""

    target: Fighter
    weapon: LocatedItem | None = None  # where the action says what with


class Movement(PersonEvent):
    """They set out to move by their own effort, though they may end where they began."""

    path: tuple[Square, ...] = ()  # the squares entered, in order, as far as they are known
    toward: Fighter | None = None  # whom they close with, where there are no squares

    def advances_on(self, other: Fighter) -> bool:
        if not self.path:
            return self.toward == other
        distance = self.who.fight.rules.base.distance
        now, then = distance(self.who, other), distance(self.who, other, standing_at=self.path[-1])
        return now is not None and then is not None and then < now


Fact = Shot | Movement
