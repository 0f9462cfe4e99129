"""Battlestations, by Gorilla Games: the first edition's action list."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from tracker.dice import rough_mean
from tracker.engine.actions.action import ANY_TIME, Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check
from tracker.engine.actions.params.people import TARGET
from tracker.engine.mechanics import geometry
from tracker.engine.mechanics.items import armour_of
from tracker.engine.ruleset import Ruleset, data_beside
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule, SceneSetting, Stat, StatusRule, declared_in
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import RollSpec
from tracker.engine.state.rules import (
    AreaAttack,
    BaseRules,
    Interruption,
    PendingHarm,
    Soak,
    with_derived,
)
from tracker.model.modifiers import Modifier
from tracker.model.state import PARTY, Square, Status
from tracker.rules.battlestations import (
    aid,
    attacks,
    blasts,
    carrying,
    economy,
    grapple_followups,
    grappling,
    grenades,
    handling,
    house,
    life_support,
    movement,
    oratory,
    overwatch,
    readiness,
    rerolls,
    ship,
    skills,
    space,
    statuses,
    upkeep,
    values,
    weapon_use,
)
from tracker.rules.battlestations.memos import (
    BREACH,
    GRENADE,
)
from tracker.rules.battlestations.presentation import BattlestationsPresentation
from tracker.rules.battlestations.statuses import (
    CARRYING,
    DEAD,
    DISABLED,
    DYING,
    GRAPPLE_WON,
    UNCONSCIOUS,
    WRECKED,
)
from tracker.rules.battlestations.values import (
    ARMOUR,
    BOT,
    LUCK,
    SOAK,
    SPECIES,
)

_DATA = data_beside(__file__)
_ACTION_MODULES = (
    attacks,
    movement,
    grappling,
    grapple_followups,
    handling,
    readiness,
    aid,
    carrying,
    grenades,
    ship,
    oratory,
)


class BattlestationsBase(BaseRules):
    usual_species = "human"
    passes_per_round, pass_name = 6, "phase"
    reroll_pool = LUCK.name
    hp_below_zero = in_space = True
    uses_morale = True

    def initiative(self, who: Fighter) -> None:
        return None

    def side_order(self, fight: Fight) -> Mapping[str, int]:
        state = fight.state
        player_sides = {record.side for record in state.combatants.values() if record.pc}
        order = sorted(
            state.sides,
            key=lambda name: (name != PARTY, name not in player_sides, state.sides[name].number),
        )
        return {name: index for index, name in enumerate(order)}

    def starting_hp(self, who: Fighter) -> int:
        return upkeep.usual_hp(who)

    def eyes(self, who: Fighter) -> Collection[Square]:
        return space.sighting_squares(who)

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) or upkeep.disabled(who)

    def free_hands(self, who: Fighter) -> int:
        return super().free_hands(who) - len(who.all_of(CARRYING))

    def protection(self, who: Fighter) -> list[Modifier]:
        return [Modifier(-armour_of(who, ARMOUR), "armour")]

    def soak(self, who: Fighter) -> Soak | None:
        if not who[SOAK]:
            return None
        return Soak(RollSpec("soak", "soak", who.id, read_dice(who[SOAK])), who[SPECIES])

    def people_carried(self, who: Fighter) -> Sequence[Fighter]:
        return list(filter(None, (who.fight.get(load.other) for load in who.all_of(CARRYING))))

    def stride(self, who: Fighter) -> int:
        return space.move_allowance(who) * who[values.MOVES] + who[values.PUFF]

    def pending_harm(self, who: Fighter) -> PendingHarm | None:
        return blasts.pending_blasts(who)

    def area_attack(self, who: Fighter, victim: Fighter) -> AreaAttack | None:
        """A grenade goes off as the phase ends, so only those who act before it are caught."""
        if not grenades.has_a_grenade(who):
            return None
        fight, order = who.fight, self.side_order(who.fight)
        blast = AreaAttack(fight[house.GRENADE_RADIUS], rough_mean(blasts.blast_dice(fight)))
        return blast if order[victim.side] < order[who.side] else None

    def measure(self, fight: Fight, a: Square, b: Square) -> int:
        return geometry.steps(a, b, diagonals=fight[house.DIAGONALS])


class Battlestations(Ruleset):
    name = "battlestations"
    title = "Battlestations"

    base, gunnery = BattlestationsBase(), weapon_use.DeckGunnery()
    presentation = BattlestationsPresentation()
    usual_attack, usual_move = "attack", "move"
    action_cost = economy.ACTION

    actions = tuple(action for module in _ACTION_MODULES for action in module.ACTIONS)

    reactions = (
        *rerolls.REACTIONS,
        *carrying.REACTIONS,
        *grenades.REACTIONS,
        *upkeep.REACTIONS,
        *economy.REACTIONS,
        *overwatch.REACTIONS,
        life_support.check_life_support,
        *movement.REACTIONS,
        *grappling.REACTIONS,
    )
    statuses = declared_in(statuses, StatusRule)
    values, scene = declared_in(values, Stat), declared_in(values, SceneSetting)
    recommended = house.RECOMMENDED
    house = declared_in(house, HouseRule)
    feature_kinds = (BREACH, GRENADE)
    gear, species = _DATA["gear"], _DATA["species"]
    shared_needs = (space.adjacent, space.line_of_sight, grapple_followups.grapple_won)
    answer_names = (
        *("roll2", "dmg2", "free", "free_dmg", "soak", "scatter"),
        *("luck", "reroll", "range", "overwatch", "dive"),
    )

    def cost_named(self, name: str) -> Cost | None:
        costs = {"action": economy.ACTION, "move": economy.MOVE, "free": economy.FREE}
        return (costs | {"any time": ANY_TIME}).get(name)

    def plain_check(self, call: ActionCall, value: Stat[int], difficulty: int) -> Check:
        return skills.own_check(call, value, difficulty)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        alive = not who.has(DEAD)
        return with_derived(
            statuses,
            {
                DYING: upkeep.dying(who),
                UNCONSCIOUS: alive and who.hp_at_most(0) and not who[BOT],
                WRECKED: alive and who.hp_at_most(0) and who[BOT],
                CARRYING: bool(space.load_count(who)),
                DISABLED: alive and upkeep.disabled(who),
            },
        )

    def objections(self, call: ActionCall) -> Iterable[str]:
        tag = call.action.tag
        if tag in house.EXPANSIONS and not call.fight[house.EXPANSIONS[tag]]:
            yield f"The {tag} expansion is off; house {tag.lower()}=on brings it back"
        yield from grappling.objections_to_leaving(call)

    def action_modifiers(self, call: ActionCall) -> Iterable[Modifier]:
        # Our own attacks already count the range in their checks.
        shots = [] if call.action in attacks.ACTIONS else call.shots
        return [
            *skills.action_modifiers(call),
            *(attacks.range_penalty(call, shot.target) for shot in shots),
        ]

    def interruptions(self, call: ActionCall) -> Iterable[Interruption]:
        return overwatch.interruptions(call)

    def follow_ups(self, fight: Fight) -> Sequence[Command]:
        return [
            Command(action.verb, {TARGET.name: loser.id}, actor=winner.id)
            for winner in fight.bearers(GRAPPLE_WON)
            for won in winner.all_of(GRAPPLE_WON)
            if (loser := fight.get(won.other))
            for action in grapple_followups.FOLLOW_UPS
        ]


RULESET = Battlestations()
