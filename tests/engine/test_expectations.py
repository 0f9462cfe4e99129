"""Each action's intent, and its expected effects against what playing it really does."""

from statistics import fmean, pstdev

import pytest
from attrs import evolve

from tests.story import Story
from tracker import dice, rules
from tracker.engine.actions.action import FREE, Action
from tracker.engine.actions.intent import HEALING, ITEM_LOST, ITEM_READIED, USED_UP, Intent
from tracker.engine.mechanics.averages import totals
from tracker.engine.preconditions import bind, judge
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.questions import StepContext
from tracker.engine.step import step
from tracker.language.parser import parse
from tracker.table.loading import rulebook_of

PLAYS = 300
CAST = ("add A 40 pc init=3 at=0,0", "add B 40 init=2 at=1,0", "add C 40 pc init=1 at=0,1", "start")
MELEE = "range A B melee"
WON = "grapple B free=no roll=12 vs=2"

# The rules, the lines that lead up to it, and the command.
CASES = [
    ("freeform", "set A damage=2d6+1 attack=3", "set B cover=3", "attack B"),
    ("freeform", "set A damage=3d6!", "attack B"),
    ("d20", "weapon A axe damage=1d8 damage2=1d6 type2=fire", "set B resist=fire", "attack B adv"),
    ("d20", "weapon A frost damage=3d6 save=dex dc=12", "set C cover=4", "attack B,C"),
    ("d20", "weapon A paw damage=1d4", "set A multiattack=paw,paw,paw", "multiattack B C"),
    (
        "d20",
        "set A traits=sneak-attack level=5 multiattack=2",
        "weapon A paw +3 1d4",
        "multiattack B",
    ),
    ("d20", "weapon A glare save=wis dc=12 status=frightened", "attack B"),
    *(
        (
            "d20",
            "set A level=5 spell_slots=1,1,1 spell_dc=13",
            "set B traits=evasion",
            "hp C =30",
            line,
        )
        for line in (
            "cast fire-bolt B",
            "cast scorching-ray B C slot=3",
            "cast magic-missile B C",
            "cast fireball 4,2",
            "cast hold-person B",
            "cast acid-arrow B",
            "cast cure-wounds C slot=2",
        )
    ),
    ("d20", "next", "A: opportunity-attack B"),
    ("battlestations", "set A held=blaster profession=combat", "set B armour=2", "attack B"),
    ("battlestations", "set A combat=2", "set B species=silicoid cover=1", "attack B"),
    (
        "battlestations+battle-moves",
        "set A held=laser",
        "status A edge",
        "set B armour=3",
        "attack B",
    ),
    ("battlestations", "set A held=blaster,knife combat=7", "two-weapon-attack B C"),
    (
        "battlestations",
        "status B helpless",
        "set B armour=2",
        "coup-de-grace B",
        "next side",
        "next side",
        "coup-de-grace B",
    ),
    ("battlestations", "set A held=grenade", "place C 0,2", "throw-grenade 2,0"),
    ("battlestations", "set A slung=medkit science=3", "damage C 4", "heal C"),
    ("battlestations", "damage C 47", "cpr C"),
    *(
        (
            "battlestations",
            "set A held=knife slung=laser",
            "set C held=sword",
            "feature item pike 0,0",
            *lines,
        )
        for lines in (
            ["drop-item knife"],
            ["give C knife"],
            ["quickgive C knife"],
            ["quicksling knife"],
            ["quickpick pike"],
            ["quicksnatch C sword"],
            ["quickswitch knife laser"],
        )
    ),
    ("battlestations", "set A combat=1", "grapple B free=no"),
    *(("battlestations", WON, f"{verb} B") for verb in ("block", "crush", "hinder")),
    ("battlestations", "set C bot=on", "set A science=6", "deactivate-bot C"),
    ("battlestations", "grenade 0,2", "dive-on-grenade"),
    (
        "battlestations",
        "set A held=blaster",
        "set B held=knife",
        "attack-personal-equipment B knife",
    ),
    ("battlestations", "set B held=knife", WON, "wrest B knife"),
    ("battlestations", "set A slung=knife", "draw knife"),
    ("battlestations", "set A slung=knife combat=2", "quickdraw knife"),
    (
        "battlestations",
        "set A pack=knife",
        "unpack knife",
        "next side",
        "next side",
        "unpack knife",
    ),
    ("battlestations", "set A held=knife", "drop knife", "pick-up knife"),
    ("battlestations", "status A recovering", "recovery"),
    ("battle-moves", "set A held=rifle", "status A unloaded", "reload"),
    ("gladiator", MELEE, "status A restrained", "break-free"),
    ("momentum", "set B held=axe", "disarm B axe"),
    ("momentum", "shove B choice=prone"),
    ("momentum", "status A prone", "stand"),
    ("momentum", "B: grapple! A points=3", "escape"),
    *(
        ("battlestations", line)
        for line in (
            "brace",
            "peek 0,-1",
            "prepare attack",
            "overwatch x attack",
            "assist C combat",
            "confuse-enemy B",
        )
    ),
    ("battle-moves", "set A hold=1 cognition=1", "defend-a-secure-position"),
    ("battle-moves", "status A untenable", "maintain-an-untenable-position"),
    ("battle-moves", "status A glitched", "set B cover=1", "open-fire B choice=exposed"),
    ("battle-moves", "provide-covering-fire C"),
    ("battle-moves", "hit-the-deck"),
    *(
        ("gladiator", MELEE, "set A flow=3 damage=1d8", f"{verb} B high")
        for verb in ("light-strike", "heavy-strike", "feint", "tackle")
    ),
    ("gladiator", MELEE, "set A damage=1d8", "B: guard mid", "split-strike B high mid"),
    ("gladiator", MELEE, "sunder B"),
    ("gladiator", MELEE, "taunt B"),
    ("gladiator", MELEE, "reposition defence"),
    ("gladiator", "range A B disengaged-1", "lunge B low"),
    ("gladiator", "range A B close", "set A flow=5", "grapple B"),
    ("momentum", "set A attack=2", "cautious-strike B"),
    ("momentum", "set A momentum=3", "set B cover=1", "decisive-strike B"),
    ("momentum", "set B willpower=2", "demoralize B"),
    ("momentum", "grapple B"),
    ("momentum", "set A mobility=2", "reposition 0,-1"),
    ("momentum", "set A mobility=2 size=4", "jump as=reposition up=1"),
]


def first_option(question):
    return question.options[0].value if "@" in question.key and question.options else None


def measured(effect, before, done):
    """What one play did of the thing that the effect is about."""
    who = Fight(done.state, before.rules).get(effect.who.id)
    if isinstance(effect.what, StatusRule):
        now, was = (
            any(status.name == effect.what.name for status in one.record.statuses)
            for one in (who, effect.who)
        )
        return now - was if effect.amount < 0 else now
    if effect.what in (ITEM_READIED, ITEM_LOST):

        def has(one):
            slots = one.record.held + (one.record.slung if effect.what is ITEM_LOST else ())
            return effect.item in slots

        return has(who) == (effect.what is ITEM_READIED)
    if effect.what in (DAMAGE, HEALING):
        return abs(who.hp - effect.who.hp)
    if isinstance(who[effect.what], tuple):  # guards, which are counted
        return len(who[effect.what]) - len(effect.who[effect.what])
    return who[effect.what] - effect.who[effect.what]


def assert_as_expected(story, line, then=None):
    fight = story.fight
    command = parse(fight, line)
    effects, plays = judge(fight, command).example.expectations(), []
    for seed in range(PLAYS):
        done = step(
            evolve(story.state, seed=seed), story.rules, command, StepContext(chooser=first_option)
        )
        plays.append(step(done.state, story.rules, then) if then else done)
    assert effects
    for effect in (effect for effect in effects if effect.what != USED_UP):  # It is only a price.
        results = [measured(effect, fight, done) for done in plays]
        four_standard_errors = 4 * pstdev(results) / PLAYS**0.5
        assert effect.amount == pytest.approx(fmean(results), abs=four_standard_errors + 1e-9), (
            effect.what
        )


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}: {case[-1]}")
def test_an_expected_effect_is_the_mean_of_many_plays(case):
    name, *lines, line = case
    goes_off = Command("next", {"span": "round"}) if "throw-grenade" in line else None
    assert_as_expected(Story(name, *CAST, *lines), line, goes_off)


@pytest.mark.parametrize("name", rules.REGISTRY)
def test_every_action_that_expects_something_is_among_the_cases_and_all_harm_does(name):
    actions = [action for action in rules.ruleset(name).actions if action.cost]
    expecting = {action.verb for action in actions if action.expects}
    assert expecting - {"sling", "pack"} == {  # Stowing an item has nothing to weigh.
        case[-1].rpartition(": ")[2].split()[0] for case in CASES if case[0] == name
    }
    assert {action.verb for action in actions if action.intent is Intent.HARM} <= expecting


def test_the_expected_damage_is_exact_and_odds_reports_it():
    story = Story(
        "battlestations", *CAST, "set A held=knife combat=1", "set B armour=2", "odds attack B"
    )
    hit, through_armour = 21 / 36, (1 + 2 + 3 + 4) / 6
    assert story.last.report["damage"] == round(hit * through_armour, 4)
    assert "58%  ~1.0 damage · 2d6 +1 Combat vs 8" in story.log


def test_an_action_must_declare_its_intent():
    with pytest.raises(TypeError, match="intent"):
        Action("Dither", "", lambda call: None, cost=FREE)


def own_rules(action):
    story = Story("freeform", *CAST, "damage C 3")
    custom = {"statuses": {"blessed": {"good": True}}, "actions": {"do": action}}
    story.state = evolve(story.state, custom=custom)
    story.rules = rulebook_of(story.state)
    return story


@pytest.mark.parametrize(
    ("action", "intent"),
    [
        ({"effects": ["note x", "damage {target} 2"]}, "harm"),
        ({"effects": ["hp {target} -2"]}, "harm"),
        ({"effects": ["hp {target} +2"]}, "aid"),
        ({"effects": ["status {target} blessed 2"]}, "aid"),
        ({"effects": ["status {target} prone"]}, "hinder"),
        ({"effects": ["place {actor} Roof"]}, "move"),
        ({"effects": ["note"]}, "handle"),
        ({"effects": ["counter {target} ammo -1"], "intent": "hinder"}, "hinder"),
    ],
)
def test_a_tables_own_action_has_the_intent_it_states_or_that_its_effects_show(action, intent):
    assert own_rules(action).rules.actions["do"].intent == intent


@pytest.mark.parametrize(
    "line", ["damage {target} 1d4+{margin}", "hp {target} +{margin}", "status {target} prone"]
)
def test_a_tables_own_action_expects_what_its_effects_do(line):
    story = own_rules({"check": {"value": "attack", "against": 12}, "success": [line]})
    assert_as_expected(story, "do C")


@pytest.mark.parametrize(("amount", "mean"), [("1d4-2", 0.75), ("1d6+2", 5.5)])
def test_damage_that_the_gm_deals_is_expected_never_to_heal(amount, mean):
    fight = Story("freeform", "add A 20").fight
    [effect] = bind(fight, parse(fight, f"damage A {amount}")).expectations()
    assert effect.amount == pytest.approx(mean)


def test_exploding_dice_count_as_their_mean_with_the_bonus_added():
    assert totals(dice.parse("5d6!"), 3) == ((24, 1.0),)
