"""The odds, against icepool."""

from itertools import product

import pytest
from icepool import Die, d, d20, highest, lowest

from tests.rules.d20.cast import casting, duel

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


def saved_against(damage, bonus, dc, on_a_save):
    return (d20 + bonus >= dc).if_else(damage.map(on_a_save), damage)


@pytest.mark.parametrize("edge", D20S)
@pytest.mark.parametrize(("status", "added"), [("blessed", d(4)), ("baned", -d(4))])
def test_a_blessing_or_a_bane(edge, status, added):
    story = duel(f"status Isolde {status}")
    hits = D20S[edge].map(lambda face: face == 20 if face in (1, 20) else face + 5 + added >= 15)
    assert reported(story, f"attack Troll {edge}")[0] == pytest.approx(
        hits.probability(True), abs=1e-4
    )
    saves = (D20S[edge] + 2 + added >= 14).probability(True)
    assert reported(story, f"saving-throw Isolde con 14 {edge}")[0] == pytest.approx(
        saves, abs=1e-4
    )


@pytest.mark.parametrize("slot", [3, 5, 9])
def test_a_fireball_on_someone_plain_and_on_someone_who_resists_and_evades(slot):
    story, damage = casting("set Bo resist=fire traits=evasion dex_save=7"), (5 + slot) @ d(6)
    plain = saved_against(damage, 0, 14, lambda amount: amount // 2)
    nimble = (d20 + 7 >= 14).if_else(0, damage // 2 // 2)
    assert reported(story, f"cast fireball 5,0 slot={slot}") == close_to(
        0.65, plain.mean() + nimble.mean()
    )


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_a_cantrip_by_the_casters_level(level, dice):
    story = casting(f"set Mage level={level} traits=agonizing-blast")
    bolt = attack_damage(d20, 6, 15, dice @ d(10), 2 * dice @ d(10))
    beam = attack_damage(d20, 6, 15, d(10) + 3, 2 @ d(10) + 3)
    assert reported(story, "cast fire-bolt Ana") == close_to(0.6, bolt.mean())
    assert reported(story, "cast eldritch-blast Ana") == close_to(0.6, dice * beam.mean())


def test_a_spell_of_two_types_against_one_resistance():
    fails = (2 @ d(8)) + (4 @ d(6)) // 2
    saves = (2 @ d(8)) // 2 + (4 @ d(6)) // 2 // 2
    story = casting("set Cy resist=cold")
    assert reported(story, "cast ice-storm 12,0") == close_to(
        0.65, (d20 >= 14).if_else(saves, fails).mean()
    )


def test_a_sneak_attack_goes_with_the_first_of_two_hits():
    def total(first, second):
        faces = [face for face in (first, second) if face == 20 or face + 5 >= 15]
        times = [2 if face == 20 else 1 for face in faces]
        return sum(times) * 4.5 + 3 * len(times) + sum(times[:1]) * 7

    best = D20S["adv"].items()
    mean = sum(total(a, b) * ways * more for (a, ways), (b, more) in product(best, best)) / 400**2
    story = duel("set Isolde traits=sneak-attack sneak_dice=2 multiattack=2")
    assert reported(story, "multiattack Troll adv")[1] == pytest.approx(mean, abs=1e-4)
