"""Throwing grenades, diving on them, and their explosions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tracker import dice
from tracker.engine.actions import expected_damage
from tracker.engine.actions.action import NOT_TRACKED, Cost, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import GainStatus, as_if, plain_action, the_actor
from tracker.engine.actions.intent import USED_UP, Expectation, Intent
from tracker.engine.actions.moving import movement_to
from tracker.engine.actions.params.values import Position
from tracker.engine.mechanics import fog, geometry, harm, items, terrain
from tracker.engine.mechanics.averages import Amounts, after_armour, map_amounts, summed, totals
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.preconditions import bind
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.events import (
    FeatureRemoved,
    Joined,
    Moved,
    PassEnded,
    PersonEvent,
    StatusGained,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.engine.state.rules import PendingHarm
from tracker.model.state import Feature, Square
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.attacks import check_against_squares
from tracker.rules.battlestations.economy import ACTION, TurnCost
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import ACTION_TAKEN, GRENADE, THROWER
from tracker.rules.battlestations.movement import travel
from tracker.rules.battlestations.skills import SkillCheck
from tracker.rules.battlestations.statuses import DEAD, ON_GRENADE
from tracker.rules.battlestations.values import LUCK

_FARTHEST_LISTED = 20  # squares each way; a throw itself has no limit
_DIVERS_DAMAGE = dice.parse("6d6")


def _squares_to_aim_at(call: ActionCall) -> list[Square]:
    """Return the squares of the area that holds people or walls, and a blast's radius beyond."""
    state, origin = call.fight.state, call.actor.at
    occupied = sorted({record.at for record in state.combatants.values() if record.at})
    if origin is None:
        return occupied or [Square(0, 0)]
    margin = call.fight[house.GRENADE_RADIUS]

    def span(coordinates: Sequence[int], centre: int) -> range:
        low = max(min(coordinates) - margin, centre - _FARTHEST_LISTED)
        return range(low, min(max(coordinates) + margin, centre + _FARTHEST_LISTED) + 1)

    xs, ys = zip(*occupied, *state.walls, strict=True)
    near = (Square(x, y) for x in span(xs, origin.x) for y in span(ys, origin.y))
    return [square for square in dict.fromkeys([*near, *occupied]) if square.on_field]


def blast_squares(fight: Fight, centre: Square) -> list[Square]:
    radius = min(fight[house.GRENADE_RADIUS], _FARTHEST_LISTED)
    span = range(-radius, radius + 1)
    near = (Square(centre.x + dx, centre.y + dy) for dx in span for dy in span)
    walls = fight.state.walls
    return [square for square in near if reaches(fight, centre, square) and square not in walls]


AIM = Position(candidates=_squares_to_aim_at, blast=blast_squares)
WHERE_IF_KNOWN = Position(offered=True, blast=blast_squares).optional()
WHICH_SQUARE = Position(
    candidates=lambda call: [at for live in call.fight.features(GRENADE) for at in live.squares]
).optional()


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


def blast_dice(fight: Fight) -> dice.Dice:
    return read_dice(fight[house.GRENADE_DAMAGE])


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
        expected_damage.damage(who, _blast_amounts(who, blast), chance)._replace(is_delayed=True)
        for who, chance in caught
        if chance
    )
    return [*wounds, Expectation(call.actor, USED_UP, dice.rough_mean(blast))]


def _blast_amounts(who: Fighter, blast: dice.Dice) -> Amounts:
    return after_armour(who, map_amounts(totals(blast), lambda total: max(0, total)))


def pending_blasts(who: Fighter) -> PendingHarm | None:
    """Return what the live grenades would do to the fighter on each square."""
    fight, blasts = who.fight, []
    for live in fight.features(GRENADE) if fight.state.features else ():
        if not (divers := _divers(fight, live)):
            blasts += [(at, blast_dice(fight)) for at in live.squares]
        elif who in divers:
            blasts += [(at, _DIVERS_DAMAGE) for at in live.squares]

    def harm_at(square: Square) -> Amounts:
        taken = [_blast_amounts(who, blast) for at, blast in blasts if reaches(fight, at, square)]
        return summed(*taken) if taken else ()

    return harm_at if blasts else None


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


def _divers(fight: Fight, live: Feature) -> list[Fighter]:
    return [
        who
        for who in fight.bearers(ON_GRENADE)
        if any(status.other == live.id for status in who.all_of(ON_GRENADE))
    ]


def _grenade_to_dive_on(call: ActionCall) -> Feature | None:
    """Return the nearest live grenade that nobody lies on, on the given square if there is one."""
    uncovered = [live for live in call.fight.features(GRENADE) if not _divers(call.fight, live)]
    if square := call[WHICH_SQUARE]:
        uncovered = [live for live in uncovered if square in live.squares]
    steps = space.move_allowance(call.actor)
    paths = GRID.paths(call.actor, steps) if uncovered else {}

    def steps_to(live: Feature) -> int:
        # A grenade with no square may be in reach, so it ranks before any that is too far.
        return min((paths.get(at, steps + 2) for at in live.squares), default=steps + 1)

    return min(uncovered, key=steps_to, default=None)


@need("a live grenade", firm=True)
def live_grenade(call: ActionCall) -> Verdict:
    return None if _grenade_to_dive_on(call) else "There is no live grenade to dive on"


@need("the grenade within the move")
def grenade_in_reach(call: ActionCall) -> Verdict:
    live, actor = _grenade_to_dive_on(call), call.actor
    if live is None:
        return None
    if not live.squares or actor.at is None:
        return NOT_TRACKED
    square, steps = min(live.squares), space.move_allowance(actor)
    if square not in GRID.paths(actor, steps):
        return f"No live grenade is within reach of {actor}'s move of {steps}"
    return None


def _dive_movement(call: ActionCall) -> list[Movement]:
    live = _grenade_to_dive_on(call)
    square = min(live.squares, default=None) if live else None
    return [movement_to(GRID, call.actor, square, space.move_allowance(call.actor))]


def _dive(call: ActionCall) -> None:
    live = _grenade_to_dive_on(call)
    assert live is not None
    travel(call)
    if call.actor.out or (live.squares and call.actor.at not in live.squares):
        call.fight.recorder.tell_as("stopped")
    else:
        call.actor.gain(ON_GRENADE, other=live.id)


class DiveCost(TurnCost):
    """Whoever is in a blast may dive at any time, as their turn may not come before it."""

    def _is_in_a_blast(self, call: ActionCall) -> bool:
        live = _grenade_to_dive_on(call)
        return live is not None and _threatens(live, call.actor)

    def out_of_turn(self, call: ActionCall) -> bool:
        return self._is_in_a_blast(call) or super().out_of_turn(call)

    def hands_over_turn(self, call: ActionCall) -> bool:
        return super().hands_over_turn(call) and not call.actor[ACTION_TAKEN]

    def unmet(self, call: ActionCall) -> Iterator[str]:
        is_a_last_chance = call.actor != call.fight.active and self._is_in_a_blast(call)
        return Cost.unmet(self, call) if is_a_last_chance else super().unmet(call)


def _threatens(live: Feature, who: Fighter) -> bool:
    """Say whether the fighter is in the grenade's blast, or may be for want of positions."""
    return not (live.squares and who.at) or in_blast(who, min(live.squares))


dive_on_grenade = plain_action(
    "Dive on Grenade",
    "Move onto it; its blast is then 6d6 to the actor and nothing to anyone else",
    cost=DiveCost("action, or nothing out of turn in its blast", ACTION.slot),
    params=(WHICH_SQUARE,),
    needs=(live_grenade, grenade_in_reach),
    announces=_dive_movement,
    intent=Intent.AID,
    effects=[as_if(_dive, GainStatus(the_actor, ON_GRENADE))],
    told=Phrases(
        "dive on the grenade",
        "dives on the grenade",
        variants={"stopped": "is stopped short of the grenade"},
        implies=(ON_GRENADE,),
    ),
)


def _end_stale_dive(who: Fighter) -> None:
    """End the fighter's dive if the grenade is gone, or if they have left its square."""
    for status in who.all_of(ON_GRENADE):
        live = who.fight.state.features.get(status.other or "")
        if live is None or (live.squares and who.at not in live.squares):
            who.drop_status(status, quietly=live is None)


@on(Moved, StatusGained, Joined)
def end_dive_off_grenade(fight: Fight, event: PersonEvent) -> None:
    _end_stale_dive(event.who)


@on(FeatureRemoved)
def end_dives_on_removed_grenade(fight: Fight, event: FeatureRemoved) -> None:
    for who in _divers(fight, event.feature):
        _end_stale_dive(who)


def _offer_a_dive(fight: Fight, live: Feature) -> None:
    """Ask, as the grenade is about to go off, whether anyone in its blast dives on it."""
    if _divers(fight, live) or not (fight.context.attended or fight.answers.has_any("dive")):
        return
    if not (able := [who for who in fight.order if _can_dive(who, live)]):
        return
    player = next((who for who in able if who.pc), None)
    options = {_NOBODY: "the blast catches everyone in it"}
    options |= dict.fromkeys(map(str, able), "takes 6d6, and nobody else is hurt")
    prompt = "The grenade is about to go off. Does anyone dive on it?"
    # One player must not answer for another, so with two heroes in the blast the GM asks them.
    is_alone = sum(who.pc for who in able) == 1
    own = {key: options[key] for key in (_NOBODY, str(player)) if key in options}
    wording = ForPlayer(prompt, options=own) if is_alone else None
    diver = choose(fight, "dive", prompt, options, default=_NOBODY, by=player, for_player=wording)
    if diver != _NOBODY:
        _dive_at_the_last(fight.named(diver), live)


def _can_dive(who: Fighter, live: Feature) -> bool:
    if who.helpless or who.has(ON_GRENADE) or not _threatens(live, who):
        return False
    square = min(live.squares, default=None)
    if square and who.at and square not in GRID.paths(who, space.move_allowance(who)):
        return False
    dive = bind(who.fight, Command(dive_on_grenade.verb, {WHICH_SQUARE.name: square}, who.id))
    return not any(why for objector in book_of(who.fight).objectors for why in objector(dive))


def _dive_at_the_last(who: Fighter, live: Feature) -> None:
    verb, told = dive_on_grenade.verb, dive_on_grenade.told
    with who.fight.recorder.outcome(verb, told, who, name=dive_on_grenade.name):
        if live.squares and who.at:
            who.move_to(min(live.squares))
        who.gain(ON_GRENADE, other=live.id)


_NOBODY = "nobody"
_BLAST = Phrases("", "the grenade goes off[ in the {room}]")


@on(PassEnded)
def explode_grenades(fight: Fight, event: PassEnded) -> None:
    for live in fight.features(GRENADE):
        _offer_a_dive(fight, live)
    for live in fight.features(GRENADE):
        square = min(live.squares, default=None)
        divers = _divers(fight, live)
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
    blast = _DIVERS_DAMAGE if divers else blast_dice(fight)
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


def reaches(fight: Fight, centre: Square, square: Square) -> bool:
    apart = geometry.steps(centre, square, diagonals=fight[house.DIAGONALS])
    return apart <= fight[house.GRENADE_RADIUS] and terrain.in_sight(fight, centre, square)


def in_blast(who: Fighter, centre: Square) -> bool:
    squares = space.sighting_squares(who)
    return not who.has(DEAD) and any(reaches(who.fight, centre, square) for square in squares)


ACTIONS = (throw_grenade, dive_on_grenade, grenade)


REACTIONS = (end_dive_off_grenade, end_dives_on_removed_grenade, explode_grenades)
