"""The battle moves of the fan game "Eclipse Phase - Apocalypse", alone or added to any system."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.engine.actions.action import ANY_TIME, ActionCall
from tracker.engine.mechanics.items import has_trait
from tracker.engine.ruleset import Row, Ruleset, StatusRule, with_derived
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import COUNT, SWITCH, Number, OneOf, Setting, Source, numbers
from tracker.engine.state.rolls import TWO_D6, Modifier
from tracker.model.state import Status
from tracker.model.text import listing
from tracker.rules.battle_moves import fire, moves, places, rolling

STATS = ("cognition", "intuition", "somatics", "coordination")
_GLITCH = ("glitched", "degraded")
_BASE, _HOUSE = Source.BASE, Source.HOUSE
_ROUNDS = Number(1, 100)


def _fires(call: ActionCall) -> bool:
    if call.action is moves.provide_covering_fire:
        return bool(call.fight.house("covering_fires"))
    return bool(call.action.fires_on and call.action.fires_on(call))


def _held_off_by(who: Fighter) -> list[Fighter]:
    """The one who suppressed them or, when it was the GM, every enemy."""
    if not (status := who.status("suppressed")):
        return []
    if holder := who.fight.get(status.other):
        return [holder]
    return [one for one in who.fight.everyone if one.side != who.side and not one.out]


class Moves(Ruleset):
    """The part that can join another system."""

    name = "battle-moves"
    title = "Battle Moves"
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
    actions = (*moves.MOVES, moves.spend_hold, *fire.ACTIONS, places.position)
    values = (*numbers(*STATS), Setting("armour", COUNT, 0))
    house = (
        Setting("harm", COUNT, 2, "The harm of enemy fire, and of a weapon with no damage set"),
        Setting("footing", OneOf(*places.FOOTINGS), places.OPEN, "How a new place stands"),
        Setting("cover_stacks", SWITCH, True, "New cover adds to the old"),
        Setting("cover_travels", SWITCH, False, "Cover outlasts leaving the position"),
        Setting("hold_stacks", SWITCH, False, "A new Defend roll adds to the hold"),
        Setting("covering_fires", SWITCH, True, "Covering Fire needs and fires a loaded weapon"),
        Setting("safe_rounds", _ROUNDS, 1, "How many rounds `safe` lasts, counting this one"),
        Setting("deck_cover", COUNT, 0, "The cover that a 7-9 on Hit the Deck gives"),
        Setting("follow_rounds", _ROUNDS, 1, "For how many rounds a move can be followed through"),
        Setting("dominate_unseats", SWITCH, True, "A dominated place turns untenable"),
        Setting("sure_opportunity", SWITCH, True, "An opportunity is a full hit with no roll"),
        Setting("moves_take_action", SWITCH, True, "In another system, moves take its action"),
    )
    answer_names = ("harm_roll", "harm_choice", "npc", "place", "item", "note")
    statuses: Sequence[StatusRule] = (
        StatusRule(
            "glitched", "One source: a roll is capped at 9", cleared_with=_GLITCH, source=_BASE
        ),
        StatusRule("degraded", "Two sources: one band down", cleared_with=_GLITCH, source=_BASE),
        StatusRule(
            "boosted", "A miss is lifted to 7", good=True, cleared_with=("elevated",), source=_BASE
        ),
        StatusRule(
            "elevated",
            "Two boosts: one band up",
            good=True,
            cleared_with=("boosted",),
            source=_BASE,
        ),
        StatusRule(rolling.CANCELLED, "As many boosts as glitch sources", source=_BASE),
        StatusRule("pinned", "A glitch source until they move", cleared_with=_GLITCH),
        StatusRule("strained", "A glitch source while untenable", cleared_with=_GLITCH),
        StatusRule(
            "off balance", "A glitch source until cleared", cleared_with=_GLITCH, source=_BASE
        ),
        StatusRule("untenable", "In such a place, or on such a course"),
        StatusRule("holding on", "Fire on them is only incidental", good=True),
        StatusRule("covered", "Cannot come under fire", good=True),
        StatusRule("safe", "As covered", good=True),
        StatusRule("suppressed", "Cannot advance"),
        StatusRule("exposed", "Until they move or hit the deck", source=_BASE),
        StatusRule("unloaded", "Cannot fire until they reload", source=_BASE),
        StatusRule("opening", "Until they follow through", good=True),
        StatusRule(
            "opportunity", "Their next Follow Through is a full hit", good=True, source=_HOUSE
        ),
        StatusRule("edge", "+1 on the next damage they deal", good=True),
    )

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        statuses = with_derived(statuses, untenable=places.untenable(who))
        return rolling.with_net_glitch(who, statuses)

    def objections(self, call: ActionCall) -> Iterable[str]:
        actor, action = call.actor, call.action
        if closes_on := action.closes_on:
            ahead = [one.name for one in _held_off_by(actor) if closes_on(call, one)]
            if ahead:
                yield f"{actor} is suppressed, and cannot advance on {listing(ahead)}"
        if action.fires_on and (targets := action.fires_on(call)):
            yield from filter(None, map(fire.shelter, targets))
            if actor.has("unloaded"):
                yield f"{actor} is unloaded, and must reload"

    def before_action(self, call: ActionCall) -> None:
        actor = call.actor
        if call.action is not moves.spend_hold:
            actor.remember("last_move", call.fight.state.passes)
            actor.remember("blow", None)
        if call.action.closes_on:  # a movement, even where no square or place records it
            actor.lose(*places.UNTIL_THEY_MOVE)
        if _fires(call) and has_trait(call.fight, fire.weapon_fired(call).name, "reload"):
            actor.gain("unloaded")

    def on_blow(self, source: Fighter, target: Fighter) -> Iterable[Modifier]:
        source.remember("blow", target.id)
        source.remember("last_move", source.fight.state.passes)
        edges = len(source.all_of("edge"))
        source.lose("edge", quietly=True)
        return [Modifier(edges, "edge")]

    def end_pass(self, fight: Fight, *, ends_round: bool) -> None:
        at_risk = [who for who in fight.order if who.has("exposed") or places.untenable(who)]
        if names := [who.name for who in at_risk if not who.out]:
            fight.say(f"Still exposed or untenable: {listing(names, 'and')}")

    def settle(self, fight: Fight) -> None:
        places.settle(fight)

    def sheet(self, who: Fighter) -> Iterable[Row]:
        alone = who.fight.rules.base is self
        stats = [*STATS, "armour"] if alone else list(filter(who.stat, STATS))
        if stats:
            yield "Moves", ", ".join(f"{stat.title()} {who.stat(stat):+}" for stat in stats)

    def field_rows(self, fight: Fight) -> Iterable[Row]:
        return places.rows(fight)


class BattleMoves(Moves):
    add_on = Moves()
    usual_attack = "open-fire"
    action_cost = ANY_TIME
    hp_as_boxes = True
    field_unit = ""
    check_dice = TWO_D6
    statuses = (
        *Moves.statuses,
        StatusRule("stunned", "2 boxes left: one glitch source", source=_BASE),
        StatusRule("wounded", "1 box left: two glitch sources", source=_BASE),
        StatusRule("dead", "No boxes left", out=True, source=_BASE),
    )

    def initiative(self, who: Fighter) -> None:
        return None

    def starting_hp(self, who: Fighter) -> int:
        return 6

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return super().derive(who, rolling.with_harm(who, statuses))

    def facing(self, actor: Fighter, target: Fighter) -> str:
        return f"in {target['place']}" if target["place"] else ""


RULESET = BattleMoves()
