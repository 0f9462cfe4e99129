"""What Momentum alone knows about playing well."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.effects import Effect
from tracker.engine.advice import Advisor, Idea, Outlook, Stakes, Way
from tracker.engine.mechanics import terrain
from tracker.engine.state.command import Command
from tracker.engine.state.common import ROUT
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.kinds import merged
from tracker.model.quick import altered
from tracker.model.state import Combatant
from tracker.rules.momentum import footwork, routes
from tracker.rules.momentum.footwork import MOVE_ACTION
from tracker.rules.momentum.statuses import GRABBED, PRONE
from tracker.rules.momentum.values import COORDINATION, MOBILITY, MOMENTUM, SPEED, WILLPOWER, WOUNDS

# A point of momentum is a point of severity when it is cashed in. Until then it also takes a
# point off each blow at its holder, for as long as there is anything left to take off.
_CASHED, _WHILE_IT_SHIELDS = 0.8, 0.5
_LEAD_TO_CASH = 3  # for simple tactics


def _worth_of_lead(lead: float, stakes: Stakes) -> float:
    shield = min(lead, stakes.rival_threat + 2) * min(1, stakes.actions_left / 3)
    return _CASHED * min(lead, stakes.rival_hp) + _WHILE_IT_SHIELDS * shield


class MomentumAdvisor(Advisor):
    phrases = {
        "move": "move to {square}",
        "reposition": "reposition to {square}",
        "stand": "stand up",
        "escape": "break free",
        "release": "let go",
        "disarm": "disarm {target} of the {item}",
    }

    def plain(self, record: Combatant) -> Combatant:
        if WOUNDS.name in record.values:  # what they do is in the statuses
            return altered(record, values=merged(record.values, {WOUNDS.name: None}))
        return record

    def worth(self, effect: Effect, stakes: Stakes) -> float | None:
        bearer = stakes.bearer
        if effect.what == MOMENTUM:
            lead = bearer[MOMENTUM] - stakes.rival[MOMENTUM]
            return _worth_of_lead(lead + effect.amount, stakes) - _worth_of_lead(lead, stakes)
        if effect.what == WILLPOWER and bearer.fight[ROUT]:
            # Half, since losses of willpower and of hit points do not add up to one defeat.
            return (
                effect.amount
                / max(2, bearer[WILLPOWER])
                * stakes.own_threat
                * stakes.turns_to_live
                / 2
            )
        return None

    def lasts(self, effect: Effect) -> float | None:
        if effect.item:
            return 6  # nothing is picked up again
        return (
            {GRABBED: 3.0, PRONE: 1.5}.get(effect.what)
            if isinstance(effect.what, StatusRule)
            else None
        )

    def plain_attack(self, actor: Fighter, foe: Fighter) -> Command | None:
        """The usual attack deals no damage, so a lead is cashed in."""
        ahead = actor[MOMENTUM] - foe[MOMENTUM] >= _LEAD_TO_CASH
        return Command("decisive-strike", {"target": foe.id}) if ahead else None

    def ideas(self, outlook: Outlook) -> Iterator[Idea]:
        actor = outlook.actor
        if actor.has(PRONE):
            yield Idea(Command("stand"), "they are prone", 99)
        elif actor.at is None and not actor[MOVE_ACTION.used] and (gain := _gain(actor)) > 0:
            yield Idea(Command("reposition"), "to build momentum", 99 + gain)

    def ways(self, who: Fighter) -> list[Way]:
        held = who.has(GRABBED) or who.has(PRONE) or footwork.grabbed_by(who)
        if who[MOVE_ACTION.used] or held or who.at is None:
            return []
        walls, speed = terrain.barriers(who.fight).to_feet, min(20, self.stride(who))
        ways = [Way("move", routes.lengths_within(who.at, walls, speed))]
        if (gain := _gain(who)) > 0:
            ways.append(Way("reposition", routes.lengths_within(who.at, walls, speed / 2), gain))
        return ways

    def stride(self, who: Fighter) -> int:
        return max(0, who.stat(SPEED))


def _gain(who: Fighter) -> int:
    return max(who.stat(COORDINATION), who.stat(MOBILITY))


ADVISOR = MomentumAdvisor()
