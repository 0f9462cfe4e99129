"""Weapons, attacks, and what conditions do to them."""

import pytest

from tests.rules.d20.cast import BREATH, duel
from tests.story import Story
from tracker.language.spelling import spell
from tracker.model.facts import DiceRoll

PLAIN, ADVANTAGE, DISADVANTAGE = 0.55, 0.7975, 0.3025


@pytest.mark.parametrize(
    ("status", "sword", "bow"),
    [
        *(
            (f"Isolde {one}", DISADVANTAGE, DISADVANTAGE)
            for one in (
                "blinded",
                "frightened",
                "poisoned",
                "prone",
                "restrained",
                "exhaustion 3",
            )
        ),
        *(
            (f"Troll {one}", ADVANTAGE, ADVANTAGE)
            for one in ("blinded", "restrained", "paralyzed", "petrified", "stunned")
        ),
        ("Isolde invisible", ADVANTAGE, ADVANTAGE),
        ("Isolde exhaustion amount=2", PLAIN, PLAIN),
        ("Troll invisible", DISADVANTAGE, DISADVANTAGE),
        ("Troll dodging", DISADVANTAGE, DISADVANTAGE),
        ("Troll prone", ADVANTAGE, DISADVANTAGE),
        ("Troll unconscious", ADVANTAGE, PLAIN),
        ("Troll incapacitated", PLAIN, PLAIN),
        ("Troll half cover", 0.45, 0.45),
    ],
)
def test_a_condition_weighs_on_an_attack(status, sword, bow):
    story = duel(f"status {status}")
    assert [story.chance(f"attack Troll with={one}") for one in ("sword", "bow")] == [sword, bow]


def test_any_advantage_cancels_any_disadvantage_and_the_sum_says_why():
    story = duel("status Troll restrained", "status Troll blinded", "status Isolde poisoned")
    assert duel().chance("attack Troll adv dis") == PLAIN
    assert story.chance("attack Troll adv") == PLAIN
    assert "Troll is restrained; disadvantage: Isolde is poisoned; they cancel" in story.log


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("attack Troll roll=10 dmg=4", 77),
        ("attack Troll roll=9", 84),
        ("attack Troll roll=1 mod=30", 84),
        ("attack Troll roll=20 mod=-30 dmg=16", 65),
        ("attack Troll adv roll=3,20 dmg=7,8", 66),
        ("attack Troll dis roll=3,20", 84),
        ("attack Troll roll==20 dmg==5", 79),
    ],
)
def test_naturals_and_typed_dice(line, hp):
    assert duel(line)["Troll"].hp == hp


def test_only_a_hit_from_within_5_feet_is_critical_on_the_paralyzed():
    story = duel("status Troll paralyzed", "attack Troll roll=12 dmg=16")
    story.refuses("attack Troll with=bow roll=12 dmg=16", "1 to 8")


@pytest.mark.parametrize(
    "status", ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious"]
)
def test_the_incapacitated_cannot_attack(status):
    duel(f"status Isolde {status}").refuses("attack Troll", f"cannot act .{status}")


def test_the_charmed_cannot_attack_their_charmer():
    duel("status Isolde charmed by=Troll", "damage Troll 9 concentration=1").refuses(
        "attack Troll", "charmed by Troll"
    )


def test_reach_range_and_sight_on_a_map():
    story = duel(placed=True)
    assert story.chance("attack Troll with=bow") == DISADVANTAGE
    story.do("place Troll 6,6").refuses("attack Troll with=sword", "30 ft away, out of reach")
    assert (story.chance("attack Troll"), "bow" in story.log) == (PLAIN, True)
    assert story.do("place Troll 7,0").chance("attack Troll") == DISADVANTAGE
    story.do("wall 3,-1..3,1").refuses("attack Troll with=bow", "line of sight")
    story.do("place Troll 0,13").refuses("attack Troll with=bow", "out of range")


def test_a_weapon_is_its_owners_and_a_change_keeps_the_rest():
    story = duel("weapon Isolde Bite bonus=0 damage=1", "weapon Troll bite bonus+=1 reach=10")
    assert story["Troll"].weapons[0] == "bite bonus=8 damage=1d6+4 type=piercing reach=10"
    assert story["Isolde"].weapons[-1] == "Bite damage=1"
    assert story.do("remove-weapon Troll claw")["Troll"].multiattack == ["bite"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("weapon Troll spit save=dex", "both save= and dc="),
        ("weapon Troll spit type=fier", "choose acid"),
        ("weapon Troll spit damage=2d", "cannot read"),
        ("weapon Troll spit range=60/30", "80/320"),
        ("weapon Troll spit recharge=7", "from 1 to 6"),
        ("weapon Troll spit bonsu=7", "did you mean bonus"),
        ('weapon Troll "a,b"', "comma"),
        ("set Troll resist=fier", "choose acid"),
        ("attack Troll with=claw", "Isolde has no weapon called"),
        ("attack Troll bow", "no place in: attack TARGET"),
        ("multiattack Troll", "has no multiattack"),
        ("Troll: attack Isolde", "not Troll's turn"),
    ],
)
def test_a_slip_is_refused_with_its_reason(line, reason):
    duel().refuses(line, reason)


def test_with_no_weapon_there_is_a_plain_strike_or_an_unarmed_one():
    story = Story("d20", "add A 9 str=16 init=2", "add B 9 attack=4 damage=1d4 init=1", "start")
    assert story.do("attack B roll=5")["B"].hp == 5
    assert story.do("next", "attack A roll=6 dmg=3")["A"].hp == 6


@pytest.mark.parametrize(
    ("targets", "left"),
    [
        ("Isolde", (6, 24)),
        ("Isolde Wren", (18, 12)),
        ("Isolde,Isolde,Wren", (12, 18)),
        ("party", (18, 12)),
    ],
)
def test_a_multiattack_goes_through_its_targets_in_turn(targets, left):
    story = duel("add Wren pc hp=24 init=1", "next", f"multiattack {targets} roll=10 dmg=2")
    assert (story["Isolde"].hp, story["Wren"].hp) == left


def test_a_multiattack_leaves_the_fallen_and_may_turn_on_another():
    lines = ("add Wren pc hp=24 init=1", "hp Isolde =5", "next")
    assert duel(*lines, "multiattack Isolde roll=10 dmg=2")["Isolde"].death_failures == 0
    story = duel(*lines)
    [asked] = story.on_screen("multiattack Isolde roll=10 dmg=2", "Wren")
    assert (asked.prompt.startswith("Isolde is down"), story["Wren"].hp) == (True, 12)


def test_a_recalled_multiattack_gives_the_same_result():
    first = duel("add Wren pc hp=24 init=1", "next", "multiattack Isolde Wren")
    again = duel("add Wren pc hp=24 init=1", "next", "note shifts the dice", first.line)
    assert again.last.facts == first.last.facts


def test_a_breath_is_one_roll_for_several_and_must_recharge():
    story = duel(BREATH, "add Wren pc hp=24 init=1", "next")
    story.refuses("attack Isolde,Wren with=bite", "one target")
    story.do("attack Isolde,Wren dmg=9 vs@Isolde=13 vs@Wren=12")
    assert (story["Isolde"].hp, story["Wren"].hp) == (20, 15)
    story.do("next", "next", "next recharge=4").refuses("attack Wren with=breath", "recharge")
    assert "spent" not in story.do("next", "next", "next recharge=5")["Troll"].statuses


def test_a_weapon_with_uses_runs_out_until_a_rest():
    story = duel("weapon Isolde sword uses=2", *["attack Troll with=sword"] * 2)
    story.refuses("attack Troll with=sword", "no uses left")
    assert story.do("rest Isolde", "attack Troll with=sword")["Isolde"].statuses == {"spent": 1}


def test_a_hit_recalls_the_weapons_text_and_offers_its_save():
    rider = (
        "The target must make a DC 11 Constitution saving throw, taking 9 (2d8) "
        "poison damage on a failed save, or half as much on a success."
    )
    story = duel(f'set Troll text="Bite: {rider}"', "next", "attack Isolde with=bite roll=15 dmg=1")
    [cue] = story.last.cues
    assert rider in story.log
    assert cue.command.args == {
        "who": ("c1",),
        "ability": "con",
        "dc": 11,
        "amount": "2d8",
        "type": "poison",
    }


def test_legendary_actions_are_offered_spent_out_of_turn_and_refilled():
    story = duel(
        "add Wren pc hp=30 init=15",
        "set Troll legendary=3",
        "weapon Troll claw legendary=2",
        "next",
    )
    assert [cue.prompt for cue in story.last.cues] == ["Legendary action: Troll's claw on Isolde?"]
    story.do("Troll: attack Wren with=claw").refuses("Troll: attack Wren with=claw", "too few")
    assert story.do("Troll: attack Wren with=bite")["Troll"].legendary == 0
    assert (story.do("next")["Troll"].legendary, story.last.cues) == (3, ())


def test_a_weapon_can_be_typed_as_a_book_has_it():
    story = duel("weapon Isolde great axe +5 1d12 + 3 slashing reach=10")
    assert story["Isolde"].weapons[-1] == "great axe bonus=5 damage=1d12+3 type=slashing reach=10"


def test_a_slip_in_a_multiattack_is_pointed_out_at_once():
    assert "did you mean claw" in duel("set Troll multiattack=claw,clow").log


def test_a_breath_is_never_spent_on_one_target_unasked():
    duel(BREATH, "next", "place Troll 4,0", placed=True).refuses("attack Isolde", "out of reach")


def test_held_gear_with_damage_is_a_weapon():
    story = duel("item maul damage=2d6", "set Isolde held=maul attack=3")
    assert story.do("attack Troll with=maul roll=12 dmg=7")["Troll"].hp == 77


def test_a_multiattack_may_be_aimed_at_someone_who_was_down_already():
    story = duel("damage Isolde 24", "next", "multiattack Isolde roll=15 dmg=4")
    assert "dead" in story["Isolde"].statuses
    assert [roll.against.name for roll in story.facts(DiceRoll) if roll.against] == ["Isolde"] * 2


def test_no_target_may_have_fled():
    story = duel("add Wren pc hp=24 init=1", "status Wren fled", "next")
    story.refuses("multiattack Isolde Wren", "Wren is out of everyone's reach")


def test_a_final_figure_that_may_be_a_natural_20_is_asked_about():
    story = duel()
    [asked] = story.on_screen("attack Troll with=sword roll==25 dmg=16", "yes")
    assert ("natural 20" in asked.prompt, story["Troll"].hp) == (True, 65)
    assert story.on_screen("attack Troll with=sword roll==24") == []


def test_extra_dice_are_of_the_weapons_type_and_double_on_a_critical():
    story = duel("set Troll resist=slashing", "attack Troll extra=3d6 roll=20 dmg=9 dmg2=36")
    assert story["Troll"].hp == 84 - 6 - 18


def test_a_number_is_so_many_attacks_with_the_first_weapon():
    story = duel("set Isolde multiattack=2", "multiattack Troll roll=15 dmg=1")
    assert story["Troll"].hp == 76


def test_regeneration_is_recalled_and_offered_as_the_turn_begins():
    text = "Knitting: It regains 10 hit points at the start of its turn, unless burnt."
    story = duel(f'set Troll text="{text}"', "damage Troll 30", "next")
    [cue] = story.last.cues
    assert (text in story.log, story.do(spell(story.fight, cue.command))["Troll"].hp) == (True, 64)
