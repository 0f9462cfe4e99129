"""How the Battle Moves are shown."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.presentation import Presentation, Row
from tracker.engine.state.common import PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.rules.battle_moves import places
from tracker.rules.battle_moves.alone import played_alone
from tracker.rules.battle_moves.values import ARMOUR, FOOTING, STATS


class JoinedPresentation(Presentation):
    credit = (
        'The five moves are from the fan game "Eclipse Phase - Apocalypse". The roll, glitches,'
        " the harm track, coming under fire and Open Fire are its base rules."
    )
    rulings = (
        "Places are named, and are secure, untenable or open. Cover adds up. Leaving a place ends"
        " hold and cover; hold also ends when the place stops being secure.",
        "A new Defend roll replaces the hold. Covering Fire needs a loaded weapon, and fires it.",
        "`safe` lasts the round and works as `covered`. Hit the Deck gives no cover points.",
        "Follow Through needs a move made this round. A dominated place turns untenable, and an"
        " opportunity makes the next Follow Through a full hit.",
        "Glitch sources weigh on the roll under fire too. Return fire is concentrated.",
        "Fire that a missed Covering Fire or Maintain brings reaches even someone covered.",
        "Added to another system, the moves keep their own roll and use its HP and damage, and a"
        " round is one pass. Defend, Covering Fire, Follow Through, Open Fire and Reload take the"
        " turn's action; the rest are free at any time. Someone suppressed cannot move nearer to"
        " the one who suppressed them.",
    )

    public_memos = (FOOTING,)

    def sheet(self, who: Fighter) -> Iterable[Row]:
        alone = played_alone(who.fight)
        stats = [*STATS, ARMOUR] if alone else list(filter(who.stat, STATS))
        if stats:
            yield "Moves", ", ".join(f"{stat.name.title()} {who.stat(stat):+}" for stat in stats)

    def field_rows(self, fight: Fight) -> Iterable[Row]:
        return places.rows(fight)


class AlonePresentation(JoinedPresentation):
    hp_as_boxes = True

    def facing(self, actor: Fighter, target: Fighter) -> str:
        return f"in {target[PLACE]}" if target[PLACE] else ""
