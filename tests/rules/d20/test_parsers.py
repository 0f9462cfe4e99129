"""The sentences of a stat block. All of them are our own."""

import pytest

from tracker.engine.state.kinds import shown
from tracker.model.weapon import Weapon
from tracker.rules.d20.attack_parser import read_attack
from tracker.rules.d20.defence_parser import read_defences
from tracker.rules.d20.multiattack_parser import read_multiattack
from tracker.rules.d20.speed_parser import read_speed
from tracker.rules.d20.weapons import amended, read_weapon


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Melee Weapon Attack: +0 to hit, reach 5 ft., one target. Hit: 1 piercing damage.",
            "damage=1 type=piercing",
        ),
        (
            (
                "*Ranged Weapon Attack:* +4 to hit, range 80/320 ft., one target. _Hit:_ "
                "5 (1d6 + 2) piercing damage."
            ),
            "bonus=4 damage=1d6+2 type=piercing range=80/320",
        ),
        (
            (
                "Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20 ft./60"
                " ft. Hit: 4 (1d6 + 1) piercing damage, or 5 (1d8 + 1) piercing damage in"
                " two hands, plus 2 (1d4) cold damage."
            ),
            "bonus=3 damage=1d6+1 type=piercing damage2=1d4 type2=cold reach=5 range=20/60",
        ),
        (
            (
                "Melee Weapon Attack: −1 to hit, reach 5 ft. Hit: 1 (1d4 − 1) slashing "
                "damage plus 3 (1d6) fire damage if it is alight."
            ),
            "bonus=-1 damage=1d4-1 type=slashing",
        ),
        (
            "Ranged Spell Attack: +5 to hit, range 30 ft. Hit: 24 (3d1O + 8) force damage.",
            "bonus=5 damage=3d10+8 type=force range=30 magical=on",
        ),
        (
            "Melee Attack Roll: +9, reach 15 ft. Hit: 12 (2d6 + 5) Bludgeoning damage.",
            "bonus=9 damage=2d6+5 type=bludgeoning reach=15",
        ),
        (
            "Melee Attack Roll: +3, reach 5 ft. 4 (1d6 + 1) Cold damage.",
            "bonus=3 damage=1d6+1 type=cold",
        ),
        (
            "Ranged Attack: +3 to hit, range 24/96 m. Hit: 1d6 cold damage.",
            "bonus=3 damage=1d6 type=cold range=80/320",
        ),
        (
            "Melee Attack: +3 to hit. Hit: 1d6 cold damage plus 1d4 fire damage and 2 acid damage.",
            "bonus=3 damage=1d6 type=cold damage2=1d4 type2=fire damage3=2 type3=acid",
        ),
        (
            "A jet 5 feet wide and 40 feet long. Each creature in it makes a DC 11 Dexterity saving"
            " throw. On a failure it takes 7 (2d6) cold damage, or half on a success.",
            "damage=2d6 type=cold range=40 save=dex dc=11 area=line",
        ),
        ("+5 to hit, 1d8+3 slashing", "bonus=5 damage=1d8+3 type=slashing"),
        (
            (
                "Ranged Weapon Attack: +5 to hit, range 30/60 ft. Hit: The target is "
                "stuck, and takes 2 (1d4) cold damage each turn."
            ),
            "bonus=5 range=30/60",
        ),
        (
            (
                "Each creature within 10 feet must succeed on a DC 14 Strength saving "
                "throw or take 7 (2d6) thunder damage."
            ),
            "damage=2d6 type=thunder range=10 save=str dc=14 negates=on area=around",
        ),
    ],
)
def test_an_attacks_sentence(text, line):
    assert shown(amended(Weapon("x"), read_attack(text).settings)) == f"x {line}"


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        ("It makes two Claw attacks and one Bite attack.", "claw claw bite"),
        (
            (
                "It can use its Glare. It then makes two attacks: one with its hooves and"
                " one with its bite."
            ),
            "hoof bite",
        ),
        ("It makes two melee attacks or two ranged attacks.", "bite bite"),
        ("It makes three ranged attacks.", "sling sling sling"),
        ("It makes two attacks with a sling.", "sling sling"),
        ("It makes two attacks, only one of which can be a bite.", "claw claw"),
        ("It makes two melee attacks, each with a different weapon.", "bite claw"),
        (
            "It makes two claw attacks. If it is angry, it can also make a bite attack.",
            "claw claw bite",
        ),
        ("It attacks twice with its claws.", "claw claw"),
        ("It attacks with its bite and twice with its claws.", "bite claw claw"),
        ("It attacks with its bite claw and hooves.", "bite claw hoof"),
        ("It makes three attacks, using Claw or Sling in any combination.", "claw claw claw"),
        ("It makes two Claw or Bite attacks.", "claw claw"),
        ("It makes two claw attacks or hurls its sling twice.", "claw claw"),
        ("It makes three attacks--one with its bite and two with its claws.", "bite claw claw"),
        ("It makes a bite attack and a hoof attack against two different targets.", "bite hoof"),
        ("It makes two Claw attacks, uses Reel, and makes one Bite attack.", "claw claw bite"),
        ("It makes one Bite attack and two Tentacle attacks.", ""),
        ("It makes four attacks: one with its bite and two with its claws.", ""),
        ("It makes two Claw attacks and uses Sling.", "claw claw sling"),
        ("It makes two Claw attacks and uses either Sling or Howl.", "claw claw"),
        ("It makes two attacks-one bite and one claw-or two sling attacks.", "bite claw"),
        ("It makes 1d4 Claw attacks.", ""),
        ("It makes as many bite attacks as it has heads.", ""),
    ],
)
def test_a_multiattacks_sentence(text, routine):
    lines = ("hoof damage=1", "claw damage=1d6", "bite damage=2d6", "sling damage=1d4 range=30")
    assert read_multiattack(text, [read_weapon(line) for line in lines]).weapons == routine.split()


SAVE = "Strength Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: "


@pytest.mark.parametrize(
    "text",
    [
        SAVE + "The target subtracts 2 (1d4) from its damage rolls.",
        SAVE + "The target dozes for 1 hour, until it takes damage.",
        SAVE + "The target takes 7 (2d6) Acid damage at the start of each of its turns.",
        SAVE + "If the target is wet, it takes 7 (2d6) Cold damage.",
        "It must succeed on a DC 12 Strength save or fly off, taking 1d6 damage for every 10 feet.",
        "In a 15-foot cube, each creature makes a DC 12 Dexterity save, taking 2d8 cold damage.",
        "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 3 (1d6) ongoing fire damage.",
        "Melee Weapon Attack: +4 + PB to hit, reach 5 ft. Hit: 1d6 + PB fire damage.",
    ],
)
def test_dice_that_are_not_dealt_at_once_make_no_weapon(text):
    assert read_attack(text) is None


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        (
            "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) fire damage.",
            True,
        ),
        ("Melee Weapon Attack: +4 to hit, one prone target. Hit: 3 (1d6) fire damage.", False),
        ("Melee Weapon Attack: +4 to hit, one target. Hit: 30 (1d6) fire damage.", False),
        ("Melee Weapon Attack: +4 to hit, one target. Hit: 3 (1d6) sonic damage.", False),
        ("Ranged Weapon Attack: +4 to hit, one target. Hit: 3 (1d6) fire damage.", False),
        (SAVE + "7 (2d6) Acid damage. Success: Half damage.", True),
        (SAVE.replace("Cone", "line that is 5 feet wide") + "7 (2d6) Acid damage.", True),
        (SAVE.replace("Cone", "Cone that is Prone") + "7 (2d6) Acid damage.", False),
        (SAVE + "7 (2d6) Acid damage, and it is pushed 5 feet. Success: Half damage.", False),
    ],
)
def test_every_word_of_an_attack_is_accounted_for(text, is_whole):
    assert read_attack(text).is_whole is is_whole


MUNDANE = "nonmagical-bludgeoning nonmagical-piercing nonmagical-slashing"


@pytest.mark.parametrize(
    ("text", "entries", "is_whole"),
    [
        ("cold; damage from nonmagical weapons", f"cold {MUNDANE}", True),
        (
            "cold, bludgeoning, piercing and slashing from nonmagical attacks",
            f"cold {MUNDANE}",
            True,
        ),
        (
            "bludgeoning, piercing, slashing from nonmagical attacks that aren't silvered",
            MUNDANE,
            False,
        ),
        ("cold; bludgeoning, piercing and slashing while in dim light", "cold", False),
        ("cold, fire (while wet)", "cold", False),
        ("damage from spells", "", False),
    ],
)
def test_defences(text, entries, is_whole):
    assert read_defences("resist", text) == (
        [("resist", name) for name in entries.split()],
        is_whole,
    )


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("30 ft., fly 60 ft. (hover)", 30),
        ("swim 40, walk 25", 25),
        ("0 ft., fly 50 ft.", 50),
        ("walk 0", 0),
        ("9m", 30),
        ("7,5 m, swim 12 m", 25),
        ("6 squares", None),
        ("as its summoner", None),
    ],
)
def test_speed(text, feet):
    assert read_speed(text) == feet


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("It makes three attacks, using Claw or Sling in any combination.", "sling sling sling"),
        ("It makes two Claw or Sling attacks.", "sling sling"),
        ("It makes three melee attacks or two ranged attacks.", "sling sling"),
        ("It makes two bite attacks. Or it makes two attacks with its sling.", "sling sling"),
        ("It makes one bite attack and one claw or sling attack.", ""),
        (
            "It makes two claw attacks, two bite attacks, or two sling attacks.",
            "bite bite sling sling",
        ),
        ("It makes two claw attacks and uses either Bite or Sling.", ""),
    ],
)
def test_a_multiattacks_other_choices(text, others):
    lines = ("claw damage=1d6", "bite damage=2d6", "sling damage=1d4 range=30")
    assert read_multiattack(text, [read_weapon(line) for line in lines]).others == others.split()
