"""Life support. The check is the game's rule, and who counts as aboard is our house rule."""

from __future__ import annotations

from tracker.engine.actions.checks import settle_by
from tracker.engine.state.events import PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.rules.battlestations.skills import check_by
from tracker.rules.battlestations.statuses import DEAD
from tracker.rules.battlestations.upkeep import take_d6_damage
from tracker.rules.battlestations.values import ATHLETICS, BOT, LIFE_SUPPORT

DIFFICULTY = 11
_THIN_AIR = Phrases("", "endures the thin air", "is short of air")


def _aboard(fight: Fight) -> list[Fighter]:
    """Return everyone who needs life support: the living, and the bots that are still active."""
    present = (
        who for who in fight.order if not (who.gone or who.has(DEAD) or who.record.is_marker)
    )
    return [who for who in present if not (who[BOT] and who.out)]


def shortfall(fight: Fight) -> int:
    supported = fight[LIFE_SUPPORT]
    return 0 if supported is None else max(0, len(_aboard(fight)) - supported)


@on(PassEnded)
def check_life_support(fight: Fight, event: PassEnded) -> None:
    if not (event.ends_round and shortfall(fight)):
        return
    aboard = _aboard(fight)
    fight.say(f"Life support is enough for {fight[LIFE_SUPPORT]} of the {len(aboard)} aboard")
    for who in aboard:
        if not who[BOT]:
            with fight.recorder.outcome("life-support", _THIN_AIR, who):
                if not settle_by(check_by(who, ATHLETICS, DIFFICULTY, name="vs"), fight).passed:
                    take_d6_damage(who, "damage from lack of air")
