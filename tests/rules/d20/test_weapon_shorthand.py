import pytest

from tests.tables import people, refusal


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("bite +7 2d6+4 piercing", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("bite 2d6+4 +7 piercing", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("bite 2d6 + 4 piercing +7", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("bite +7 2d6 +4 piercing", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("bite piercing +7 2d6+4", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("bite +7 piercing 2d6+4", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("+7 2d6+4 piercing bite", "bite bonus=7 damage=2d6+4 type=piercing"),
        ("fire bolt +5 1d10", "fire bolt bonus=5 damage=1d10"),
        ("fire bolt +5 1d10 fire", "fire bolt bonus=5 damage=1d10 type=fire"),
        ("sword +1 +5 1d8+4", "sword +1 bonus=5 damage=1d8+4"),
    ],
)
def test_the_words_come_in_any_order(words, line, new_table):
    table = new_table("add Troll 84", f"weapon Troll {words}", rules="d20")
    assert people(table)["Troll"]["weapons"] == [line]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("bite 2d6 +7", "could be added to the attack roll or to 2d6"),
        ("bite +7 2d6+1 +4", "Which of +7 and +4"),
        ("bite +7 2d6+4 piercing 1d6 fire", "damage2="),
        ("bite +7 2d6+4 piercing reach 10", "not one type of damage"),
        ("bite +7 4 piercing", "no dice"),
        ("+7 2d6+4", "no name"),
    ],
)
def test_words_that_could_mean_two_things_are_refused(words, reason, new_table):
    assert reason in refusal(new_table("add Troll 84", rules="d20"), f"weapon Troll {words}")
