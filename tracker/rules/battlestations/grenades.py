"""Throwing grenades, and their explosions."""

from __future__ import annotations

from collections.abc import Sequence

from tracker import dice
from tracker.engine.actions import expected_damage
from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import USED_UP, Expectation, Intent
from tracker.engine.actions.params.values import Position
from tracker.engine.mechanics import fog, geometry, harm, items, terrain
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.events import (
    PassEnded,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.model.state import Square
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.attacks import check_against_squares
from tracker.rules.battlestations.blasts import (
    DIVERS_DAMAGE,
    FARTHEST_LISTED,
    blast_amounts,
    blast_dice,
    blast_squares,
    divers_on,
    in_blast,
)
from tracker.rules.battlestations.economy import ACTION
from tracker.rules.battlestations.grenade_dives import (
    dive_on_grenade,
    end_dive_off_grenade,
    end_dives_on_removed_grenade,
    offer_a_dive,
)
from tracker.rules.battlestations.memos import GRENADE, THROWER
from tracker.rules.battlestations.skills import SkillCheck
from tracker.rules.battlestations.values import LUCK


def _squares_to_aim_at(call: ActionCall) -> list[Square]:
    """Return the squares of the area that holds people or walls, and a blast's radius beyond."""
    state, origin = call.fight.state, call.actor.at
    occupied = sorted({record.at for record in state.combatants.values() if record.at})
    if origin is None:
        return occupied or [Square(0, 0)]
    margin = call.fight[house.GRENADE_RADIUS]

    def span(coordinates: Sequence[int], centre: int) -> range:
        low = max(min(coordinates) - margin, centre - FARTHEST_LISTED)
        return range(low, min(max(coordinates) + margin, centre + FARTHEST_LISTED) + 1)

    xs, ys = zip(*occupied, *state.walls, strict=True)
    near = (Square(x, y) for x in span(xs, origin.x) for y in span(ys, origin.y))
    return [square for square in dict.fromkeys([*near, *occupied]) if square.on_field]


def _blast_at(call: ActionCall, square: Square) -> list[Square]:
    return blast_squares(call.fight, square)


AIM = Position(candidates=_squares_to_aim_at, blast=_blast_at)
WHERE_IF_KNOWN = Position(offered=True, blast=_blast_at).optional()


@action(
    "Grenade",
    "Put down a live grenade, which goes off as the phase ends",
    params=(WHERE_IF_KNOWN,),
    source=Source.HOUSE,
)
def grenade(call: ActionCall) -> None:
    _place_live_grenade(call.fight, call[WHERE_IF_KNOWN])


def _place_live_grenade(
    fight: Fight, square: Square | None, thrower: Fighter | None = None
) -> None:
    live = fight.add_feature(GRENADE, "live grenade", [square])
    fight.set_memo(live, THROWER, thrower.id if thrower else None)
    with fight.recorder.witnessed(not fog.hides(fight, square)):
        where = f" (at {square})" if square else ""
        fight.tell(
            "a live grenade lands[ in the {room}]", None, where, room=terrain.room_at(fight, square)
        )


def has_a_grenade(who: Fighter) -> bool:
    items = (*who.held, *who.record.slung)
    return any(has_trait(who.fight, item.name, "grenade") for item in items if not item.broken)


def _grenades_held(call: ActionCall) -> list[LocatedItem]:
    held = carried(call.actor, "held")
    return [
        item for item in held if has_trait(call.fight, item.name, "grenade") and not item.broken
    ]


@need("a held grenade", firm=True)
def holds_grenade(call: ActionCall) -> Verdict:
    return None if _grenades_held(call) else f"{call.actor} has no working grenade held"


@need("line of sight")
def square_in_sight(call: ActionCall) -> Verdict:
    square = call[AIM]
    return terrain.what_stops(call.fight, square) or space.sees(call, [square], square)


def _scatter_squares(fight: Fight, square: Square) -> list[Square]:
    return list(geometry.neighbours(square, terrain.barriers(fight).to_sight, diagonals=False))


def _expected_blast(call: ActionCall) -> list[Expectation]:
    """Return everyone's expected damage from the blast, if nobody moves before it goes off."""
    fight, aim, hit = call.fight, call[AIM], call.chance
    beside = _scatter_squares(fight, aim) or [aim]
    landings = [(aim, hit), *((square, (1 - hit) / len(beside)) for square in beside)]
    caught = (
        (who, sum(chance for at, chance in landings if in_blast(who, at))) for who in fight.everyone
    )
    blast = blast_dice(fight)
    wounds = (
        expected_damage.damage(who, blast_amounts(who, blast), chance)._replace(is_delayed=True)
        for who, chance in caught
        if chance
    )
    return [*wounds, Expectation(call.actor, USED_UP, dice.rough_mean(blast))]


@check_rule("Combat vs 8")
def throw_check(call: ActionCall) -> SkillCheck:
    aim = call.stated(AIM)
    return check_against_squares(call, call.fight[house.GRENADE_THROW], [aim] if aim else [])


@action(
    "Throw Grenade",
    "A held grenade lands live on the square, or next to it on a miss",
    cost=ACTION,
    params=(AIM,),
    needs=(holds_grenade, square_in_sight),
    check=throw_check,
    source=Source.HOUSE,
    intent=Intent.HARM,
    expects=_expected_blast,
    told=Phrases(
        "throw a grenade at {square}",
        "throws a grenade",
        "makes a wild throw with a grenade",
    ),
)
def throw_grenade(call: ActionCall) -> None:
    fight, square = call.fight, call[AIM]
    if not call.roll().passed and (beside := _scatter_squares(fight, square)):
        scatter = RollSpec(
            "scatter", "scatter", None, dice.parse(f"d{len(beside)}"), prompted=False
        )
        square = beside[(roll_dice(fight, scatter).report() - 1) % len(beside)]
    items.take(fight, _grenades_held(call)[0])

    _place_live_grenade(fight, square, call.actor)


_BLAST = Phrases("", "the grenade goes off[ in the {room}]")


@on(PassEnded)
def explode_grenades(fight: Fight, event: PassEnded) -> None:
    for live in fight.features(GRENADE):
        offer_a_dive(fight, live)
    for live in fight.features(GRENADE):
        square = min(live.squares, default=None)
        divers = divers_on(fight, live)
        fight.remove_feature(live)
        with fight.recorder.outcome(
            GRENADE.name,
            _BLAST,
            None,
            arguments=f" at {square}" if square else "",
            secret=fog.hides(fight, square),
        ):
            fight.recorder.mention("room", terrain.room_at(fight, square))
            _explode(fight, square, divers, fight.get(THROWER.of(live)))


def _explode(
    fight: Fight, square: Square | None, divers: list[Fighter], thrower: Fighter | None
) -> None:
    victims = divers or [who for who in fight.order if square and in_blast(who, square)]
    if not divers and not (
        square and all(who.at or who.out or who.record.is_marker for who in fight.everyone)
    ):
        fight.say("Some positions are not tracked: use damage on anyone else in the blast")
    if not victims:
        return
    blast = DIVERS_DAMAGE if divers else blast_dice(fight)
    thrown = roll_dice(
        fight,
        RollSpec(
            "dmg", "grenade damage", thrower.id if thrower else None, blast, spendable=LUCK.name
        ),
    )
    thrown.report()
    for who in victims:
        if thrower and thrower.side != who.side:
            harm.strike(thrower, who, harm.share_of(thrown, who))
        else:
            harm.hurt(who, harm.share_of(thrown, who), thrower)


ACTIONS = (throw_grenade, dive_on_grenade, grenade)


REACTIONS = (end_dive_off_grenade, end_dives_on_removed_grenade, explode_grenades)
