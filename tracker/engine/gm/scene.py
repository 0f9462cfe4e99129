"""The situation: sides, scene, house rules, notes and loose dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import Amount, KeyValues, Words, a_side
from tracker.engine.mechanics import morale
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.events import HouseRuleChanged
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import HouseRule, SceneSetting, Setting, read_settings
from tracker.engine.state.kinds import NAME, OneOf, merged, shown
from tracker.engine.state.names import matches, pick
from tracker.engine.state.relative_values import describe_changes, resolve_relative
from tracker.engine.state.rolls import RollSpec
from tracker.model.text import closest

SIDE_NAME = Words("side", lambda call: morale.side_names(call.fight))
SIDE_SETTINGS = KeyValues(lambda call: morale.SIDE_VALUES)
SIDE = a_side()
SCENE_SETTINGS = KeyValues(lambda call: scene_settings(call.fight)).optional()
HOUSE_SETTINGS = KeyValues(lambda call: house_settings(call.fight)).optional()
DICE = Amount("dice", prompt="such as 2d6+1")


@action(
    "Side",
    "Set a side's morale, pressure or distance",
    params=(SIDE_NAME, SIDE_SETTINGS),
)
def side(call: ActionCall) -> None:
    fight, name = call.fight, call[SIDE_NAME]
    sides = morale.side_names(fight)
    if matches(name, sides) or (closest(name, sides, cutoff=0.7) and not call.forced):
        name = pick(name, sides, "No side is called")
    name = morale.ensure_side(fight, name)

    def now(key: str) -> int:
        return morale.side_value(fight, name, morale.SIDE_VALUES[key])

    given = resolve_relative(call[SIDE_SETTINGS], morale.SIDE_VALUES, now, fight.rules)
    values = read_settings(given, morale.SIDE_VALUES, fight.rules)
    before = {key: now(key) for key in values}
    morale.set_side(fight, name, values)
    fight.say(f"Side {name}: {describe_changes(before, now)}")


@action("Morale check", "Roll a side's morale", params=(SIDE,))
def morale_check(call: ActionCall) -> None:
    morale.check(call.fight, call[SIDE])
    # A trigger may have made the very check that a loss called for.
    call.fight.cues[:] = [cue for cue in call.fight.cues if cue.command != call.as_command()]


def scene_settings(fight: Fight) -> dict[str, Setting[Any]]:
    return {"name": Setting("name", NAME, None), **fight.rules.scene}


def set_scene(fight: Fight, given: Mapping[str, object]) -> None:
    values = read_settings(given, scene_settings(fight), fight.rules)
    name = values.pop("name", None) or fight.state.name
    fight.change(name=name, scene=merged(fight.state.scene, values))


PRESET = Setting("preset", OneOf("recommended", "original"), "original")


def house_settings(fight: Fight) -> dict[str, Setting[Any]]:
    return {PRESET.name: PRESET, **fight.rules.house}


def set_house(fight: Fight, given: Mapping[str, object]) -> None:
    """Change house rules. A value that is given along with a preset overrides the preset's."""
    values = read_settings(given, house_settings(fight), fight.rules)
    if PRESET.name in values:
        recommended = fight.rules.recommended
        wanted = values.pop(PRESET.name) == "recommended"
        values = {**(recommended if wanted else dict.fromkeys(recommended)), **values}
    for name in values:
        fight.events.emit(HouseRuleChanged(name, fight[fight.rules.house[name]]))
    fight.change(house=merged(fight.state.house, values))


def _change_or_list(
    call: ActionCall,
    param: Param[Mapping[str, object] | None],
    change: Callable[[Fight, Mapping[str, object]], None],
    settings: Mapping[str, HouseRule[Any] | SceneSetting[Any]],
) -> None:
    if values := call[param]:
        now = {name: call.fight[setting] for name, setting in settings.items()}
        change(call.fight, resolve_relative(values, settings, now.get, call.fight.rules))
        call.fight.say(f"{call.action.name}: {call.explain(param)}")
        return
    call.recorded = False
    for key, setting in settings.items():
        call.fight.say(f"{key}={shown(call.fight[setting])}  {setting.summary}")


@action(
    "Scene",
    "Set the fight's name, who rolls the dice, and the situation",
    params=(SCENE_SETTINGS,),
)
def scene(call: ActionCall) -> None:
    _change_or_list(call, SCENE_SETTINGS, set_scene, call.fight.rules.scene)


@action(
    "House",
    "Change house rules, or take preset=recommended; alone, list them with their values",
    params=(HOUSE_SETTINGS,),
)
def house(call: ActionCall) -> None:
    _change_or_list(call, HOUSE_SETTINGS, set_house, call.fight.rules.house)


@action("Roll", "Roll any dice into the log", params=(DICE,))
def roll(call: ActionCall) -> None:
    if call[DICE].terms:
        roller = call.named_actor.id if call.named_actor else None
        roll_dice(call.fight, RollSpec("roll", "roll", roller, call[DICE], prompted=False)).report()
    else:
        call.fight.say(f"{call[DICE].text} = {call[DICE].constant}")


class Verbatim(Words):
    """Free text in which even KEY=VALUE is only text."""


NOTE_TEXT = Verbatim("text")


@action("Note", "Write in the log, for the GM's eyes only", params=(NOTE_TEXT,))
def note(call: ActionCall) -> None:
    call.fight.say(call[NOTE_TEXT], "note")


COMMANDS = (side, morale_check, scene, house, roll, note)
