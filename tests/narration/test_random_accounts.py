"""In any random fight, each account agrees with what happened, and no secret gets out."""

import re
from collections import Counter

import pytest

from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.table.test_random_fights import SEEDS
from tests.tables import play, players_log
from tracker.engine.step import Done
from tracker.model.facts import Damage, DiceRoll, Fall, Healing, Outcome
from tracker.narration.account import account, narrate
from tracker.table.views.player_log import Players

pytestmark = [
    pytest.mark.parametrize("rules", EVERY_RULESET),
    pytest.mark.parametrize("seed", SEEDS),
]
# Words that tell a failure. They are listed here, apart from the phrases that they check.
FAILING = re.compile(
    r"^(fails|misses|tries|fumbles|is caught|is outfought)|but fails|and misses|wild throw"
)
PASSED = ("success", "a hit", "a critical hit", "a partial hit", "a full hit")
# The result of these is not that of one roll by the actor, or their phrase tells only the attempt.
OF_OTHER_ROLLS = ("grapple", "two-weapon-attack", "multiattack")


def commands(table, seed, count, keep=lambda line: True):
    """Yield the fight before each command that was carried out, and the command's result."""
    gremlin = Gremlin(table, seed)
    for turn in range(count):
        line, before = "auto" if turn % 6 == 0 else gremlin.line(), table.fight()
        if keep(line) and isinstance(done := gremlin.play(line)[1], Done) and done.recorded:
            yield before, done


def of_kind(done, kind):
    return [fact for fact in done.facts if isinstance(fact, kind)]


def assert_results_agree_with_rolls_and_words(done, told):
    for position, outcome in enumerate(done.facts):
        if not (isinstance(outcome, Outcome) and outcome.is_action):
            continue
        if outcome.phrase:
            assert outcome.who.name in told
            assert (
                "{target}" not in outcome.phrase
                or not outcome.target
                or outcome.target.name in told
            )
        verdicts = [
            roll.verdict
            for roll in of_kind(done, DiceRoll)
            if roll.cause == position
            and roll.verdict
            and roll.who
            and roll.who.id == outcome.who.id
        ]
        # Shield or a parry may turn a roll that was a hit.
        was_met = any(
            it.cause == position and it.verb in ("cast", "parry") and it.who == outcome.target
            for it in of_kind(done, Outcome)
            if it.is_action
        )
        is_final = not (was_met or "legendary" in outcome.phrase)
        if verdicts and is_final and outcome.verb not in OF_OTHER_ROLLS:
            assert verdicts[0].startswith(PASSED) == (outcome.result != "failure"), outcome
        if outcome.result != "failure":
            assert not FAILING.search(outcome.phrase), outcome
        elif outcome.phrase.startswith(("casts", "begins to cast", "uses {spell}")):
            assert re.search("makes the [A-Za-z]+ save|shrugs it off|counterspell", told), outcome
        elif outcome.verb not in OF_OTHER_ROLLS and not outcome.phrase.startswith("attacks"):
            assert FAILING.search(outcome.phrase), outcome


def assert_harm_agrees_with_the_fight(before, after, done, told):
    damage = of_kind(done, Damage)
    figures = Counter(re.findall(r"takes ([0-9]+|no) damage", told))
    assert figures == Counter(str(blow.amount or "no") for blow in damage)
    fell = {fall.who.id for fall in of_kind(done, Fall)}
    changes = of_kind(done, Damage | Healing)
    is_only_play = all(line.kind != "trigger" for line in done.log) and of_kind(done, Outcome)
    for was in before.everyone if is_only_play else ():
        if (now := after.get(was.id)) and was.hp is not None:
            hp = was.hp
            for change in (change for change in changes if change.who.id == was.id):
                hp += change.amount if isinstance(change, Healing) else -change.amount
                hp = hp if after.rules.base.hp_below_zero else max(0, hp)
            assert hp == now.hp
            if now.hp <= 0 < was.hp and not was.down:
                assert was.id in fell
                assert re.search(rf"{re.escape(now.name)}[^.]* (down|dying|dead|dies)", told)


def test_each_account_agrees_with_its_outcomes(tmp_path, rules, seed):
    actions = 0
    with example_table(tmp_path, rules, seed) as table:
        for before, done in commands(table, seed + 600, 120):
            told = " ".join(account(done.facts))
            # Squares are never read out, unless the GM has made them the place of a goal.
            assert not re.search(r"[0-9],-?[0-9]", re.sub(r"Goal .*?\.( |$)", "", told)), told
            assert not re.search(r"[{}\[\]]|peek|None|  | \.|the \W", told), told
            assert_results_agree_with_rolls_and_words(done, told)
            assert_harm_agrees_with_the_fight(before, table.fight(), done, told)
            actions += sum(outcome.is_action for outcome in of_kind(done, Outcome))
    assert actions > 10


def test_nothing_hidden_reaches_the_players_log(tmp_path, rules, seed):
    with example_table(tmp_path, rules, seed) as table:
        play(
            table,
            f"scene fog={'on' if seed % 2 else 'off'}",
            "item SECRET-blade damage=1d4",
            "add SECRET-Lurker 900 x2 hidden at=4,4 init=15 held=SECRET-blade tactics=manual",
            "set party max_hp=99999 hp=99999",
            "status party SECRET-curse hidden=on damage=1d4+770",
        )

        def leaves_them_hidden(line):
            is_played = line == "auto" and "SECRET" in str(table.fight().active)
            return not (is_played or ("SECRET" in line and line.startswith(("set", "rename"))))

        lines = 0
        for _, done in commands(table, seed + 700, 120, leaves_them_hidden):
            lurkers = [who for who in table.fight().everyone if "SECRET" in who.name]
            if not all(who.record.hidden and who.held for who in lurkers):
                play(table, "undo")  # One came out to attack, or left the blade for all to see.
                continue
            told = [line.text for line in narrate(done.facts, Players(table.fight()))]
            assert not re.search(
                r"secret|(?<!gains )\b7[67][0-9]\b", " ".join(told), re.IGNORECASE
            ), told
            lines += len(told)
        assert lines > 10
        assert "SECRET" not in " ".join(players_log(table))
