"""The costs of actions. Actions in one's own turn are not limited, but those out of turn are."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.state.fighter import Fighter
from tracker.model.text import plural
from tracker.rules.d20.values import LEGENDARY, REACTED, TOOK_ACTION
from tracker.rules.d20.weapon_use import OwnWeapon

WITH = OwnWeapon()


def _legendary_price(call: ActionCall) -> int:
    weapon = call.stated(WITH)
    return max(1, weapon.legendary if weapon else 1)


class ActionCost(Cost):
    """The cost of an action. An attack out of turn is paid for with legendary actions."""

    def was_paid_by(self, who: Fighter) -> bool:
        return who[TOOK_ACTION]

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
            call.actor[TOOK_ACTION] = True
        elif self.out_of_turn(call) and not call.forced:
            call.actor[LEGENDARY] = left = max(0, call.actor[LEGENDARY] - _legendary_price(call))
            call.fight.say(f"{call.actor} has {plural(left, 'legendary action')} left")


class ReactionCost(Cost):
    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        if call.actor == call.fight.active:
            yield f"It is {call.actor}'s own turn, so they can simply attack"
        elif call.actor[REACTED]:
            yield f"{call.actor} has no reaction left until their turn"

    def pay(self, call: ActionCall) -> None:
        call.actor[REACTED] = True


ACTION, REACTION = ActionCost("action"), ReactionCost("reaction", any_time=True)
MOVEMENT = Cost("movement")
