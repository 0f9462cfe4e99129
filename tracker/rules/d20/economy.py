"""The costs of actions. All are counted, but only those out of turn are ever refused."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.mechanics.choices import choose
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import TurnMemo
from tracker.engine.state.names import matches
from tracker.engine.state.questions import ForPlayer
from tracker.model.text import plural
from tracker.model.weapon import Weapon
from tracker.rules.d20.conditions import CANNOT_ACT, SURPRISED, statuses_among
from tracker.rules.d20.spell_statuses import HASTED, is_under, spell_statuses_on
from tracker.rules.d20.values import (
    HAS_A_SPARE_ACTION,
    LEGENDARY,
    REACTED,
    TOOK_ACTION,
    TOOK_BONUS_ACTION,
    USED_A_FREE_WEAPON,
    USED_HASTE,
    has_trait,
)
from tracker.rules.d20.weapon_use import OwnWeapon

WITH = OwnWeapon()
REACTION_NAMES = ("shield", "parry", "uncanny-dodge", "counterspell", "hellish-rebuke")
_NO = "no"


def _legendary_price(call: ActionCall) -> int:
    weapon = call.stated(WITH)
    return max(1, weapon.legendary if weapon else 1)


class CountedCost(Cost):
    """A part of the turn that the tracker takes once. The GM may take it again."""

    def __init__(self, label: str, taken: TurnMemo[bool]) -> None:
        super().__init__(label)
        self.taken = taken

    def was_paid_by(self, who: Fighter) -> bool:
        return who[self.taken]

    def pay(self, call: ActionCall) -> None:
        if call.actor == call.fight.active:
            call.actor[self.taken] = True


BONUS_ACTION, HASTE = (
    CountedCost("bonus action", TOOK_BONUS_ACTION),
    CountedCost("haste", USED_HASTE),
)
_FREE_WEAPON = CountedCost("free", USED_A_FREE_WEAPON)
_BONUS_ACTION_TRAITS = {
    "disengage": ("nimble-escape", "cunning-action"),
    "dash": ("cunning-action",),
}


def has_a_hasted_attack(who: Fighter) -> bool:
    return is_under(who, HASTED) and not who[USED_HASTE]


def is_a_bonus_action(who: Fighter, verb: str) -> bool:
    traits = _BONUS_ACTION_TRAITS.get(verb, ())
    return any(has_trait(who, trait) for trait in traits) and not who[TOOK_BONUS_ACTION]


class ActionCost(CountedCost):
    """The cost of an action. An attack out of turn is paid for with legendary actions."""

    keeps_count = True

    def actual_cost(self, call: ActionCall) -> Cost:
        actor, verb = call.maybe_actor, call.action.verb
        if actor is None:
            return self
        if verb != "attack":
            return BONUS_ACTION if is_a_bonus_action(actor, verb) else self
        if isinstance(weapon := call.stated(WITH), Weapon) and weapon.cost in ("bonus", "free"):
            return BONUS_ACTION if weapon.cost == "bonus" else _FREE_WEAPON
        return HASTE if actor[TOOK_ACTION] and has_a_hasted_attack(actor) else self

    def out_of_turn(self, call: ActionCall) -> bool:
        is_legendary = call.actor[LEGENDARY] or LEGENDARY.name in call.actor.record.gauges
        return call.action.verb == "attack" and bool(is_legendary)

    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        actor = call.actor
        if (
            actor != call.fight.active
            and self.out_of_turn(call)
            and actor[LEGENDARY] < _legendary_price(call)
        ):
            yield f"It is not {actor}'s turn, and they have too few legendary actions left"

    def pay(self, call: ActionCall) -> None:
        if call.actor == call.fight.active:
            cost = self.actual_cost(call)
            if cost is self and call.actor[HAS_A_SPARE_ACTION]:
                del call.actor[HAS_A_SPARE_ACTION]
            elif isinstance(cost, CountedCost):
                call.actor[cost.taken] = True
        elif self.out_of_turn(call) and not call.forced:
            call.actor[LEGENDARY] = left = max(0, call.actor[LEGENDARY] - _legendary_price(call))
            call.fight.say(f"{call.actor} has {plural(left, 'legendary action')} left")


def why_no_reaction(who: Fighter) -> str | None:
    if who[REACTED]:
        return f"{who} has no reaction left until their turn"
    spells = [rule.name for rule in spell_statuses_on(who) if rule.stops_reactions]
    reasons = [*statuses_among(who, *CANNOT_ACT, SURPRISED), *spells]
    return f"{who} cannot act ({', '.join(reasons)})" if reasons else None


def can_react(who: Fighter) -> bool:
    return who.fight.running and not who.out and why_no_reaction(who) is None


class ReactionCost(Cost):
    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        if call.actor == call.fight.active and call.action.verb == "opportunity-attack":
            yield f"It is {call.actor}'s own turn, so they can simply attack"
        elif not call.actor.out and (reason := why_no_reaction(call.actor)):
            yield reason

    def pay(self, call: ActionCall) -> None:
        call.actor[REACTED] = True


ACTION, REACTION = ActionCost("action", TOOK_ACTION), ReactionCost("reaction", any_time=True)
MOVEMENT = Cost("movement")


def why_no_action(who: Fighter) -> list[str]:
    """Return the statuses that keep someone from taking an action."""
    spells = [rule.name for rule in spell_statuses_on(who) if rule.stops_actions]
    return [*statuses_among(who, *CANNOT_ACT, SURPRISED), *spells]


def offer_a_reaction(
    who: Fighter, prompt: str, options: Mapping[str, str], advised: str, for_player: ForPlayer
) -> str:
    """Return the reaction that someone takes, or "" for none.

    `reaction=shield` in a script is kept for the offer that has a shield in it.
    """
    typed = who.fight.answers.typed("reaction")
    if typed and matches(typed, REACTION_NAMES) and not matches(typed, options):
        return ""
    options = {_NO: "", **options}
    chosen = choose(
        who.fight,
        "reaction",
        prompt,
        options,
        who,
        default=_NO,
        advised=advised or _NO,
        for_player=for_player,
    )
    return "" if chosen == _NO else chosen
