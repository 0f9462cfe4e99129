"""The step as a program uses it: commands as data, choosers, and purity."""

import pickle

import pytest

from tests.story import Story, take
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.engine.state.questions import StepContext
from tracker.engine.step import Done, Refusal, step
from tracker.language.parser import parse, read
from tracker.language.spelling import spell
from tracker.model.state import Square


@pytest.fixture
def deck():
    return Story(
        "battlestations",
        "add Kara pc hp=8 combat=2 at=0,0 held=blaster slung=knife,medkit",
        "add Dax pc hp=8 at=0,1",
        "add Grunt hp=10 at=1,0",
        "start",
    )


def id_of(story, name):
    return story.fight.named(name).id


def test_a_command_built_by_a_program_does_what_its_line_does(deck):
    built = Command("attack", {"target": id_of(deck, "Grunt")}, answers={"roll": "9", "dmg": "5"})
    assert parse(deck.fight, "attack gr roll=9 dmg=5") == built
    assert spell(deck.fight, built) == "attack Grunt roll=9 dmg=5"
    assert step(deck.state, deck.rules, built).state == deck.do("attack gr roll=9 dmg=5").state


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Command("atack"), 'no command "atack"'),
        (Command("attack", {"victim": "c3"}), 'takes no "victim"'),
        (Command("attack", {"target": "c99"}), 'the id "c99"'),
        (Command("attack", {"target": "c1"}), "someone else"),
        (Command("attack", {"target": None}), "needs its target"),
        (Command("brace", actor="c99"), 'the id "c99"'),
        (Command("draw", {"item": "sword"}), 'no "sword"'),
        (Command("move", {"square": Square(0, 5000)}), "off the field"),
        (Command("mad-dash", {"squares": 99}), "from 1 to 20"),
        (Command("assist", {"target": "c2", "skill": "cooking"}), "will not do"),
        (Command("set", {"who": ("c1",), "values": 3}), "not KEY=VALUE"),
        (Command("odds", {"command": "attack"}), "needs a command"),
    ],
)
def test_a_command_that_means_nothing_is_refused_with_a_reason(deck, command, reason):
    assert reason in step(deck.state, deck.rules, command).reason


@pytest.mark.parametrize(
    "line",
    [
        'add "Orc 1" 2d6+1 pc hidden x2 held="long knife",axe at=3,4 notes="a: b"',
        "damage Kara,Grunt 2d6*2 internal dmg@kara#2=3",
        "hp Kara =4",
        'status Grunt "off balance" 2 until=end:Kara amount=-1 note="by ""him""" hidden=on',
        "wall 0,5..9,6 3,7 -2,8",
        'place Dax "5"',
        'feature item "old axe" 2,2',
        "Dax: quickdraw! knife mod=-2",
        "quicksling blaster",
        'overwatch "the door opens" attack',
        "enter-by-force 4,4 with=unarmed",
        "pop back",
    ],
)
def test_a_command_is_spelt_back_as_it_was_written(deck, line):
    deck.do("set Dax slung=knife")
    command = parse(deck.fight, line)
    assert spell(deck.fight, command) == line
    assert pickle.loads(pickle.dumps(command)) == command


def test_a_crowd_is_spelt_in_one_word_so_that_its_line_can_be_recalled():
    story = Story("freeform", "add Goblin 7 x900", "add Ogre 9", "damage Gob* 1")
    assert story.line == "damage Goblin* 1"
    assert story.do("damage foes 1").line == "damage foes 1"


@pytest.mark.parametrize("line", ["attack", "move", "draw", "add", "attack Grunt"])
def test_a_question_is_plain_data(deck, line):
    question = deck.do("scene dice=ask").question(line)
    assert pickle.loads(pickle.dumps(question)) == question


def test_a_chooser_gives_arguments_dice_and_choices_as_they_arise():
    story = Story("momentum", "add Ila pc init=9", "add Tor init=1", "scene dice=players", "start")
    asked = []

    def chooser(question):
        asked.append(question.key)
        return "12" if question.dice else question.options[-1].value

    done = step(story.state, story.rules, Command("decisive-strike"), StepContext(chooser=chooser))
    assert asked == ["target", "roll@ila", "location@tor"]
    assert done.state.combatants["c2"].values["wounds"][0].startswith("right-leg")
    assert step(story.state, story.rules, done.command).state == done.state


def test_what_a_chooser_leaves_goes_to_the_person_or_else_is_as_in_a_script(deck):
    def outcome(verb, **context):
        context = StepContext(chooser=lambda question: None, **context)
        return step(deck.state, deck.rules, Command(verb), context)

    assert outcome("draw", interactive=True).key == "item"
    assert outcome("draw") == Refusal("draw needs its item: knife or medkit.")
    assert outcome("move").command == Command("move", {"square": None})


def test_a_choosers_answer_is_judged_like_any_other(deck):
    context = StepContext(chooser=lambda question: Square(30, 30))
    assert "out of reach" in step(deck.state, deck.rules, Command("move"), context).reason


@pytest.mark.parametrize(
    "line", ["party save X", "library save Kara", "undo", "redo", "rewind 0", "export", "save-as x"]
)
def test_the_step_touches_no_file_and_no_history(deck, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    assert "only at an open table" in take(deck.state, deck.rules, line).reason
    assert not list(tmp_path.rglob("*"))


def test_the_step_reads_no_library(new_table):
    table = new_table("add Imp 7", "library save Imp", "remove Imp")
    command = parse(table.fight(), "add Imp")
    assert [
        one.hp for one in step(table.state, table.rules, command).state.combatants.values()
    ] == [None]
    assert [one.hp for one in table.play(command).state.combatants.values()] == [7]


def test_judging_hands_nobody_the_turn(deck):
    fight = deck.fight
    command = parse(fight, "Dax: attack Kara")
    assert not judge(fight, command).reasons
    assert not read(fight, "Dax: brace").judged()[1].reasons
    assert fight.state is deck.state
    assert not fight.recorder.facts
    assert isinstance(done := step(deck.state, deck.rules, command), Done)
    assert done.state.active == id_of(deck, "Dax")
