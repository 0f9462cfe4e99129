"""The legal commands, and who has won."""

import pytest

from tests.story import Story, take
from tests.tables import play, said
from tracker import OpenFight, new_fight, read_fight, rules
from tracker.engine.legal_moves import legal_commands
from tracker.engine.step import Done
from tracker.language.spelling import spell


def legal(story, actor=None):
    fight = story.fight
    return [spell(fight, one) for one in legal_commands(fight, actor and fight.named(actor))]


def starting(lines, beginning):
    return [line for line in lines if f"{line} ".startswith(f"{beginning} ")]


def deck(*lines):
    return Story(
        "battlestations",
        "add Kara pc hp=8 at=0,0 held=blaster slung=knife,medkit",
        "add Grunt hp=10 at=1,0 held=laser",
        "add Far hp=10 at=6,0",
        "start",
        *lines,
    )


def test_targets_and_weapons_are_listed_as_far_as_they_reach():
    assert starting(legal(deck()), "attack") == [
        "attack Grunt",
        "attack Grunt with=unarmed",
        "attack Far",
    ]


@pytest.mark.parametrize(
    ("rules", "verb"),
    [
        ("battlestations", "move"),
        ("battlestations", "peek"),
        ("battlestations", "pop"),
        ("momentum", "move"),
        ("momentum", "reposition"),
    ],
)
def test_a_square_is_listed_exactly_when_it_would_be_accepted(rules, verb):
    story = Story(
        rules, "add A pc init=2 at=0,0", "add B init=1 at=1,0", "wall -1,-2..-1,1", "start"
    )
    lines = [f"{verb} {x},{y}" for x in range(-8, 9) for y in range(-8, 9)]
    accepted = {line for line in lines if isinstance(take(story.state, story.rules, line), Done)}
    assert accepted
    assert accepted == set(legal(story)) & set(lines)


def test_what_is_spent_is_no_longer_listed():
    verbs = {line.split()[0] for line in legal(deck("move 0,1", "brace"))}
    assert {"quickdraw", "drop-item", "next"} <= verbs
    assert not verbs & {"attack", "move", "brace"}


def test_a_way_that_only_an_optional_word_opens_is_listed():
    story = deck("set Kara held=blaster,sword", "grapple Grunt free=no roll=12 vs=2")
    wrests = starting(legal(story), "wrest")
    assert "wrest Grunt laser drop" in wrests
    assert "wrest Grunt laser" not in wrests


def test_free_text_gets_a_plain_default():
    lines = legal(deck())
    assert 'overwatch "an enemy appears" attack' in lines
    assert "password-hack Module" in lines


def test_someone_else_can_be_asked_about_and_may_have_nothing():
    assert legal(deck(), "Grunt") == []
    lines = legal(deck("grapple Grunt free=no roll=2 vs=12"), "Grunt")
    assert {line.split()[1] for line in lines} == {
        "block",
        "crush",
        "hinder",
        "throw",
        "wrest",
        "let-go",
    }


def test_the_fallen_can_only_pass():
    assert legal(deck("damage Kara 9")) == ["next"]
    assert legal(deck("damage Kara,Grunt,Far 20")) == []


# Between them, these leave no action of their system without a way to take it.
SET_UPS = {
    "freeform": [[]],
    "d20": [
        ["weapon A paw damage=1", "set A multiattack=paw,paw", "status A prone"],
        ["set A spells=fire-bolt traits=rage,second-wind,action-surge"],
    ],
    "battlestations": [
        ["set B held=knife"],
        ["set A held=knife,blaster slung=medkit", "damage B 30", "set C bot=on", "grenade 0,2"],
        ["set A held=grenade slung=knife pack=laser species=whistler", "feature item axe 0,0"],
        [
            'set A held="knife (broken)" hands=3',
            "status A carrying",
            "feature heavy-weapon Gun 0,0",
        ],
        ["status A recovering"],
        ["set B held=knife", "grapple B free=no roll=12 vs=2"],
        ["carry-the-fallen C"],
        ["feature heavy-weapon Gun 0,0", "set-up-heavy-weapon Gun roll=12", "next round"],
    ],
    "battle-moves": [
        ["set A hold=1", "status A unloaded"],
        ["status A untenable", "C: hit-the-deck roll=2"],
    ],
    "momentum": [
        ["set B held=axe"],
        ["status A prone", "status A grabbed"],
        ["grapple B points=1"],
    ],
    "gladiator": [
        ["range A B melee", "range A C disengaged-1"],
        ["range A B close", "status A restrained"],
    ],
}


@pytest.mark.parametrize("name", rules.REGISTRY)
def test_every_action_takes_part(name):
    listed = set()
    for lines in SET_UPS[name]:
        cast = ["add A pc init=3 at=0,0", "add B init=2 at=1,0", "add C pc init=1 at=0,1", "start"]
        story = Story(name, *cast, *lines)
        listed |= {command.verb for command in legal_commands(story.fight)}
        listed |= {command.verb for command in legal_commands(story.fight, story.fight.named("B"))}
    assert listed == {action.verb for action in story.rules.rule_actions} | {"next"}


def test_the_command_changes_nothing_and_reports_its_lines_as_json(tmp_path):
    new_fight(save := tmp_path / "fight.toml", seed=1)
    with OpenFight(save) as fight:
        assert fight.run("legal")["commands"] == []
        for line in ("add Ash init=2", 'add "Orc 1" init=1', "start"):
            fight.run(line)
        before, reply = save.read_bytes(), fight.run("legal")
    assert reply["commands"] == reply["log"] == ['attack "Orc 1"', 'attack "Orc 1" melee', "next"]
    assert save.read_bytes() == before


def test_a_tables_own_verb_keeps_its_name_and_its_beginnings(new_table, file):
    own = "[actions.leap]\ntarget = false\neffects = ['note whee']\n"
    table = new_table("add Ash", "start", f"rules {file('a.toml', own)}")
    assert "whee" in said(table, "le")
    assert "leap" in said(table, "leg").split("\n")
    play(table, f"rules {file('b.toml', own.replace('leap', 'legal').replace('whee', 'sued'))}")
    assert "sued" in said(table, "legal")


@pytest.mark.parametrize(
    ("lines", "side"),
    [
        ([], None),
        (["damage Orc1 9"], None),
        (["damage Orc* 9"], "party"),
        (["damage Orc1 9", "remove Orc2"], "party"),
        (["remove foes"], "party"),
        (["damage Kara 9"], "foes"),
        (["status Kara dead"], "foes"),
        (["damage Kara,Orc* 9"], None),
        (["damage Orc* 9", "add Wolf 3 side=beasts"], None),
        (["damage Orc* 9", "hp Orc1 +1"], None),
    ],
)
def test_the_winner_is_the_only_side_left_standing(lines, side):
    assert (
        Story("freeform", "add Kara 9 pc", "add Orc 5 x2", "start", *lines).json["winner"] == side
    )


def test_a_side_with_nobody_to_beat_has_not_won():
    assert Story("freeform", "add Kara 9 pc", "start").json["winner"] is None
    assert Story("freeform", "add Kara 9 pc", "add Orc 5", "remove Orc").json["winner"] is None


def test_the_players_winner_does_not_give_away_someone_hidden(new_table):
    table = new_table("add Kara 9 pc", "add Orc 5", "add Spy 5 hidden", "start", "damage Orc 9")
    assert read_fight(table.file.path)["winner"] is None
    assert read_fight(table.file.path, players=True)["winner"] == "party"


@pytest.mark.parametrize("lines", [[], ["start", "end"]])
def test_nothing_is_listed_outside_a_running_fight(lines):
    assert legal(Story("freeform", "add A 5", "add B 5", *lines), "A") == []
