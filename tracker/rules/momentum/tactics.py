"""Advice on playing Momentum well, for the automatic tactics."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.intent import Expectation
from tracker.engine.advice import Advisor, Idea, Job, MoveOption, Outlook, Stakes, Travel
from tracker.engine.mechanics import terrain
from tracker.engine.state.command import Command
from tracker.engine.state.common import ROUT
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.rules.momentum import routes, wounds, wrestling
from tracker.rules.momentum.footwork import MOVE_ACTION
from tracker.rules.momentum.statuses import FOCUSED, GRABBED, PRONE
from tracker.rules.momentum.values import COORDINATION, MOBILITY, MOMENTUM, SPEED, WILLPOWER, WOUNDS

# A point of momentum adds 1 severity later, which is worth less than a wound that hampers now.
_WORTH_OF_A_POINT = 0.6
_DECISIVE_LEAD = 3  # the lead at which simple tactics make a Decisive Strike


def _worth_of_lead(lead: float, stakes: Stakes) -> float:
    """Return the worth of a lead in momentum, up to the lead that would fell either fighter."""
    return _WORTH_OF_A_POINT * min(stakes.rival_hp, max(-stakes.own_hp, lead))


class MomentumAdvisor(Advisor):
    rewards_moving = True
    unweighed = (WOUNDS,)  # The statuses already show what the wounds do.
    minor_statuses = (*wounds.EFFECTS.values(), FOCUSED)

    def worth(self, effect: Expectation, stakes: Stakes) -> float | None:
        bearer = stakes.bearer
        if effect.what == MOMENTUM:
            lead = bearer[MOMENTUM] - stakes.rival[MOMENTUM]
            return _worth_of_lead(lead + effect.amount, stakes) - _worth_of_lead(lead, stakes)
        if effect.what == WILLPOWER and bearer.fight[ROUT]:
            # It is halved, since lost willpower and lost HP do not add up to one defeat.
            return effect.amount / max(2, bearer[WILLPOWER]) * stakes.own_hp / 2
        return None

    def lasts(self, effect: Expectation) -> float | None:
        if effect.item:
            return 6  # No action picks an item up again.
        if isinstance(effect.what, StatusRule):
            return {GRABBED: 4.0, PRONE: 0.8}.get(effect.what)
        return None

    def plain_attack(self, actor: Fighter, foe: Fighter) -> Command | None:
        """Return a Decisive Strike once well ahead, as the usual attack deals no damage."""
        ahead = actor[MOMENTUM] - foe[MOMENTUM] >= _DECISIVE_LEAD
        return Command("decisive-strike", {"target": foe.id}) if ahead else None

    def ideas(self, outlook: Outlook) -> Iterator[Idea]:
        actor = outlook.actor
        if actor.has(PRONE):
            yield Idea(Command("stand"), "they are prone", 99)
        elif (
            actor.at is None
            and not actor[MOVE_ACTION.used]
            and (gain := _reposition_gain(actor)) > 0
        ):
            yield Idea(Command("reposition"), "to build momentum", 99 + gain)

    def steps_for(self, actor: Fighter, job: Job) -> Iterator[Command]:
        if isinstance(job, Travel) and actor.has(PRONE):
            yield Command("stand")
        yield from super().steps_for(actor, job)

    def ways(self, who: Fighter) -> list[MoveOption]:
        held = who.has(GRABBED) or who.has(PRONE) or wrestling.grabbed_by(who)
        if who[MOVE_ACTION.used] or held or who.at is None:
            return []
        walls, speed = terrain.barriers(who.fight).to_feet, min(20, self.stride(who))
        ways = [MoveOption("move", routes.lengths_within(who.at, walls, speed))]
        if (gain := _reposition_gain(who)) > 0:
            ways.append(
                MoveOption("reposition", routes.lengths_within(who.at, walls, speed / 2), gain)
            )
        return ways

    def stride(self, who: Fighter) -> int:
        return max(0, who.stat(SPEED))


def _reposition_gain(who: Fighter) -> int:
    return max(who.stat(COORDINATION), who.stat(MOBILITY))


ADVISOR = MomentumAdvisor()
