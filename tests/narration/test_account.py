"""Each action's outcome, and that its account says what happened."""

import re

import pytest

from tests.story import Story
from tracker import rules
from tracker.engine.state.phrases import PARTIAL
from tracker.model.facts import Damage
from tracker.narration.clauses import PRESENCE
from tracker.narration.grammar import fill, for_several

CAST = ("add Ash 30 pc init=9 at=0,0", "add Boss 30 init=5 at=1,0", "start")
ACTIONS = [
    pytest.param(action, id=f"{name}: {action.verb}")
    for name in rules.REGISTRY
    for action in rules.ruleset(name).actions
    if action.cost or action.check
]


@pytest.mark.parametrize("action", ACTIONS)
def test_every_action_declares_how_it_is_told(action):
    told = action.told
    assert told.plan
    assert told.success or action.verb in ("move", "peek")  # A move tells itself.
    assert told.failure or not action.check
    if action.check and action.check.text.startswith("2d6 +"):
        assert told.variants[PARTIAL]


MELEE = "range Ash Boss melee"
GUARD = "Boss: guard high"
ARMED = "set Ash held=blaster"
CLAWS = ("weapon Ash claw +0 1d4", "set Ash multiattack=claw,claw")
# The rules, the lines up to the action, its result, and what the account must and must not say.
CASES = [
    ("momentum", ["grapple Boss roll=2 vs=12"], "failure", "fails to grapple Boss", "grapples"),
    ("momentum", ["grapple Boss roll=12 vs=2"], "success", "Ash grapples Boss", "fails"),
    (
        "momentum",
        ["set Ash momentum=9", "decisive-strike Boss roll=5 vs=6 location=head"],
        "failure",
        "still wounds.*takes 8",
        "misses",
    ),
    (
        "momentum",
        ["set Boss momentum=9", "decisive-strike Boss roll=6 vs=5"],
        "success",
        "no wound",
        "takes",
    ),
    (
        "gladiator",
        [MELEE, GUARD, "light-strike Boss high roll=12"],
        "failure",
        "parries",
        "misses|high",
    ),
    ("gladiator", [MELEE, GUARD, "light-strike Boss high roll=3"], "failure", "misses", "parries"),
    (
        "gladiator",
        [MELEE, GUARD, "light-strike Boss high roll=19"],
        "success",
        "hits.*takes 5",
        "parries",
    ),
    ("momentum", ["demoralize Boss roll=7 vs=7"], "success", "unmoved", "demoralizes"),
    (
        "momentum",
        ["set Boss cover=9", "decisive-strike Boss roll=9 vs=5 location=head"],
        "success",
        "no wound",
        "wounded",
    ),
    ("battlestations", ["pop"], None, "pops up", "out"),
    (
        "d20",
        [*CLAWS, "temp-hp Boss 3", "attack Boss roll=15 dmg=4"],
        "success",
        "loses 3 temp HP and takes 1",
        "takes 4",
    ),
    (
        "battlestations",
        [ARMED, "hp Boss =1", "attack Boss roll=9 dmg=9"],
        "success",
        "takes 8 damage and is dying",
        "unconscious",
    ),
    (
        "battlestations",
        ["set Ash slung=medkit", "damage Ash 3", "heal Ash roll=10"],
        "success",
        "treats themselves and heals 2",
        "treats Ash",
    ),
    (
        "battlestations",
        ["hp Ash =1", "feature item key 1,0", "pick-up key free=12 free_dmg=6"],
        "failure",
        "^Ash tries to pick up the key. Boss strikes first",
        "picks up",
    ),
    (
        "d20",
        ["saving-throw Boss dex 30 4 fire"],
        "failure",
        "fails the Dex save against fire and takes 4",
        "makes",
    ),
    ("gladiator", ["taunt! Boss vs=20"], "failure", "fails to goad", "taunted"),
    ("gladiator", ["maneuver Boss withdraw"], None, "withdraws from Boss", "advances"),
    (
        "battlestations",
        [ARMED, "attack Boss roll=3"],
        "failure",
        "misses Boss with the blaster",
        "hits",
    ),
    (
        "battlestations",
        [ARMED, "attack Boss roll=9 dmg=5 luck=2"],
        "success",
        "spends 2 Luck.*takes 4",
        "misses",
    ),
    ("battlestations", ["grapple Boss free=no roll=8 vs=12"], "failure", "who wins", "Ash wins"),
    (
        "battlestations",
        ["grapple Boss free=12 free_dmg=4 roll=12 vs=2"],
        "success",
        "^Boss strikes first.*Ash wins",
        "fails",
    ),
    ("battlestations", [ARMED, "pack blaster"], None, "begins to pack", "packs"),
    (
        "battlestations",
        ["set Ash held=blaster,knife combat=6", "two-weapon-attack Boss roll=3 roll2=12 dmg2=2"],
        "partial",
        "misses.*blaster.*hits.*knife.*takes 2",
        "hits Boss with the blaster",
    ),
    (
        "battlestations",
        [ARMED, "sabotage-module Core roll=9 dmg=1,2"],
        "success",
        "no damage",
        "damages",
    ),
    (
        "battlestations",
        [ARMED, "feature airlock Aft 0,1", "enter-by-force Aft with=blaster dmg=3"],
        "failure",
        "fails to force",
        "opens",
    ),
    ("battlestations", ["peek 0,1"], None, "^$", "peek"),
    (
        "battlestations",
        ["room Hold -3,3..3,5", "erase 0,2", "move 0,4"],
        None,
        "into the Hold",
        "0,4",
    ),
    (
        "battle-moves",
        ["open-fire Boss roll=8 choice=exposed"],
        "partial",
        "at a cost.*takes 2.*exposed",
        "misses",
    ),
    (
        "battle-moves",
        ["under-fire Ash concentrated harm_roll=3"],
        "failure",
        "caught by concentrated fire and takes 2",
        "misses|hits",
    ),
    (
        "battle-moves",
        ["under-fire Ash concentrated harm_roll=11"],
        "success",
        "unharmed",
        "takes|hits",
    ),
    (
        "d20",
        [*CLAWS, "attack Boss roll=20 dmg=7"],
        "success",
        "critically with the claw.*takes 7",
        "misses",
    ),
    (
        "d20",
        [*CLAWS, "multiattack Boss roll@Ash=15 roll@Ash#2=2 dmg=3"],
        "partial",
        "hits.*takes 3.*misses",
        "takes 6",
    ),
    (
        "d20",
        ["weapon Ash frost damage=2d6 save=dex dc=12", "attack Boss dmg=8 vs=19"],
        "failure",
        "makes the Dex save and takes 4",
        "misses|hits",
    ),
    (
        "freeform",
        ["item axe damage=3", "set Ash held=axe", "attack Boss roll=15"],
        "success",
        "with the axe.*takes 3",
        "misses",
    ),
]


@pytest.mark.parametrize(("name", "lines", "result", "says", "never"), CASES)
def test_the_account_tells_the_result(name, lines, result, says, never):
    story = Story(name, *CAST, *lines)
    assert story.outcomes[0][3] == result
    assert re.search(says, story.account), story.account
    assert not re.search(never, story.account), story.account


def test_a_blast_is_the_grenades_and_not_the_throws_or_the_turns():
    story = Story("battlestations", "add Kara pc hp=4 at=0,0", "add Orc held=grenade at=6,0")
    story.do("start", "next", "throw-grenade 0,0 roll=12")
    assert story.outcomes == [("Orc", "throw-grenade", None, "success")]
    assert not story.do("next dmg=6").outcomes
    [damage] = story.facts(Damage)
    assert (story.last.facts[damage.cause].verb, damage.source.name) == ("grenade", "Orc")
    assert story.account == "The grenade goes off. Kara takes 5 damage and is down."


def test_a_reaction_is_an_outcome_of_its_own_in_the_order_taken():
    story = Story("d20", *CAST, "move -3,0 opportunity=yes roll=2")
    assert story.outcomes == [
        ("Ash", "move", None, None),
        ("Boss", "opportunity-attack", "Ash", "failure"),
    ]


def test_an_action_that_an_overwatch_prevents_is_no_outcome():
    story = Story("battlestations", *CAST, ARMED, "hp Boss =1", "overwatch attacks attack", "next")
    story.do("attack Ash overwatch=yes roll@Ash=12 dmg@Ash=6")
    assert story.outcomes == [("Ash", "attack", "Boss", "success")]


def test_what_happened_alike_to_several_is_told_once():
    story = Story("freeform", "add Rat 2 x3 init=1", "start", "status Rat* prone")
    assert story.account == "Rat 1, Rat 2 and Rat 3 are prone."


@pytest.mark.parametrize(("hp", "told"), [(1, "Boss is no longer dazed."), (0, "")])
def test_a_status_that_runs_out_is_told_only_of_those_still_standing(hp, told):
    story = Story("freeform", *CAST, "add Cat 5 init=7", f"hp Boss ={hp}")
    story.do("status Boss dazed until=start:Cat", "next")
    assert "dazed" not in story["Boss"].statuses
    assert story.account == told


def test_the_gm_is_warned_off_reading_out_a_secret():
    story = Story("freeform", *CAST, "status Boss curse hidden=on damage=3", "next")
    assert story.account == "(Unseen) Curse takes effect. Boss takes 3 damage."


@pytest.mark.parametrize("name", ["{target}", "[x {with}]", "the {item}", r"\1"])
def test_a_name_is_only_text_in_a_sentence(name):
    phrase = "hits {target}[ with {with}]"
    assert fill(phrase, {"target": name, "with": name}) == f"hits {name} with {name}"


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        (["clock Doom 1", "when clock Doom do damage Ash 3", "next round"], True),
        (["clock Doom 1 hidden", "when clock Doom do damage Ash 3", "next round"], False),
        (["when turn Boss do damage Ash 3", "next"], True),
        (["hide Boss", "when turn Boss do damage Ash 3", "next"], False),
        (["hide Boss", "when down Boss do damage Ash 3", "hp Boss =0"], False),
    ],
)
def test_a_trigger_that_something_hidden_sets_off_is_kept_from_the_players(lines, is_told):
    story = Story("freeform", *CAST, *lines)
    assert story["Ash"].hp == 27
    assert ("Ash takes 3" in story.players_log) == is_told


@pytest.mark.parametrize(
    ("command", "seen"),
    [("add Wolf 5", "Wolf joins"), ("clock Flood 3", "Flood: 3"), ("hp Boss =0", "Boss is down")],
)
def test_the_players_are_told_what_they_see_of_a_hidden_clocks_work(command, seen):
    story = Story("freeform", *CAST, "clock Doom 1 hidden", f"when clock Doom do {command}")
    assert seen in story.do("next round").players_log
    assert "Doom" not in story.players_log


def test_every_clause_that_a_group_can_share_has_a_plural():
    statuses = [status for name in rules.REGISTRY for status in rules.ruleset(name).statuses]
    clauses = [
        *PRESENCE.values(),
        *(told for rule in statuses for told in (rule.gained, rule.ended)),
    ]
    verbs = {for_several(clause).split()[0] for clause in clauses if clause}
    assert verbs <= {
        *("are", "carry", "come", "fight", "flee", "go", "have", "join", "leave", "let", "lie"),
        *("lose", "must", "need", "reload", "return", "suffer", "win", "yield"),
    }
