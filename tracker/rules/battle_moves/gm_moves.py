"""What the GM does: a move after a miss, and the enemy's fire as a round ends. All is ours."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.action import action
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics import ammunition, terrain
from tracker.engine.mechanics.choices import GM, ask_text, choose, reading_an_answer
from tracker.engine.mechanics.roster import Recruiter, place_named
from tracker.engine.state.common import PLACE
from tracker.engine.state.events import PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import as_plain
from tracker.engine.state.reactions import on
from tracker.model.errors import Refused
from tracker.model.state import SLOTS, Square
from tracker.rules.battle_moves import guns, house, incoming, places, suppression
from tracker.rules.battle_moves.alone import players_only
from tracker.rules.battle_moves.statuses import EDGE, EXPOSED, HOLDING_ON
from tracker.rules.battle_moves.values import IMPULSE, SECURE

_MOVES = {
    "fire": "They come under concentrated fire",
    "expose": "They are exposed until they move or hit the deck",
    "split": "They are driven to another place, away from their friends",
    "take": "They drop something",
    "untenable": "Their position turns untenable",
    "reinforce": "Another enemy arrives",
    "say": "You say what happens",
}


def _is_a_foe(who: Fighter) -> bool:
    return who.record.takes_part and not who.record.is_ours


def _enemies(fight: Fight) -> list[Fighter]:
    """Return the standing enemies, with any who has an edge first."""
    standing = (
        who for who in fight.order if _is_a_foe(who) and who.record.will_fight and not who.out
    )
    return sorted(standing, key=lambda who: not who.has(EDGE))


def _shooters(fight: Fight) -> list[Fighter]:
    return [who for who in _enemies(fight) if not who.record.hidden]


class WhichMove(Choice):
    def detail(self, call: ActionCall, value: str) -> str:
        return _MOVES[value]

    def prompt_in(self, call: ActionCall) -> str:
        impulses = {
            who[IMPULSE]: f"{who}: {who[IMPULSE]}."
            for who in reversed(_enemies(call.fight))
            if isinstance(who[IMPULSE], str)
        }
        return " ".join(["what happens?", *reversed(impulses.values())])


MOVE = WhichMove("move", _MOVES)
VICTIM = Someone(may_be_self=True, prompt="to whom?").optional(
    unless=lambda call: call.stated(MOVE) not in ("reinforce", "say")
)


@action(
    "GM Move",
    "Answer a miss: fire, expose, split, take, untenable, reinforce or say",
    params=(MOVE, VICTIM),
    source=Source.HOUSE,
    generation=3,
)
def gm_move(call: ActionCall) -> None:
    fight = call.fight
    match call[MOVE]:
        case "fire":
            shooter = incoming.first_who_can_fire(_shooters(fight), call.target)
            incoming.draw_fire(call.target, shooter, guns.harm_of(shooter) if shooter else None)
        case "expose":
            call.target.gain(EXPOSED)
        case "split":
            _split_off(call.target)
        case "take":
            incoming.drop_something(call.target)
        case "untenable":
            places.make_untenable(call.target)
        case "reinforce":
            _reinforce(fight)
        case _:
            if text := ask_text(fight, "note", "What happens?"):
                fight.tell("{text}", text=text)


def _split_off(who: Fighter) -> None:
    fight, has_squares = who.fight, places.on_a_map(who)
    prompt = f"Where is {who} driven to?" + (" Name a square or a place" if has_squares else "")
    typed = ask_text(fight, "place", prompt)
    with reading_an_answer():
        square = Square.read_if_any(typed) if typed and has_squares else None
        place = place_named(fight, typed) if typed and not square else None
        obstacles = _obstacles(Movement(who, (square,) if square else (), into=place))
        if reason := next(filter(None, obstacles), None):
            raise Refused(reason)
    fight.tell("is cut off from the others", who)
    who.relocate(square or who.at, place)
    if has_squares and not square:
        fight.warn(f"{who} is still at {who.at} on the map; use place to move them")


def _obstacles(movement: Movement) -> Iterator[str | None]:
    fight = movement.who.fight
    for square in movement.path:
        yield terrain.what_stops(fight, square)
        standing = (who for who in fight.everyone if who != movement.who and not who.down)
        yield from (f"{square} is occupied by {who}" for who in standing if who.at == square)
    yield from suppression.objections_to(movement)


def _reinforce(fight: Fight) -> None:
    """Add a fresh copy of an enemy, fallen or not."""
    foes = filter(_is_a_foe, fight.everyone)
    kinds = {who.name.rstrip("0123456789").strip() or who.name: who for who in foes}
    if not kinds:
        [newcomer] = Recruiter(fight).add("Enemy", {})
    else:
        names = dict.fromkeys(kinds, "")
        name = next(iter(names))
        if len(names) > 1:
            name = choose(fight, "npc", "Who arrives?", names, default=name)
        [newcomer] = Recruiter(fight).add(name, _as_new(kinds[name]))
    fight.tell("arrives", newcomer)


def _as_new(who: Fighter) -> dict[str, object]:
    record, stats = who.record, who.fight.rules.values
    kept = (key for key in record.values if key in stats and stats[key].lasting)
    values = {key: as_plain(record.values[key]) for key in kept}
    gear = {slot: [item.name for item in getattr(record, slot)] for slot in SLOTS}
    return values | gear | {"side": record.side, "hp": record.max_hp, PLACE.name: who[PLACE]}


def is_well_placed(who: Fighter) -> bool:
    is_secure = places.footing(who.fight, who[PLACE]) == SECURE
    return is_secure and who not in places.at_risk(who.fight)


def _enemy_fires(fight: Fight) -> None:
    """Each enemy fires on a different hero: those at risk first, and then the rest in rotation.

    An enemy whose gun is empty reloads instead.
    """
    heroes = [who for who in fight.order if who.pc and not (who.out or incoming.why_sheltered(who))]
    turn, at_risk = fight.state.passes % max(1, len(heroes)), places.at_risk(fight)
    heroes = sorted(heroes[turn:] + heroes[:turn], key=lambda who: who not in at_risk)
    waiting = _shooters(fight)
    for who in [who for who in waiting if guns.why_empty(who)]:
        ammunition.reload(who, guns.empty_gun(who))
        waiting.remove(who)
    for hero in heroes:
        if shooter := incoming.first_who_can_fire(waiting, hero):
            waiting.remove(shooter)
            _fire_on(hero, shooter)


def _fire_on(hero: Fighter, shooter: Fighter) -> None:
    amount, incidental = guns.harm_of(shooter), is_well_placed(hero)
    incoming.come_under_fire(hero, amount, incidental=incidental, source=shooter)
    guns.use_up_a_shot(shooter)


def _offer_fire_on(who: Fighter) -> None:
    weights = ["incidental"] if who.has(HOLDING_ON) else ["concentrated", "incidental"]
    rolls = {
        weight: incoming.harm_roll(who, incidental=weight == "incidental") for weight in weights
    }
    options = {weight: roll.odds().working for weight, roll in rolls.items()} | {"no": ""}
    prompt = f"{who} is {'exposed' if who.has(EXPOSED) else 'untenable'}. Do they come under fire?"
    weight = choose(
        who.fight, "incoming", prompt, options, who, default="no", by=GM, advised=weights[0]
    )
    if weight != "no":
        incoming.come_under_fire(who, who.fight[house.HARM], incidental=weight == "incidental")


@on(PassEnded)
def make_the_enemys_move(fight: Fight, event: PassEnded) -> None:
    """If the tracker is playing, it fires. If not, the GM is offered a shot at those at risk."""
    if not players_only(fight):
        return
    if fight.context.chooser and _shooters(fight):
        _enemy_fires(fight)
        return
    for who in places.at_risk(fight):
        if not incoming.why_sheltered(who) and incoming.has_enemies(who):
            _offer_fire_on(who)
