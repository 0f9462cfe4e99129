"""The `seat` command, which gives a player a private address or takes it back."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.state.fighter import Fighter
from tracker.model.errors import Refused
from tracker.model.text import listing
from tracker.storage import seat_secrets
from tracker.table.table_command import OpenTable, table_command, tell


class Hero(Someone):
    def options(self, call: ActionCall) -> Sequence[Fighter]:
        return [who for who in call.fight.order if who.pc]


HERO = Hero(may_be_self=True).optional()
NONE = Choice("none", ("none",)).optional()


@table_command(
    "Seat",
    "Give a player character a private address to play from, take it back, or list the seats",
    params=(HERO, NONE),
    generation=3,
)
def seat(table: OpenTable, call: ActionCall) -> None:
    hero, seats = call[HERO], seat_secrets.seats_in(table.path)
    if hero is None:
        if call[NONE]:
            raise Refused("Say whose seat to take back, as in: seat Kara none")
        call.report["seats"] = seated = [who.name for who in call.fight.order if who.name in seats]
        names = listing(seated, "and", most=len(seated))
        tell(call, f"Seated: {names}" if seated else "Nobody has a seat")
    elif call[NONE]:
        if hero.name not in seats:
            raise Refused(f"{hero} has no seat")
        seat_secrets.withdraw(seats[hero.name])
        tell(call, f"{hero}'s seat is taken back, and its address no longer works")
    else:
        if not hero.pc:
            raise Refused(f"{hero} is not a player character")
        if not table.page_root:
            raise Refused("A seat needs the players' page: press P, or use tracker run --serve")
        secret = seats.get(hero.name) or seat_secrets.give(table.path, hero.name)
        call.report["address"] = address = f"{table.page_root}{secret}/"
        tell(call, f"{hero}'s seat is at {address}")
