"""What must hold whatever is played. Each seed is one fixed random fight."""

import os
from collections import Counter

import pytest
from attrs import evolve

from tests.gremlin import EVERY_RULESET, Gremlin, example_table
from tests.story import take
from tracker.engine.legal_moves import legal_commands
from tracker.engine.state.questions import Question, StepContext
from tracker.engine.step import Done, Refusal, step
from tracker.language.parser import parse
from tracker.language.spelling import spell
from tracker.language.syntax import spell_names
from tracker.model.state import SLOTS
from tracker.table import importing
from tracker.table.loading import read_save
from tracker.table.validation import validated
from tracker.table.views import offers

SEEDS = range(int(os.environ.get("TRACKER_TEST_SEEDS", "1")))
pytestmark = [
    pytest.mark.parametrize("rules", EVERY_RULESET),
    pytest.mark.parametrize("seed", SEEDS),
]


@pytest.fixture
def table(tmp_path, rules, seed):
    with example_table(tmp_path, rules, seed) as table:
        yield table


def test_undo_and_redo_pass_through_every_state_exactly(table, seed):
    gremlin, states = Gremlin(table, seed), [table.state]
    for _ in range(150):
        line, outcome = gremlin.play()
        if isinstance(outcome, Done) and outcome.recorded:
            states.append(table.state)
        else:
            assert table.state is states[-1], f"{line} was refused, yet changed the fight"
    assert len(states) > 20
    for state in reversed(states[:-1]):
        assert isinstance(table.submit("undo"), Done)
        assert table.state == state
    for state in states[1:]:
        assert isinstance(table.submit("redo"), Done)
        assert table.state == state


def test_what_is_saved_loads_as_the_same_fight(table, seed):
    gremlin = Gremlin(table, seed + 100)
    for turn in range(100):
        gremlin.play("undo" if turn % 9 == 8 else None)
        if turn % 3 == 0:
            fight, history = read_save(table.file.path)
            assert fight.state == table.state
            assert list(fight.state.combatants) == list(table.state.combatants)
    _, history = read_save(table.file.path)
    assert history.position == table.history.position
    assert list(history.oldest_first()) == list(table.history.oldest_first())


def test_whatever_is_exported_opens_again_and_can_be_played(table, seed, tmp_path):
    gremlin = Gremlin(table, seed + 600)
    for number in range(4):
        for _ in range(30):
            gremlin.play()
        gremlin.play("auto", StepContext())
        _, outcome = gremlin.play(f"export encounter {'with-party' if number % 2 else 'no'}")
        assert isinstance(outcome, Done) or "nobody" in outcome.reason
    written = list(tmp_path.glob("*-encounter*.toml"))
    assert written
    for path in written:
        assert not importing.begin_from(path, seed).round


def every_item(state):
    carried = (
        item.name
        for one in state.combatants.values()
        for slot in SLOTS
        for item in getattr(one, slot)
    )
    lying = (
        one.name.removeprefix("live ")
        for one in state.features.values()
        if one.kind in ("item", "grenade", "heavy-weapon")
    )
    return Counter([*carried, *lying])


def test_no_action_makes_or_loses_an_item(table, seed):
    gremlin, verbs = Gremlin(table, seed + 200), {one.verb for one in table.rules.rule_actions}
    taken = 0
    for _ in range(250):
        before = every_item(table.state)
        line, outcome = gremlin.play()
        if isinstance(outcome, Done) and line.split()[-1].rstrip("!") in verbs:
            taken += 1
            if any(one.kind == "leave" for one in outcome.log):  # by a trigger, with their gear
                continue
            assert every_item(table.state) == before, table.history.last_line
    assert taken > 10


def test_a_recalled_line_gives_the_same_result_with_other_dice(table, seed):
    gremlin = Gremlin(table, seed + 300)
    for _ in range(150):
        before = table.state
        _, outcome = gremlin.play()
        if isinstance(outcome, Done) and outcome.recorded:
            if any(getattr(fact, "verb", "") == "guard" for fact in outcome.facts):
                continue  # A guard that is set on the screen is left out of the line.
            if outcome.command.verb == "next-scene":
                continue  # It reads a file, which the step alone cannot.
            again = take(evolve(before, seed=seed + 1), table.rules, table.history.last_line)
            assert isinstance(again, Done), (table.history.last_line, again)
            assert validated(evolve(again.state, seed=seed), table.rules) == table.state, (
                table.history.last_line
            )


def test_the_palette_offers_what_is_accepted_and_dims_what_is_refused(table, seed):
    gremlin, counted = Gremlin(table, seed + 400), Counter()
    for _ in range(25):
        for _ in range(4):
            gremlin.play()
        context = gremlin.context()
        fight = table.fight(context)
        earned = [offers.of_line(fight, line) for line in offers.follow_ups(fight)]
        for offer in earned + [offers.of_action(fight, one) for one in table.rules.rule_actions]:
            if offer.action.cost:
                row = offer.described
                outcome = take_first_options(table, row.value, context)
                counted[bool(row.refusal)] += 1
                if row.refusal:
                    assert outcome == Refusal(f"{row.refusal}."), row.value
                else:
                    assert isinstance(outcome, Done | Question), (row.value, outcome)
    assert counted[False]


def take_first_options(table, line, context):
    """Stops at a question whose answer is the GM's to invent."""
    answers = {}
    while isinstance(outcome := take(table.state, table.rules, line, answers, context), Question):
        possible = [spell_names(option.names) for option in outcome.options if not option.refusal]
        if outcome.dice:
            answers[outcome.key] = "auto"
        elif outcome.free_text:
            break
        else:
            assert possible, f"{line}: every {outcome.key} is dimmed"
            answers[outcome.key] = possible[0]
    return outcome


def test_all_that_is_listed_as_legal_is_accepted(table, seed):
    gremlin, tried = Gremlin(table, seed + 500), 0
    for _ in range(12):
        for _ in range(5):
            gremlin.play()
        actor = gremlin.someone() if gremlin.random.random() < 0.3 else None
        fight = table.fight()
        commands = legal_commands(fight, actor)
        lines = [spell(fight, command) for command in commands]
        assert len(set(lines)) == len(lines)
        for command, line in zip(commands, lines, strict=True):
            assert parse(fight, line) == command, line
            outcome = step(table.state, table.rules, command, StepContext(chooser=after_the_roll))
            assert isinstance(outcome, Done), (line, outcome)
        tried += len(lines)
        if commands:  # so that the fight also goes where only the legal commands lead
            gremlin.play(gremlin.random.choice(lines))
    assert tried


def after_the_roll(question):
    """Makes the choices that arise once an action is under way, and no others."""
    return question.options[0].value if "@" in question.key and question.options else None
