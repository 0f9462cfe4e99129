"""Getting ready for what comes next, and any other task."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.action import NOT_TRACKED, Act, Verdict, action, check_rule, need
from tracker.engine.durations import NEXT_PASS, next_turn
from tracker.engine.needs import player_character
from tracker.engine.params import Choice, Friend, Typed, Words, flag
from tracker.engine.rolls import Modifier
from tracker.engine.settings import WHOLE, Source
from tracker.engine.syntax import Word
from tracker.model.errors import Refused
from tracker.rules.battlestations import space
from tracker.rules.battlestations.declared import SKILLS
from tracker.rules.battlestations.economy import ACTION, ACTION_SLOT, NO_SLOT, Turn
from tracker.rules.battlestations.skills import own_check

MOST_PREPARED = 3


class Verb(Choice):
    def read(self, act: Act, word: Word) -> Any:
        found = act.fight.rules.action("-".join(word.text.split()))
        if not found.cost:
            raise Refused(f'"{word.text}" is a GM command, not an action')
        return found.verb


class Trigger(Words):
    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """Quotes end it, so that a mistyped action is refused and not taken for more trigger."""
        return super().readings(act, words[:1] if words[0].quoted else words)


DECLARED = Verb("action", lambda act: [one.verb for one in act.fight.rules.rule_actions])
SKILL = Choice("skill", SKILLS)


@action("Brace", "Until one's next turn, may reroll `damage WHO DICE internal`", cost=ACTION)
def brace(act: Act) -> None:
    act.actor.gain("braced", until=next_turn(act.actor))


@action(
    "Overwatch",
    "Until one's next turn, may take that action once out of turn",
    cost=ACTION,
    params=(Trigger("trigger", prompt="on what trigger?"), DECLARED),
)
def overwatch(act: Act) -> None:
    note = f"{act['action']}: {act['trigger']}"
    act.actor.gain("overwatch", until=next_turn(act.actor), note=note)


@action(
    "Prepare",
    "+1 if next phase's action is that one; only the Patient stack it, up to +3",
    cost=ACTION,
    params=(DECLARED,),
    needs=(player_character,),
)
def prepare(act: Act) -> None:
    actor, earlier = act.actor, act.actor.status("prepared")
    stacks = earlier and earlier.note == act["action"] and "patient" in actor["traits"]
    bonus = min(MOST_PREPARED, (earlier.amount or 1) + 1) if earlier and stacks else 1
    actor.gain("prepared", bonus, NEXT_PASS, pending=True, note=act["action"])


@need("adjacent, or at a battlestation")
def able_to_assist(act: Act) -> Verdict:
    verdict = space.within(act, act.target)
    if not isinstance(verdict, str):
        return verdict
    stations = act.fight.features("battlestation")
    if any(act.actor.at in one.squares for one in stations):
        return None
    if act.actor.at is None or any(not one.squares for one in stations):
        return NOT_TRACKED
    return f"{verdict}, and {act.actor} is not at a battlestation"


@action(
    "Assist",
    "+1 on the target's next check in that skill",
    cost=ACTION,
    params=(
        Friend(),
        SKILL,
        flag("remote", offered=lambda act: isinstance(space.within(act, act.target), str)),
        space.RANGE,
    ),
    needs=(able_to_assist,),
    check=check_rule("That skill vs 8; -3 if remote")(
        lambda act: own_check(act, act["skill"], 8, Modifier(-3 * bool(act["remote"]), "remote"))
    ),
)
def assist(act: Act) -> None:
    if act.roll().passed:
        act.target.gain("assisted", 1, note=act["skill"], stacks=True)


@action(
    "Check",
    "Any other task, with all modifiers",
    cost=Turn("action, or free", lambda act: NO_SLOT if act["free"] else ACTION_SLOT),
    params=(SKILL, Typed("difficulty", WHOLE, (8, 11, 14, 5)), flag("free")),
    check=check_rule("That skill vs that difficulty")(
        lambda act: own_check(act, act["skill"], act["difficulty"])
    ),
    source=Source.HOUSE,
)
def check(act: Act) -> None:
    act.roll()


ACTIONS = (brace, overwatch, prepare, assist, check)
