"""The situation: sides, scene, house rules, notes, loose dice and odds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import Amount, KeyValues, Words, a_side
from tracker.engine.legality import judge
from tracker.engine.mechanics import morale
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.parser import missing, read
from tracker.engine.rulebook import book_of
from tracker.engine.state.events import HouseRuleChanged
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import HouseRule, SceneSetting, Setting, read_settings
from tracker.engine.state.kinds import NAME, merged, shown
from tracker.engine.state.names import matches, pick
from tracker.engine.state.rolls import RollSpec
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.text import closest


@action(
    "Side",
    "Set a side's morale, pressure or distance",
    params=(
        Words("side", lambda call: morale.side_names(call.fight)),
        KeyValues(lambda call: morale.SIDE_VALUES),
    ),
)
def side(call: ActionCall) -> None:
    fight, name = call.fight, call["side"]
    sides = morale.side_names(fight)
    if matches(name, sides) or (closest(name, sides, cutoff=0.7) and not call.forced):
        name = pick(name, sides, "No side is called")
    name = morale.ensure_side(fight, name)
    morale.set_side(fight, name, read_settings(call["values"], morale.SIDE_VALUES, fight.rules))
    fight.log("morale", f"Side {name}: {call.spelt['values']}")


@action("Morale check", "Roll a side's morale", params=(a_side(),))
def morale_check(call: ActionCall) -> None:
    morale.check(call.fight, call["side"])


def scene_settings(fight: Fight) -> dict[str, Setting[Any]]:
    return {"name": Setting("name", NAME, None), **fight.rules.scene}


def set_scene(fight: Fight, given: Mapping[str, object]) -> None:
    values = read_settings(given, scene_settings(fight), fight.rules)
    name = values.pop("name", None) or fight.state.name
    fight.change(name=name, scene=merged(fight.state.scene, values))


def set_house(fight: Fight, given: Mapping[str, object]) -> None:
    values = read_settings(given, fight.rules.house, fight.rules)
    for name in values:
        fight.events.emit(HouseRuleChanged(name, fight[fight.rules.house[name]]))
    fight.change(house=merged(fight.state.house, values))


def _change_or_list(
    call: ActionCall,
    change: Callable[[Fight, Mapping[str, object]], None],
    settings: Mapping[str, HouseRule[Any] | SceneSetting[Any]],
) -> None:
    if call["values"]:
        change(call.fight, call["values"])
        call.fight.say(f"{call.action.name}: {call.spelt['values']}")
        return
    call.recorded = False
    for key, setting in settings.items():
        call.fight.say(f"{key}={shown(call.fight[setting])}  {setting.summary}")


@action(
    "Scene",
    "Set the fight's name, who rolls the dice, and the situation",
    params=(KeyValues(lambda call: scene_settings(call.fight), optional=True),),
)
def scene(call: ActionCall) -> None:
    _change_or_list(call, set_scene, call.fight.rules.scene)


@action(
    "House",
    "Change house rules; alone, list them with their values",
    params=(KeyValues(lambda call: call.fight.rules.house, optional=True),),
)
def house(call: ActionCall) -> None:
    _change_or_list(call, set_house, call.fight.rules.house)


@action("Roll", "Roll any dice into the log", params=(Amount("dice", prompt="such as 2d6+1"),))
def roll(call: ActionCall) -> None:
    if call["dice"].terms:
        roll_dice(
            call.fight,
            RollSpec(
                "roll",
                "Roll",
                call.named_actor.id if call.named_actor else None,
                call["dice"],
                prompted=False,
            ),
        ).report()
    else:
        call.fight.say(f"{call['dice'].text} = {call['dice'].constant}")


class Verbatim(Words):
    verbatim = True


@action("Note", "Write in the log, for the GM's eyes only", params=(Verbatim("text"),))
def note(call: ActionCall) -> None:
    call.fight.log("note", call["text"])


class Command(Verbatim):
    """Another command, kept as typed."""

    def read(self, call: ActionCall, word: Word) -> Any:
        return word.text

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        yield join(list(words)).raw, len(words)

    def spell(self, value: Any, typed: str) -> str:
        return str(value)


@action(
    "Odds",
    "Show an action's sum and exact chance; changes nothing",
    params=(
        Command("command", lambda call: [one.verb for one in book_of(call.fight).rule_actions]),
    ),
)
def odds(call: ActionCall) -> None:
    call.recorded = False
    actor = f"{quote(call.named_actor.name)}: " if call.named_actor else ""
    reading = read(
        Fight(call.fight.state, call.fight.rules, call.fight.context), actor + call["command"]
    )
    judgement, asked = judge(reading), reading.call.action
    if reading.fault or (missing(reading.call) and judgement.reasons):
        raise Refused(*judgement.reasons)
    if (found := judgement.odds()) is None:
        raise Refused(f"{asked.verb} makes no check here, so it has no odds: {asked.usage}")
    call.chance = round(float(found.chance), 4)
    call.fight.say(f"{asked.name}: {found}")
    if judgement.reasons:
        call.fight.say(f"Not possible now: {'; '.join(judgement.reasons)}")


COMMANDS = (side, morale_check, scene, house, roll, note, odds)
