"""The combat rules of the fifth-edition System Reference Document 5.1."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check, Threshold
from tracker.engine.preconditions import judge
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.keys import HouseRule, Stat, declared_in
from tracker.engine.state.rolls import RollSpec
from tracker.engine.state.rules import BaseRules, with_derived
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.rules.d20 import (
    attacks,
    concentration,
    conditions,
    damage,
    dying,
    economy,
    house,
    legendary,
    movement,
    riders,
    saves,
    space,
    values,
    weapon_use,
)
from tracker.rules.d20.conditions import (
    CANNOT_ACT,
    DEAD,
    DOWN,
    DYING,
    SPENT,
    UNCONSCIOUS,
    statuses_among,
)
from tracker.rules.d20.gunnery import D20Gunnery, spend_a_use_on_any_shot
from tracker.rules.d20.presentation import D20Presentation
from tracker.rules.d20.terms import CRITICAL, DAMAGE_TYPES, FEET, MAGICAL
from tracker.rules.d20.values import MULTIATTACK, SCORES, modifier


class D20Base(BaseRules):
    cover_name = "temp HP"

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) and not who.pc

    def can_be_hurt(self, who: Fighter) -> bool:
        return not who.out

    def stride(self, who: Fighter) -> int:
        return space.speed(who) // FEET

    def resistance(self, who: Fighter, amount: int, tags: Collection[str]) -> list[Modifier]:
        return damage.Defence.of(who, tags).changes(amount)


class FifthEdition(Ruleset):
    name = "d20"
    title = "d20"

    base, gunnery = D20Base(), D20Gunnery()
    presentation = D20Presentation()
    usual_attack, usual_move, usual_blast = "attack", "move", "saving-throw"
    action_cost = economy.ACTION
    damage_types, damage_tags = DAMAGE_TYPES, (MAGICAL, CRITICAL)
    status_terms = saves.EndedBySaves()

    actions = (
        attacks.attack,
        attacks.multiattack,
        *movement.ACTIONS,
        attacks.opportunity_attack,
        saves.saving_throws,
        weapon_use.weapon,
        weapon_use.remove_weapon,
        dying.heal,
        dying.temp_hp,
    )
    reactions = (
        *dying.REACTIONS,
        *concentration.REACTIONS,
        *saves.REACTIONS,
        *legendary.REACTIONS,
        riders.remind_at_start_of_turn,
        spend_a_use_on_any_shot,
        weapon_use.recharge,
        weapon_use.point_out_an_unknown_weapon,
        movement.offer_opportunity_attacks,
    )
    statuses, values = conditions.STATUSES, values.ALL
    recommended = house.RECOMMENDED
    house = declared_in(house, HouseRule)
    answer_names = (
        *("dmg2", "dmg3", "natural", "new_spell", "save", "concentration", "death", "recharge"),
        *("opportunity", "resistance", "instead"),
    )

    def gms_attack(self, fight: Fight, selection: Fighter | None) -> Command | None:
        """Return a legal attack on the marked, a legal multiattack, or one that says why not."""
        if (actor := fight.active) is None:
            return None
        target = attacks.TARGETS.aimed(ActionCall(fight, attacks.attack))
        if target is None:
            return None
        aimed = {"target": attacks.TARGETS.to_argument(target)}
        on_several = Command(attacks.attack.verb, aimed)
        if len(each_of(target)) > 1 and not judge(fight, on_several).reasons:
            return on_several
        multiattack = Command(attacks.multiattack.verb, aimed)
        if actor[MULTIATTACK] and not judge(fight, multiattack).reasons:
            return multiattack
        return on_several if fight.context.marked else None

    def plain_check(self, call: ActionCall, value: Stat[int], difficulty: int) -> Check:
        """Return the usual check, in which an ability adds its modifier and not its score."""
        if value.name not in SCORES:
            return super().plain_check(call, value, difficulty)
        terms = (
            Modifier(modifier(value.name, call.actor), value.name.title()),
            *call.check_modifiers(),
        )
        return Threshold(
            RollSpec("roll", call.action.name, call.actor.id, self.check_dice, terms), difficulty
        )

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        # A spent weapon matters least, so it is listed last.
        statuses = sorted(statuses, key=lambda status: status.name == SPENT.name)
        if not who.hp_at_most(0) or who.has(DEAD):
            return statuses
        if dying.is_dying(who):
            statuses = [
                Status(DYING.name, note=dying.tally(who)),
                *(status for status in statuses if status.name != DYING.name),
            ]
        shown = with_derived(statuses, {DOWN: not who.pc})
        return shown if not who.pc or who.has(UNCONSCIOUS) else [*shown, Status(UNCONSCIOUS.name)]

    def objections(self, call: ActionCall) -> Iterable[str]:
        """Yield the reason that the actor cannot act. Being incapacitated does not stop a move."""
        cost, actor = call.action.cost, call.actor
        if (
            cost
            and cost is not economy.MOVEMENT
            and not actor.out
            and (reasons := statuses_among(actor, *CANNOT_ACT))
        ):
            yield f"{actor} cannot act ({', '.join(reasons)})"

    def unplayed(self, who: Fighter) -> Iterable[str]:
        return riders.unplayed(who)


RULESET = FifthEdition()
