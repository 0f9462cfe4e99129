"""Every action with a check is played many times, and passes as often as its odds say."""

from math import sqrt

import pytest
from attrs import evolve

from tests.story import Story
from tracker.engine.actions.call import ActionCall
from tracker.engine.legal_moves import legal_commands
from tracker.engine.preconditions import judge
from tracker.engine.state.questions import StepContext
from tracker.engine.step import Done, step
from tracker.model.facts import DiceRoll, StatusChange
from tracker.rules import rulebook

PLAYS = 300
MOST_ERRORS = 4  # standard errors

SHIP = (
    "item club damage=1d6+1 traits=melee",
    "add K pc hp=4 hands=4 at=0,0 profession=combat held=blaster,laser,grenade slung=knife,medkit",
    "set K athletics=3 combat=3 science=5 engineering=1 diplomacy=9",
    "add G hp=30 combat=1 profession=combat at=1,0 held=club",
    'add Bot side=party species=bot hp=9 at=0,1 slung="toolkit (broken)"',
    "add D side=party hp=9 at=-1,0",
    "hp D =-7",
    "feature item sword 1,0",
    "feature module Core 0,0..1,1",
    "feature airlock Lock 0,-1",
    "feature heavy-weapon cannon 0,0",
    "side foes distance=14",
    "start",
    "status G assisted amount=2 note=combat",
    "status K assisted",
    "status K confused",
)
DUEL = ("add K pc init=9 attack=1", "add G init=5 attack=2 held=club", "start")
MOMENTUM = (*DUEL, "set G defence=2 athletics=1", "status K,G focused")
GUARDED = (
    *DUEL,
    "set G guards=high flow=2",
    "status K poised amount=2",
    "status G evasive amount=2",
)
MOVES = ("status K untenable", "status K pinned", "status G holding on")
SET_UPS = {
    "a crowded deck": ("battlestations", *SHIP),
    "laden and behind a gun": (
        "battlestations",
        *SHIP,
        "set-up-heavy-weapon! cannon roll=12",
        "carry-the-fallen! D",
        "set K hands=6 athletics=8",
        "next side",
        "next side",
    ),
    "under fire on a deck": (
        "battlestations+battle-moves",
        *SHIP,
        "Bot: hit-the-deck roll=2",
        *MOVES,
    ),
    "a barricade": ("battle-moves", "add K pc cognition=1", "add G", "start", "status K boosted"),
    "a road": ("momentum", *MOMENTUM),
    "held on a road": ("momentum+battle-moves", *MOMENTUM, "G: grapple! K points=0", *MOVES),
    "at melee": ("gladiator", *GUARDED, "range K G melee"),
    "at close range": (
        "gladiator+battle-moves",
        *GUARDED,
        "range K G close",
        "status K restrained",
        *MOVES,
    ),
    "a step apart": ("gladiator", *GUARDED, "range K G disengaged-1"),
    "any other game": ("freeform", *DUEL, "set G ac=14"),
}


def checked_commands(story):
    """For each verb, the legal command whose chance is the most in doubt."""
    found = {}
    for command in legal_commands(story.fight):
        if odds := judge(story.fight, command).odds():
            found.setdefault(command.verb, []).append((float(odds.chance), command))
    return [min(ways, key=lambda way: abs(way[0] - 0.5)) for ways in found.values()]


def passed(done, results):
    """A grapple and a double attack roll for themselves, so their facts are read."""
    if results:
        return results[0].passed
    if done.command.verb == "two-weapon-attack":
        first = next(fact for fact in done.facts if isinstance(fact, DiceRoll))
        return first.verdict.startswith("success")
    gains = [fact for fact in done.facts if isinstance(fact, StatusChange) and fact.gained]
    return any((gain.who.name, gain.status) == ("K", "grapple won") for gain in gains)


@pytest.mark.parametrize("name", SET_UPS)
def test_the_odds_equal_the_rolls(name, monkeypatch):
    story, results, roll = Story(*SET_UPS[name]), [], ActionCall.roll
    monkeypatch.setattr(ActionCall, "roll", lambda call: results.append(roll(call)) or results[-1])
    context = StepContext(
        chooser=lambda question: (
            question.options[0].value if question.options and "@" in question.key else ""
        )
    )
    for chance, command in checked_commands(story):
        passes = 0
        for seed in range(PLAYS):
            results.clear()
            done = step(evolve(story.state, seed=seed), story.rules, command, context)
            assert isinstance(done, Done), (command, done)
            passes += passed(done, results)
        error = sqrt(chance * (1 - chance) / PLAYS)
        assert passes / PLAYS == pytest.approx(chance, abs=MOST_ERRORS * error), command


def test_the_set_ups_have_every_action_that_has_a_check():
    played = {
        (rules.partition("+")[0], command.verb)
        for rules, *lines in SET_UPS.values()
        for _, command in checked_commands(Story(rules, *lines))
    }
    verbs = {verb for _, verb in played}
    for rules in {rules for rules, _ in played}:
        missing = {
            one.verb
            for one in rulebook(rules).rule_actions
            if one.check and (rules, one.verb) not in played
        }
        assert not (missing - verbs if rules == "battle-moves" else missing)
