"""The traits that are actions of their own: rage, second wind and action surge."""

from __future__ import annotations

from collections.abc import Callable

from tracker.engine.actions.action import FREE, Action, Cost, Need, Resolver, Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import with_status
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.events import Fell
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.state import Expiry
from tracker.rules.d20.conditions import CONCENTRATING
from tracker.rules.d20.economy import BONUS_ACTION
from tracker.rules.d20.spell_slots import note_a_use, times_used
from tracker.rules.d20.spell_statuses import RAGING, is_under
from tracker.rules.d20.terms import MINUTE, NEW, TRAIT_SUMMARIES, slug, spoken
from tracker.rules.d20.values import HAS_A_SPARE_ACTION, SURGED, TOOK_ACTION, has_trait, level_of

_RAGES_FROM = (1, 1, 3, 6, 12, 17)  # A barbarian gains one rage a day at each of these levels.
_RAGE_DAMAGE_FROM = (1, 1, 9, 16)
_SECOND_SURGE_FROM = 17
BACK_AFTER_A_SHORT_REST = ("second-wind", "action-surge")


def uses_of(who: Fighter, trait: str) -> int:
    level = level_of(who)
    if trait == "rage":
        return sum(level >= reached for reached in _RAGES_FROM)
    return 2 if trait == "action-surge" and level >= _SECOND_SURGE_FROM else 1


def uses_left(who: Fighter, trait: str) -> int:
    return max(0, uses_of(who, trait) - times_used(who, trait)) if has_trait(who, trait) else 0


@need("the trait, with a use left")
def has_a_use(call: ActionCall) -> Verdict:
    actor, trait = call.actor, call.action.verb
    if not has_trait(actor, trait):
        return f"{actor} does not have the trait {trait}"
    if uses_left(actor, trait):
        return None
    rest = "short" if trait in BACK_AFTER_A_SHORT_REST else "long"
    return f"{actor} has no {spoken(trait)} left until a {rest} rest"


def _feature(name: str, cost: Cost, told: Phrases, *needs: Need) -> Callable[[Resolver], Action]:
    summary = TRAIT_SUMMARIES[slug(name)]
    return action(
        name,
        summary,
        cost=cost,
        needs=(has_a_use, *needs),
        intent=Intent.AID,
        source=Source.BASE,
        generation=NEW,
        told=told,
    )


@_feature(
    "Rage", BONUS_ACTION, Phrases("rage", "flies into a rage"), with_status(RAGING, wanted=False)
)
def rage(call: ActionCall) -> None:
    actor = call.actor
    note_a_use(actor, "rage")
    bonus = sum(level_of(actor) >= reached for reached in _RAGE_DAMAGE_FROM)
    actor.gain(RAGING, bonus, Expiry("start", MINUTE, actor.id))
    actor.lose(CONCENTRATING)


@on(Fell)
def end_rage_on_falling(fight: Fight, event: Fell) -> None:
    if is_under(event.who, RAGING):
        event.who.lose(RAGING)


@_feature("Second Wind", BONUS_ACTION, Phrases("take a second wind", "takes a second wind"))
def second_wind(call: ActionCall) -> None:
    actor = call.actor
    note_a_use(actor, "second-wind")
    spec = RollSpec(
        "heal", "second wind", actor.id, read_dice("1d10"), (Modifier(level_of(actor), "Level"),)
    )
    harm.heal(actor, max(0, roll_dice(call.fight, spec).report()))


@_feature("Action Surge", FREE, Phrases("surge", "surges on"))
def action_surge(call: ActionCall) -> None:
    note_a_use(call.actor, "action-surge")
    call.actor[SURGED] = True
    if call.actor[TOOK_ACTION]:
        del call.actor[TOOK_ACTION]
    else:
        call.actor[HAS_A_SPARE_ACTION] = True


ACTIONS = (rage, second_wind, action_surge)
