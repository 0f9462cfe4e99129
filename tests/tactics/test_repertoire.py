"""Each action of the four source games, in a fight where it is the right thing to do."""

import re
from pathlib import Path

import pytest

from tests.story import Story
from tracker.engine.state.keys import Source
from tracker.model.facts import Outcome
from tracker.rules import rulebook
from tracker.tactics.auto_command import play_one_turn

GUN, FOE = "held=blaster combat=2", "add K side=foes hp=9 combat=2 held=blaster at=9,0"
FAR_SWORD = "add K side=foes hp=9 held=sword at=40,0"
BRUTE = "add K side=foes hp=40 at=9,0"
BESIDE = "add K side=foes hp=30 combat=3 held=blaster at=1,0"
WALL = "wall 3,-9..3,0 3,2..3,9"  # with a gap at 3,1
WON = "start; grapple K free=no roll=12 vs=2"
ALLY = "add D side=party hp=9 at=0,1"

# The first line has the values of G, who is up when the last line has been run.
BATTLESTATIONS = {
    "attack": f"{GUN}; {FOE}",
    "two-weapon-attack": "held=blaster,laser combat=9; add K side=foes hp=30 at=9,0",
    "attack-personal-equipment": f"held=laser combat=5; {FOE}; set K hp=60 armour=4",
    "coup-de-grace": f"held=sword; {BESIDE}; set K held=none; status K helpless",
    "move": f"held=sword; {FOE}",
    "peek": f"{GUN}; {FOE}",
    "pop": f"held=sword combat=3; {FOE}; place K 7,0",
    "grapple": f"combat=6; {BESIDE}; set K combat=0 armour=3",
    "crush": f"combat=4; {BESIDE}; set K hp=4; {WON}",
    "hinder": f"{GUN}; {BESIDE}; set K held=none combat=6 hp=90; house unarmed=4d6; {WON}",
    "throw": f"combat=4; {BESIDE}; set K held=none; feature airlock Lock 0,1; {WON}",
    "wrest": f"combat=2; {BESIDE}; {WON}",
    "draw": f"slung=blaster athletics=-3; {FOE}",
    "sling": f"held=toolkit,medkit slung=blaster athletics=-3; {FOE}",
    "drop-item": f'held="laser (broken)",toolkit slung=blaster; {FOE}',
    "pick-up": f"athletics=-3; {FOE}; feature item blaster 0,1",
    "give": f"held=laser,blaster combat=-3 athletics=-3; {FOE}; {ALLY} combat=5",
    "unpack": f"pack=blaster; {FOE}; place K 30,0",
    "repair-item": f'held="blaster (broken)" science=4; {FOE}; place K 30,0',
    "quickdraw": f"slung=blaster athletics=6 combat=5; {FOE}",
    "quickgive": f"held=blaster,laser combat=5 athletics=9; {BRUTE}; {ALLY} combat=5",
    "quickpick": f"athletics=6 combat=6; {FOE}; feature item blaster 0,1",
    "quicksnatch": f"athletics=8 combat=5; {FOE}; {ALLY} held=blaster; hp D =-2",
    "quickswitch": f"held=knife,toolkit slung=blaster athletics=8 combat=6; {FOE}; place K 20,0",
    "overwatch": f"{GUN} tactics=hold; {WALL}; {FOE}; place K 5,-3",
    "prepare": f"pc {GUN} tactics=hold; {WALL}; {FOE}; place K 14,-8",
    "assist": f"combat=4 tactics=hold; {BRUTE}; {ALLY} held=mortar; item mortar damage=6d6",
    "heal": f"slung=medkit science=5; {FAR_SWORD}; {ALLY} {GUN}; hp D =0",
    "cpr": f"science=5; {FAR_SWORD}; {ALLY}; hp D =-8",
    "recovery": f"{GUN}; {FOE}; status G recovering",
    "carry-the-fallen": f"{GUN}; {ALLY}; hp D =0; goal party bring D 9,9",
    "dive-on-grenade": (
        f"hp=1; {FOE}; {ALLY} {GUN} move=0; add E side=party hp=4 at=1,0 {GUN} move=0; "
        "set D hp=4; set G move=1; grenade 0,0"
    ),
    "sabotage-module": f"{GUN}; feature module Engine 2,0; goal party wreck Engine",
    "password-hack": "science=6; feature module Helm 1,0; goal party hack Helm",
    "enter-by-force": (
        f"held=sword; {WALL}; feature airlock Lock 3,1; wall 3,-9..9,-9 3,9..9,9 9,-9..9,9; "
        "add K side=foes at=6,1; place G 2,1"
    ),
    "set-up-heavy-weapon": f"engineering=4; {FAR_SWORD}; feature heavy-weapon cannon 0,0",
    "confuse-enemy": f"diplomacy=9 tactics=hold; {FOE}; place K 2,0",
    "force-morale-check": f"diplomacy=3 tactics=hold; {FOE}; side foes morale=1 pressure=3",
    "rally": f"diplomacy=6 tactics=hold; {FOE}; {ALLY} {GUN}; side party morale=1 pressure=3",
}
MELEE = "add K side=foes init=1; range G K melee"
GLADIATOR = {
    "light-strike": f"hp=30; {MELEE}",
    "heavy-strike": f"hp=30; {MELEE}; start; set G flow=9; set K hp=14",
    "feint": f"hp=90; {MELEE}; set K hp=90",
    "split-strike": f"hp=30; {MELEE}",
    "sunder": f"hp=30; {MELEE}; start; set K hp=10 guards=high,low",
    "lunge": f"hp=30; {MELEE}; range G K disengaged-1",
    "maneuver": f"hp=30; {MELEE}; range G K disengaged-2",
    "reposition": f"init=0 damage=9; {MELEE}; start; next; set G flow=2",
    "grapple": f"hp=90; {MELEE}; range G K close; start; set G flow=5; set K damage=20",
    "tackle": f"hp=90 damage=1d4; {MELEE}; start; set G flow=9; set K hp=90 damage=20",
    "taunt": f"hp=60; {MELEE}; set K int_bonus=-6 hp=60",
    "shift-tempo": f"hp=2; {MELEE}; set K init=7",
}
RIVAL = "add K side=foes init=1 at=1,0"
MOMENTUM = {
    "move": f"hp=20; {RIVAL}; place K 20,0",
    "reposition": f"mobility=2; {RIVAL}",
    "cautious-strike": f"attack=3 hands=0 size=0; {RIVAL}; set K momentum=9 athletics=9",
    "decisive-strike": f"momentum=20; {RIVAL}",
    "demoralize": f"persuasion=6; {RIVAL}",
    "disarm": f"hp=20; {RIVAL}; item maul severity=12; set K held=maul athletics=9",
    "grapple": f"athletics=3; {RIVAL}",
    "shove": f"size=7 hands=0 attack=-1; {RIVAL}",
}
DRONE = "add K side=foes hp=6"
BATTLE_MOVES = {
    "defend-a-secure-position": f"pc cognition=3 place=Wall; {DRONE}; position Wall secure",
    "provide-covering-fire": (
        f"pc intuition=3 coordination=-3 held=pistol; item pistol damage=1; {DRONE}; "
        "add D pc coordination=3 held=cannon; item cannon damage=4; status D exposed"
    ),
    "maintain-an-untenable-position": f"pc somatics=2 place=Rim; {DRONE}; position Rim untenable",
    "spend-hold": f"pc hold=2 place=Wall; {DRONE}; position Wall secure",
    "hit-the-deck": f"pc coordination=2; {DRONE}; status G exposed",
    "follow-through": (
        f"pc coordination=-3; {DRONE}; add D pc; start; D: hit-the-deck roll=12; "
        "status G opportunity"
    ),
}
SITUATIONS = {
    "battlestations": BATTLESTATIONS,
    "gladiator": GLADIATOR,
    "momentum": MOMENTUM,
    "battle-moves": BATTLE_MOVES,
}
CASES = [(rules, verb) for rules, situations in SITUATIONS.items() for verb in situations]


def verbs_played(rules, situation):
    own, *lines = situation.split("; ")
    square = "at=0,0" if rules in ("battlestations", "momentum") else ""
    usual = {"hp": "hp=9" if rules == "battlestations" else "", "init": "init=9"}
    values = " ".join(text for key, text in usual.items() if f"{key}=" not in own)
    setup = ["house preset=recommended", f"add G side=party {square} {values} {own}", *lines]
    fight = Story(rules, *setup, *([] if "start" in lines else ["start"])).fight
    play_one_turn(fight)
    return [fact.verb for fact in fight.recorder.facts if isinstance(fact, Outcome)]


@pytest.mark.parametrize(("rules", "verb"), CASES)
def test_it_is_played_where_it_is_right(rules, verb):
    assert verb in verbs_played(rules, SITUATIONS[rules][verb])


def test_the_manual_names_the_rest():
    actions = [
        (rules, action)
        for rules in SITUATIONS
        for action in rulebook(rules).rule_actions
        if action.source is Source.GAME and action.verb != "spend-hold"  # It is part of a move.
    ]
    rest = {action.name for rules, action in actions if action.verb not in SITUATIONS[rules]}
    manual = (Path(__file__).parents[2] / "docs" / "tactics.md").read_text("utf-8")
    sentence = re.search(r"It never chooses (.*?)\.", manual, re.DOTALL)[1]
    assert len(actions) == 74
    assert set(re.split(r",\s+|\s+or\s+", sentence)) == rest
