"""How the palette and the help group the commands, and the other words that find them."""

from __future__ import annotations

from tracker.controls.keymap import HOTKEYS
from tracker.engine.actions.intent import Intent

# Each word is a command's verb, or a hotkey's entry. The most used come first.
GROUPS = {
    "Hurt and heal": "usual-attack damage hp status clear blast counter rest",
    "Turns": (
        "next usual-move auto play-the-foes suggest pass-the-side turn act-as delay delay-after"
        " raise lower initiative start end"
    ),
    "People": "add build import edit sheet party library hide reveal remove rename set item hand",
    "Map": "map-editor place big-map open close map room wall feature sketch erase pane",
    "Selecting": "select-next select-previous mark mark-run mark-near",
    "Story": "goal orders when clock next-scene link-scene note morale-check side scene",
    "Dice and rules": "roll dice forecast odds legal house rules",
    "History": "undo redo repeat log search recap rewind branches",
    "The tracker": "page seat export save-as theme home help quit",
}
GROUP_OF = {word: group for group, words in GROUPS.items() for word in words.split()}
HOTKEY_OF = {hotkey.entry or hotkey.name: hotkey for hotkey in HOTKEYS}

# The palette also finds an entry by any word of its summary.
OTHER_WORDS = {
    "add": "monster creature npc enemy foe spawn summon reinforcements new marker lair",
    "build": "hero player pc create new",
    "import": "encounter load csv excel statblock",
    "export": "encounter print",
    "home": "encounter load new resume",
    "library": "bestiary monster",
    "party": "heroes players",
    "damage": "hurt hit harm wound kill",
    "hp": "cure health potion",
    "status": "condition effect buff flee surrender",
    "clear": "condition cure",
    "blast": "area aoe fireball explosion spell cast",
    "counter": "ammunition slots",
    "remove": "delete",
    "edit": "stats change initiative weapon equip wield gear",
    "sheet": "stats statblock character",
    "start": "combat",
    "end": "finish fight combat",
    "turn": "ready",
    "delay": "wait hold ready",
    "play-the-foes": "npcs monsters enemies",
    "map-editor": "door grid terrain",
    "place": "position token teleport",
    "big-map": "zoom",
    "open": "door unlock",
    "close": "door shut lock",
    "goal": "mission objective quest win victory rescue escape",
    "orders": "guard sentry patrol bodyguard asleep unaware bystander prisoner hostage civilian",
    "next-scene": "part chapter continue mission",
    "link-scene": "part chapter sequel mission",
    "when": "event trap reinforcements reminder",
    "clock": "timer countdown",
    "scene": "fog title briefing",
    "house": "settings options",
    "forecast": "difficulty balance chances",
    "log": "history",
    "recap": "summary",
    "page": "tv phone share",
    "seat": "phone player invite",
    "theme": "colours colors",
    "quit": "exit",
}
WORDS_FOR: dict[Intent | None, str] = {
    Intent.HARM: "attack hit shoot fire punch stab strike",
    Intent.MOVE: "move run walk retreat charge",
}
