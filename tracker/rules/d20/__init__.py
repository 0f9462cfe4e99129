"""The combat rules and spells of the fifth-edition System Reference Document 5.1."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check, Threshold
from tracker.engine.mechanics.rolling import ADDED_DICE
from tracker.engine.preconditions import judge
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.keys import HouseRule, Stat, declared_in
from tracker.engine.state.rolls import RollSpec
from tracker.engine.state.rules import BaseRules, PendingHarm, with_derived
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.rules.d20 import (
    attacks,
    concentration,
    conditions,
    damage,
    dying,
    economy,
    features,
    heroes,
    house,
    initiative,
    lasting_spells,
    legendary,
    movement,
    resting,
    riders,
    saves,
    space,
    spell_statuses,
    values,
    weapon_use,
)
from tracker.rules.d20.casting import zones
from tracker.rules.d20.casting.cast import cast, offer_a_hellish_rebuke
from tracker.rules.d20.conditions import (
    DEAD,
    DOWN,
    DYING,
    SPENT,
    UNCONSCIOUS,
)
from tracker.rules.d20.defences import armour_class
from tracker.rules.d20.difficulty import experience, rate_the_fight
from tracker.rules.d20.gunnery import D20Gunnery, spend_a_use_on_any_shot
from tracker.rules.d20.presentation import D20Presentation
from tracker.rules.d20.spellbook import catalogue
from tracker.rules.d20.spellbook.spell import read_spell
from tracker.rules.d20.terms import CRITICAL, DAMAGE_TYPES, FEET, MAGICAL
from tracker.rules.d20.values import AC, MULTIATTACK, SCORES, modifier


class D20Base(BaseRules):
    cover_name = "temp HP"
    builds_from = values.CLASS.name
    adds_dice_to_checks = has_short_rests = True

    def initiative(self, who: Fighter) -> RollSpec:
        return initiative.initiative_roll(who)

    def starting_values(self, who: Fighter) -> Mapping[str, object]:
        return heroes.usual_values(who)

    def starting_hp(self, who: Fighter) -> int | None:
        return heroes.usual_hp(who)

    def experience(self, who: Fighter) -> int:
        return experience(who)

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) and not dying.makes_death_saves(who)

    def is_past_healing(self, who: Fighter) -> bool:
        return who.has(DEAD)

    def is_asked_for_totals(self, who: Fighter) -> bool:
        return damage.calls_totals(who)

    def last_stand(self, who: Fighter, amount: int, tags: Collection[str]) -> str:
        return dying.last_stand(who, amount, tags)

    def pending_harm(self, who: Fighter) -> PendingHarm | None:
        return zones.pending_harm(who)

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
        cast,
        *movement.ACTIONS,
        *features.ACTIONS,
        attacks.opportunity_attack,
        saves.saving_throws,
        weapon_use.weapon,
        weapon_use.remove_weapon,
        dying.heal,
        dying.temp_hp,
        rate_the_fight,
    )
    reactions = (
        *dying.REACTIONS,
        *concentration.REACTIONS,
        *saves.REACTIONS,
        *legendary.REACTIONS,
        *lasting_spells.REACTIONS,
        *zones.REACTIONS,
        *initiative.REACTIONS,
        *resting.REACTIONS,
        features.end_rage_on_falling,
        offer_a_hellish_rebuke,
        riders.remind_at_start_of_turn,
        spend_a_use_on_any_shot,
        weapon_use.recharge,
        weapon_use.point_out_an_unknown_weapon,
        movement.offer_opportunity_attacks,
    )
    statuses, values = (*conditions.STATUSES, *spell_statuses.STATUSES), values.ALL
    feature_kinds = (zones.ZONE,)
    table_sections = {catalogue.SECTION: read_spell}
    recommended = house.RECOMMENDED
    house = declared_in(house, HouseRule)
    answer_names = (
        *damage.ROLL_NAMES,
        *("heal", "reaction", "smite", "type", "hit_dice", ADDED_DICE),
        *("natural", "new_spell", "save", "concentration", "death", "recharge"),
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

    def cost_named(self, name: str) -> Cost | None:
        own: dict[str, Cost] = {"bonus action": economy.BONUS_ACTION, "reaction": economy.REACTION}
        return own.get(name) or super().cost_named(name)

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

    def difficulty(self, target: Fighter, value: Stat[int]) -> int:
        return armour_class(target) if value == AC else super().difficulty(target, value)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        # A spent weapon matters least, so it is listed last.
        statuses = sorted(statuses, key=lambda status: status.name == SPENT.name)
        if not who.hp_at_most(0):
            return statuses
        others = [status for status in statuses if status.name != DYING.name]
        if who.has(DEAD):
            return others
        if not dying.makes_death_saves(who):
            return with_derived(statuses, {DOWN: True})
        shown = (
            [Status(DYING.name, note=dying.tally(who)), *others] if dying.is_dying(who) else others
        )
        return shown if who.has(UNCONSCIOUS) else [*shown, Status(UNCONSCIOUS.name)]

    def objections(self, call: ActionCall) -> Iterable[str]:
        """Yield the reason that the actor cannot act. Being incapacitated does not stop a move."""
        cost, actor = call.action.cost, call.actor
        if not cost or cost is economy.MOVEMENT or actor.out:
            return
        is_a_reaction = cost.actual_cost(call) is economy.REACTION
        if not is_a_reaction and (reasons := economy.why_no_action(actor)):
            yield f"{actor} cannot act ({', '.join(reasons)})"

    def unplayed(self, who: Fighter) -> Iterable[str]:
        from tracker.rules.d20.unplayed import unplayed  # It loads the tactics' side of spells.

        return unplayed(who)


RULESET = FifthEdition()
