"""The odds, against icepool."""

from itertools import product

import pytest
from icepool import Die, d, d20, highest, lowest

from tests.rules.d20.cast import duel

D20S = {"": d20, "adv": highest(d20, d20), "dis": lowest(d20, d20)}


def attack_damage(thrown, bonus, ac, hit, critical):
    def dealt(natural):
        if natural == 20:
            return critical
        return hit if natural > 1 and natural + bonus >= ac else 0

    return thrown.map(dealt)


def reported(story, line):
    report = story.do(f"odds {line}").last.report
    return report["chance"], report.get("damage", 0)


def close_to(*figures):
    return pytest.approx(tuple(map(float, figures)), abs=1e-4)


@pytest.mark.parametrize("edge", D20S)
def test_an_attack_at_every_armour_class(edge):
    story = duel()
    for ac in range(1, 30):
        damage = attack_damage(D20S[edge], 5, ac, d(8) + 3, 2 @ d(8) + 3)
        story.do(f"set Troll ac={ac}")
        assert reported(story, f"attack Troll {edge}") == close_to(
            damage.probability(">", 0), damage.mean()
        )


def test_two_types_of_damage_with_a_resistance_a_vulnerability_and_temporary_hp():
    story = duel(
        "weapon Isolde sword damage2=6d6 type2=fire",
        "set Troll resist=slashing vulnerable=fire cover=20",
    )
    hit, critical = ((n @ d(8) + 3) // 2 + 2 * ((6 * n) @ d(6)) for n in (1, 2))
    damage = attack_damage(d20, 5, 15, hit, critical).map(lambda total: max(0, total - 20))
    assert reported(story, "attack Troll") == close_to(0.55, damage.mean())


def test_every_hit_on_the_paralyzed_is_critical():
    critical = 2 @ d(8) + 3
    damage = attack_damage(D20S["adv"], 5, 15, critical, critical)
    assert reported(duel("status Troll paralyzed"), "attack Troll") == close_to(
        0.7975, damage.mean()
    )


def test_a_multiattack_is_the_sum_of_its_attacks():
    bite, claw = (attack_damage(d20, 7, 17, n @ d(6) + 4, (2 * n) @ d(6) + 4) for n in (1, 2))
    assert reported(duel("next"), "multiattack Isolde") == close_to(0.55, (bite + 2 @ claw).mean())


@pytest.mark.parametrize(("edge", "dc"), list(product(D20S, (1, 8, 15, 21, 25))))
def test_a_save_and_a_breath_of_many_dice(edge, dc):
    story = duel(
        f"weapon Isolde breath damage=18d6 type=fire save=dex dc={dc}", "set Troll resist=fire"
    )
    saves = (D20S[edge] + 1).probability(">=", dc)
    damage = (D20S[edge] + 1).map(lambda total: Die([18 @ d(6)]) // (2 if total >= dc else 1) // 2)
    assert reported(story, f"attack Troll with=breath {edge}") == close_to(1 - saves, damage.mean())
    assert story.chance(f"saving-throw Troll dex {dc} {edge}") == round(float(saves), 4)
