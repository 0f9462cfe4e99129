"""Brace, Overwatch, Prepare and Assist, and the Check that covers any other task."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.actions.action import NOT_TRACKED, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import (
    GainStatus,
    on_success,
    plain_action,
    the_actor,
    the_target,
    until_their_next_turn,
)
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import player_character
from tracker.engine.actions.params.people import Friend
from tracker.engine.actions.params.values import Choice, Typed, Words, flag
from tracker.engine.mechanics.durations import NEXT_PASS
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import DAMAGE_DONE, HACKED
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import WHOLE
from tracker.engine.state.phrases import Phrases
from tracker.language.syntax import Readings, WordsSyntax, syntax_for
from tracker.language.words import Word
from tracker.model.errors import Refused
from tracker.model.modifiers import Modifier
from tracker.model.state import Feature
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import ACTION, ACTION_SLOT, NO_SLOT, TurnCost
from tracker.rules.battlestations.overwatch import TRIGGERS, parse_trigger
from tracker.rules.battlestations.skills import own_check
from tracker.rules.battlestations.statuses import ASSISTED, BRACED, OVERWATCH, PREPARED
from tracker.rules.battlestations.values import SKILLS, TRAITS
from tracker.rules.common import BATTLESTATION, MODULE

MOST_PREPARED = 3


class Verb(Choice):
    def read(self, call: ActionCall, text: str) -> str:
        named = book_of(call.fight).action("-".join(text.split()))
        if not named.cost:
            raise Refused(f'"{text}" is a GM command, not an action')
        return named.verb


class OverwatchTrigger(Words):
    """A parameter for what an overwatch waits for."""


@syntax_for(OverwatchTrigger)
class OverwatchTriggerSyntax(WordsSyntax):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Return the ways to read the trigger from these words.

        A quoted trigger ends at its quote, so a mistyped action after it is refused, not read as
        more of the trigger.
        """
        return super().readings(call, words[:1] if words[0].quoted else words)


WHICH_ACTION = Verb("action", lambda call: [rule.verb for rule in book_of(call.fight).rule_actions])
WHICH_SKILL = Choice("skill", SKILLS)

TRIGGER = OverwatchTrigger(
    "trigger",
    lambda call: TRIGGERS,
    prompt="on what trigger? Pick one, or say it in your own words",
    candidates=lambda call: ["an enemy appears"],
)
REMOTE = flag("remote")
DIFFICULTY = Typed("difficulty", WHOLE, (8, 11, 14, 5))
AT_NO_COST = flag("free")


brace = plain_action(
    "Brace",
    "Until one's next turn, may reroll internal damage (`damage WHO DICE internal`)",
    cost=ACTION,
    intent=Intent.AID,
    effects=[GainStatus(the_actor, BRACED, until=until_their_next_turn)],
    told=Phrases("brace", "braces", implies=(BRACED,)),
)


overwatch = plain_action(
    "Overwatch",
    "Until one's next turn, may take that action once out of turn; the screen offers it",
    cost=ACTION,
    params=(TRIGGER, WHICH_ACTION),
    intent=Intent.AID,
    effects=[
        GainStatus(
            the_actor,
            OVERWATCH,
            until=until_their_next_turn,
            action=lambda call: call[WHICH_ACTION],
            about=lambda call: parse_trigger(call[TRIGGER]),
        )
    ],
    told=Phrases("go on overwatch", "goes on overwatch", implies=(OVERWATCH,)),
)


def _prepared_bonus(call: ActionCall) -> int:
    earlier = call.actor.status(PREPARED)
    if earlier and earlier.action == call[WHICH_ACTION] and "patient" in call.actor[TRAITS]:
        return min(MOST_PREPARED, (earlier.amount or 1) + 1)
    return 1


prepare = plain_action(
    "Prepare",
    "+1 if next phase's action is that one; only the Patient stack it, up to +3",
    cost=ACTION,
    params=(WHICH_ACTION,),
    needs=(player_character,),
    intent=Intent.AID,
    effects=[
        GainStatus(
            the_actor,
            PREPARED,
            _prepared_bonus,
            until=NEXT_PASS,
            pending=True,
            action=lambda call: call[WHICH_ACTION],
        )
    ],
    told=Phrases("prepare for {action}", "prepares for their next action", implies=(PREPARED,)),
)


def _is_remote(call: ActionCall) -> bool:
    return bool(call[REMOTE]) or isinstance(space.within(call, call.target), str)


def _fault_of(fight: Fight, station: Feature) -> str | None:
    """Return the reason that a battlestation does not work, if there is one."""
    modules = [module for module in fight.features(MODULE) if module.squares & station.squares]
    if any(map(HACKED.of, [station, *modules])):
        return f"the battlestation {station.name} is hacked"
    if damaged := next(filter(DAMAGE_DONE.of, modules), None):
        return f"the battlestation {station.name} is in {damaged.name}, which is damaged"
    return None


@need("adjacent, or at a working battlestation")
def able_to_assist(call: ActionCall) -> Verdict:
    verdict = space.within(call, call.target)
    if not isinstance(verdict, str):
        return verdict
    stations = call.fight.features(BATTLESTATION)
    manned = [station for station in stations if call.actor.at in station.squares]
    if faults := [_fault_of(call.fight, station) for station in manned]:
        return f"{verdict}, and {faults[0]}" if all(faults) else None
    if call.actor.at is None or any(not station.squares for station in stations):
        return NOT_TRACKED
    return f"{verdict}, and {call.actor} is not at a battlestation"


assist = plain_action(
    "Assist",
    "+1 on the target's next check in that skill",
    cost=ACTION,
    params=(
        Friend(),
        WHICH_SKILL,
        REMOTE,
        space.RANGE,
    ),
    needs=(able_to_assist,),
    check=check_rule("That skill vs 8; -3 from afar, or if told `remote`")(
        lambda call: own_check(
            call, SKILLS[call[WHICH_SKILL]], 8, Modifier(-3 if _is_remote(call) else 0, "remote")
        )
    ),
    intent=Intent.AID,
    effects=[
        on_success(
            GainStatus(the_target, ASSISTED, 1, about=lambda call: call[WHICH_SKILL], stacks=True)
        )
    ],
    told=Phrases.attempt("assist {target} with {skill}", "assists {target} with {skill}", ASSISTED),
)


@action(
    "Check",
    "Any other task, with all modifiers",
    cost=TurnCost("action, or free", lambda call: NO_SLOT if call[AT_NO_COST] else ACTION_SLOT),
    params=(WHICH_SKILL, DIFFICULTY, AT_NO_COST),
    check=check_rule("That skill vs that difficulty")(
        lambda call: own_check(call, SKILLS[call[WHICH_SKILL]], call[DIFFICULTY])
    ),
    source=Source.HOUSE,
    intent=Intent.HANDLE,
    told=Phrases(
        "make a check of {skill}", "passes a check of {skill}", "fails a check of {skill}"
    ),
)
def check(call: ActionCall) -> None:
    call.roll()


ACTIONS = (brace, overwatch, prepare, assist, check)
