"""A hero and a troll, on the hero's turn."""

from tests.story import Story


def duel(*lines, placed=False):
    here, there = ("at=0,0", "at=1,0") if placed else ("", "")
    return Story(
        "d20",
        f"add Isolde pc hp=24 ac=17 init=20 con=14 {here}",
        f"add Troll hp=84 ac=15 init=10 dex=13 {there}",
        "weapon Isolde sword bonus=5 damage=1d8+3 type=slashing",
        "weapon Isolde bow bonus=5 damage=1d8 type=piercing range=30/60",
        "weapon Troll bite bonus=7 damage=1d6+4 type=piercing",
        "weapon Troll claw bonus=7 damage=2d6+4 type=slashing",
        "set Troll multiattack=bite,claw,claw",
        "start",
        *lines,
    )


BREATH = "weapon Troll breath damage=4d6 type=fire save=dex dc=13 recharge=5"


def casting(*lines, placed=True):
    """A mage with slots of every level and no list, who may so cast anything, and three heroes."""
    squares = ("at=0,0", "at=4,0", "at=5,0", "at=12,0") if placed else ("",) * 4
    people = (
        "Mage 40 init=20 ac=12 level=9 spell_dc=14 spell_attack=6 spell_mod=3"
        " spell_slots=4,3,3,3,2,1,1,1,1",
        "Ana 60 pc init=10 ac=15",
        "Bo 60 pc init=9",
        "Cy 60 pc init=8",
    )
    added = (f"add {who} {at}" for who, at in zip(people, squares, strict=True))
    return Story("d20", *added, "weapon Ana sword +5 1d8 slashing", "start", *lines)
