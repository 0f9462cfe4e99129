"""The battle moves of the fan game "Eclipse Phase - Apocalypse", alone or added to any system."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.engine.actions.action import ANY_TIME
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO
from tracker.engine.mechanics import ammunition
from tracker.engine.presentation import Presentation
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.common import NAMED_PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule, StatusRule, declared_in
from tracker.engine.state.rolls import TWO_D6
from tracker.engine.state.rules import with_derived
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.rules.battle_moves import (
    fire,
    follow_through,
    gm_moves,
    hold,
    house,
    incoming,
    moves,
    places,
    rolling,
    statuses,
    suppression,
)
from tracker.rules.battle_moves.alone import (
    AssumedGunnery,
    BattleMovesBase,
    players_only,
    remember_a_gun_given_up,
)
from tracker.rules.battle_moves.presentation import AlonePresentation, JoinedPresentation
from tracker.rules.battle_moves.statuses import (
    EDGE,
    HARM_TRACK,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import ARMOUR, IMPULSE, STATS

_STATUSES = declared_in(statuses, StatusRule)


class Moves(Ruleset):
    """The part of the Battle Moves that can be added to another system."""

    name = "battle-moves"
    title = "Battle Moves"

    presentation: Presentation = JoinedPresentation()
    actions = (
        *moves.MOVES,
        follow_through.follow_through,
        hold.spend_hold,
        *fire.ACTIONS,
        incoming.under_fire,
        places.position,
        gm_moves.gm_move,
    )

    reactions = (
        *follow_through.REACTIONS,
        *places.REACTIONS,
        *fire.REACTIONS,
        remember_a_gun_given_up,
        ammunition.stay_empty_in_other_hands,
        gm_moves.make_the_enemys_move,
        hold.offer_unspent_hold,
    )
    values = (*STATS, ARMOUR, IMPULSE)
    recommended = house.RECOMMENDED
    house = declared_in(house, HouseRule)
    answer_names = (
        "harm_roll",
        "harm_choice",
        "npc",
        "place",
        "item",
        "note",
        "incoming",
        "use_hold",
    )
    statuses: Sequence[StatusRule] = [rule for rule in _STATUSES if rule not in HARM_TRACK]

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        statuses = with_derived(statuses, {UNTENABLE: places.untenable(who)})
        return rolling.with_net_glitch(who, statuses)

    def objections(self, call: ActionCall) -> Iterable[str]:
        yield from suppression.objections(call)
        yield from fire.shot_objections(call)

    def setup_commands(self, fight: Fight) -> Iterable[Command]:
        for place in fight.features(NAMED_PLACE):
            yield Command(
                "position", {"place": place.name, "state": places.footing(fight, place.name)}
            )

    def action_modifiers(self, call: ActionCall) -> Iterable[Modifier]:
        return [follow_through.opening_bonus(call.actor)]

    def attack_modifiers(self, attacker: Fighter, target: Fighter | None) -> Iterable[Modifier]:
        return rolling.other_system_attack_modifiers(attacker, target)

    def blow_modifiers(self, source: Fighter, target: Fighter) -> Iterable[Modifier]:
        return [Modifier(len(source.all_of(EDGE)), EDGE.name)]

    def unplayed(self, who: Fighter) -> Iterable[str]:
        return ["its impulse"] if who[IMPULSE] else []


class BattleMoves(Moves):
    add_on = Moves()

    base, gunnery = BattleMovesBase(), AssumedGunnery()
    presentation = AlonePresentation()
    usual_attack = "open-fire"
    action_cost = ANY_TIME
    check_dice = TWO_D6
    statuses = _STATUSES
    recommended = house.RECOMMENDED | {house.SPOTLIGHT: "players"}

    def objections(self, call: ActionCall) -> Iterable[str]:
        if (
            call.action in self.actions
            and call.action.cost
            and call.action is not fire.reload
            and not call.actor.pc
            and players_only(call.fight)
        ):
            yield f"Only player characters make moves; {call.actor} shoots with under-fire"
        yield from self.gunnery.objections(call)
        yield from super().objections(call)

    def attack_key_verb(self, fight: Fight) -> str:
        return incoming.under_fire.verb if players_only(fight) else self.usual_attack

    def gms_attack(self, fight: Fight, selection: Fighter | None) -> Command | None:
        if not players_only(fight):
            return None
        people = filter(None, [selection, fight.active, *fight.order])
        victim = next((who for who in people if who.pc and not who.out), None)
        return Command(incoming.under_fire.verb, {WHO.name: (victim.id,)} if victim else {})

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return super().derive(who, rolling.with_harm_statuses(who, statuses))


RULESET = BattleMoves()
