"""The situation: sides, scene, house rules, notes, loose dice and odds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine import morale
from tracker.engine.action import Act, action
from tracker.engine.fight import Fight
from tracker.engine.judging import judge
from tracker.engine.names import matches, pick
from tracker.engine.params import Amount, KeyValues, Words, a_side
from tracker.engine.reading import missing, read
from tracker.engine.rolls import Sum
from tracker.engine.settings import NAME, Setting, merged, read_settings, shown
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.text import closest


@action(
    "Side",
    "Set a side's morale, pressure or distance",
    params=(
        Words("side", lambda act: morale.side_names(act.fight)),
        KeyValues(lambda act: morale.SIDE_VALUES),
    ),
)
def side(act: Act) -> None:
    fight, name = act.fight, act["side"]
    sides = morale.side_names(fight)
    if matches(name, sides) or (closest(name, sides, cutoff=0.7) and not act.forced):
        name = pick(name, sides, "No side is called")
    name = morale.ensure_side(fight, name)
    morale.set_side(fight, name, read_settings(act["values"], morale.SIDE_VALUES, fight.rules))
    fight.log("morale", f"Side {name}: {act.spelt['values']}")


@action("Morale check", "Roll a side's morale", params=(a_side(),))
def morale_check(act: Act) -> None:
    morale.check(act.fight, act["side"])


def scene_settings(fight: Fight) -> dict[str, Setting]:
    return {"name": Setting("name", NAME)} | fight.rules.scene


def set_scene(fight: Fight, given: Mapping[str, object]) -> None:
    values = read_settings(given, scene_settings(fight), fight.rules)
    name = values.pop("name", None) or fight.state.name
    fight.change(name=name, scene=merged(fight.state.scene, values))


def set_house(fight: Fight, given: Mapping[str, object]) -> None:
    values = read_settings(given, fight.rules.house, fight.rules)
    fight.change(house=merged(fight.state.house, values))


def _change_or_list(
    act: Act,
    change: Callable[[Fight, Mapping[str, object]], None],
    settings: Mapping[str, Setting],
    value_of: Callable[[str], object],
) -> None:
    if act["values"]:
        change(act.fight, act["values"])
        act.fight.say(f"{act.action.name}: {act.spelt['values']}")
        return
    act.recorded = False
    for key, setting in settings.items():
        act.fight.say(f"{key}={shown(value_of(key))}  {setting.summary}")


@action(
    "Scene",
    "Set the fight's name, who rolls the dice, and the situation",
    params=(KeyValues(lambda act: scene_settings(act.fight), optional=True),),
)
def scene(act: Act) -> None:
    _change_or_list(act, set_scene, act.fight.rules.scene, act.fight.scene)


@action(
    "House",
    "Change house rules; alone, list them with their values",
    params=(KeyValues(lambda act: act.fight.rules.house, optional=True),),
)
def house(act: Act) -> None:
    _change_or_list(act, set_house, act.fight.rules.house, act.fight.house)


@action("Roll", "Roll any dice into the log", params=(Amount("dice", prompt="such as 2d6+1"),))
def roll(act: Act) -> None:
    if act["dice"].terms:
        act.fight.roll(Sum("roll", "Roll", act.named_actor, act["dice"], prompted=False)).report()
    else:
        act.fight.say(f"{act['dice'].text} = {act['dice'].constant}")


class Verbatim(Words):
    verbatim = True


@action("Note", "Write in the log, for the GM's eyes only", params=(Verbatim("text"),))
def note(act: Act) -> None:
    act.fight.log("note", act["text"])


class Command(Verbatim):
    """Another command, kept as typed."""

    def read(self, act: Act, word: Word) -> Any:
        return word.text

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        yield join(list(words)).raw, len(words)

    def spell(self, value: Any, typed: str) -> str:
        return str(value)


@action(
    "Odds",
    "Show an action's sum and exact chance; changes nothing",
    params=(Command("command", lambda act: [one.verb for one in act.fight.rules.rule_actions]),),
)
def odds(act: Act) -> None:
    act.recorded = False
    actor = f"{quote(act.named_actor.name)}: " if act.named_actor else ""
    reading = read(Fight(act.fight.state, act.fight.rules, act.fight.desk), actor + act["command"])
    judgement, asked = judge(reading), reading.act.action
    if reading.fault or (missing(reading.act) and judgement.reasons):
        raise Refused(*judgement.reasons)
    if (found := judgement.odds()) is None:
        raise Refused(f"{asked.verb} makes no check here, so it has no odds: {asked.usage}")
    act.chance = round(float(found.chance), 4)
    act.fight.say(f"{asked.name}: {found}")
    if judgement.reasons:
        act.fight.say(f"Not possible now: {'; '.join(judgement.reasons)}")


COMMANDS = (side, morale_check, scene, house, roll, note, odds)
