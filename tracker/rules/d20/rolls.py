"""Attack rolls and saving throws, with whatever gives them advantage or disadvantage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tracker import dice
from tracker.dice import Dice, distribution
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Odds, Result, Results, Threshold, settle_by
from tracker.engine.actions.params.values import Flag
from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.rolling import Rolled, roll_dice
from tracker.engine.state.common import CHECK
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.rolls import D20, RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.text import listing
from tracker.model.weapon import Weapon
from tracker.rules.d20 import conditions, space
from tracker.rules.d20.conditions import (
    PRONE,
    RESTRAINED,
    UNCONSCIOUS,
    exhaustion,
    is_dodging,
    statuses_among,
)
from tracker.rules.d20.defences import armour_class, with_no_cover, with_the_best_cover
from tracker.rules.d20.spell_statuses import spell_statuses_on
from tracker.rules.d20.terms import CRITICAL, FEET
from tracker.rules.d20.values import (
    ATTACK,
    CRITICAL_RANGE,
    LEGENDARY_RESISTANCE,
    MAGIC_RESISTANCE,
    SAVES,
    has_trait,
)

_BEST = dice.parse("2d20kh1")._replace(text="best of 2d20")
_WORST = dice.parse("2d20kl1")._replace(text="worst of 2d20")
MISS, HIT, CRITICAL_HIT = Result(False, 0), Result(True, 0), Result(True, 1, CRITICAL)
_VERDICTS = {MISS: "a miss", HIT: "a hit", CRITICAL_HIT: "a critical hit"}

ADV, DIS = (
    Flag(word, [word], {in_full: word}, candidates=lambda call: ()).optional()
    for word, in_full in (("adv", "advantage"), ("dis", "disadvantage"))
)


class Edge(NamedTuple):
    """The reasons for advantage and for disadvantage. If there are both, they all cancel."""

    advantages: list[str]
    disadvantages: list[str]

    @staticmethod
    def given(call: ActionCall) -> Edge:
        return Edge(*(["the GM's word"] if call[word] else [] for word in (ADV, DIS)))

    @property
    def dice(self) -> Dice:
        if bool(self.advantages) == bool(self.disadvantages):
            return D20
        return _BEST if self.advantages else _WORST

    def __str__(self) -> str:
        reasons = {"advantage": self.advantages, "disadvantage": self.disadvantages}
        parts = [f"{kind}: {listing(why, 'and')}" for kind, why in reasons.items() if why]
        return "; ".join([*parts, "they cancel"] if len(parts) == 2 else parts)


def _as_reasons(who: Fighter, names: Iterable[str]) -> list[str]:
    return [f"{who} is {name}" for name in names]


def own_edge(who: Fighter, given: Edge | None = None) -> Edge:
    """Return `given` with whatever affects both the creature's attacks and its saves added."""
    edge = given or Edge([], [])
    if exhaustion(who) >= 3:
        edge.disadvantages.append(f"{who}'s exhaustion")
    return edge


# Attack rolls


def _added_dice(who: Fighter) -> list[Modifier]:
    return [
        Modifier(0, rule.name, rule.added_dice)
        for rule in spell_statuses_on(who)
        if rule.added_dice
    ]


def own_terms(who: Fighter) -> tuple[Modifier, ...]:
    """Return what the creature's statuses add to any saving throw."""
    return *who.modifiers(CHECK), *_added_dice(who)


def natural_of(rolled: Rolled, faces: Sequence[int]) -> int | None:
    """Return the face that the d20 showed, if it is known.

    A final figure does not say. The roller is asked if it may have been one of `faces`, which are
    those that would change the result.
    """
    if rolled.roll.natural is not None:
        return rolled.roll.natural
    least_added, most_added = rolled.spec.added_dice.bounds
    rest = rolled.total - rolled.spec.bonus
    lowest, highest = (min(20, max(1, rest - added)) for added in (most_added, least_added))
    if not (possible := [face for face in faces if lowest <= face <= highest]):
        return None
    asked = f"was that a natural {listing(map(str, possible), most=20)}?"
    is_so = offer(
        rolled.fight,
        "natural",
        f"{rolled.title}: {asked}",
        rolled.who,
        advised=False,
        for_player=ForPlayer(asked),
    )
    return possible[-1] if is_so else None


class AttackRoll(NamedTuple):
    """An attack roll, in which a natural 20 is a critical hit and a natural 1 is a miss."""

    spec: RollSpec
    ac: int
    hits_are_critical: bool
    critical_range: int  # the lowest face that is a critical hit
    is_melee: bool

    @property
    def has_advantage(self) -> bool:
        return self.spec.dice is _BEST

    @property
    def has_disadvantage(self) -> bool:
        return self.spec.dice is _WORST

    def odds(self) -> Odds:
        return Odds(1 - self._chances()[MISS], str(self.spec))

    def results(self) -> Results:
        return [(result, float(chance)) for result, chance in self._chances().items() if chance]

    def roll(self, fight: Fight) -> Result:
        return self.throw(fight)[0]

    def throw(self, fight: Fight) -> tuple[Result, int | None]:
        """Roll it, and return the result with the AC that would have turned the hit, if any."""
        rolled = roll_dice(fight, self.spec)
        meets_ac = rolled.total >= self.ac

        def result_of(natural: int | None) -> Result:
            return _result(natural, meets_ac, self.hits_are_critical, self.critical_range)

        special = (1, *range(self.critical_range, 21))
        natural = natural_of(
            rolled, [face for face in special if result_of(face) != result_of(None)]
        )
        rolled.report(_VERDICTS[result_of(natural)])
        is_certain = natural is not None and natural >= self.critical_range
        return result_of(natural), None if is_certain else rolled.total + 1

    def _chances(self) -> dict[Result, Fraction]:
        spec = self.spec
        return _chances(
            spec.dice,
            spec.added_dice,
            self.ac - spec.bonus,
            self.hits_are_critical,
            self.critical_range,
        )


def _result(
    natural: int | None, meets_ac: bool, hits_are_critical: bool, critical_range: int
) -> Result:
    if natural is not None and natural >= critical_range:
        return CRITICAL_HIT
    if natural == 1 or not meets_ac:
        return MISS
    return CRITICAL_HIT if hits_are_critical else HIT


@lru_cache(maxsize=512)
def _chances(
    thrown: Dice, added: Dice, needed: int, hits_are_critical: bool, critical_range: int
) -> dict[Result, Fraction]:
    chances = dict.fromkeys(_VERDICTS, Fraction())
    for natural, chance in distribution(thrown).items():
        for more, its_chance in distribution(added).items():
            result = _result(natural, natural + more >= needed, hits_are_critical, critical_range)
            chances[result] += chance * its_chance
    return chances


def is_shot(attacker: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Say whether the attack is ranged. With no map, a weapon that can be either is melee."""
    feet = space.feet_apart(attacker, target) or 0
    return not weapon.melee_reach or (bool(weapon.range) and feet > weapon.melee_reach)


def attack_roll(
    attacker: Fighter,
    weapon: Weapon,
    target: Fighter,
    given: Edge,
    situation: Sequence[Modifier],
) -> AttackRoll:
    feet, shot = space.feet_apart(attacker, target), is_shot(attacker, weapon, target)
    is_close = not shot if feet is None else feet <= FEET
    advantages, disadvantages = edge = own_edge(attacker, given)

    if space.is_invisible(attacker):
        advantages.append(f"{attacker} is invisible")
    disadvantages += _as_reasons(
        attacker, statuses_among(attacker, *conditions.ATTACK_WITH_DISADVANTAGE)
    )
    advantages += _as_reasons(target, statuses_among(target, *conditions.ATTACKED_WITH_ADVANTAGE))
    if space.is_invisible(target):
        disadvantages.append(f"{target} is invisible")
    if statuses_among(target, PRONE, UNCONSCIOUS):
        (advantages if is_close else disadvantages).append(f"{target} is prone")
    if is_dodging(target) and space.can_see_and_act(target, attacker):
        disadvantages.append(f"{target} is dodging")
    edges = {"adv": advantages, "dis": disadvantages, "": []}
    for rule in spell_statuses_on(attacker):
        edges[rule.attacks].append(f"{attacker} is {rule.name}")
    for rule in spell_statuses_on(target):
        edges[rule.attacked].append(f"{target} is {rule.name}")
    if has_trait(attacker, "pack-tactics") and space.has_an_ally_beside(attacker, target):
        advantages.append("pack tactics")
    if shot and feet and feet > weapon.normal_range:
        disadvantages.append("long range")
    if shot and (enemy := space.adjacent_enemy(attacker)):
        disadvantages.append(f"{enemy} is within 5 feet")

    critical = statuses_among(target, *conditions.HIT_CRITICALLY) if is_close else []
    ac = armour_class(target)
    asides = "; ".join(
        filter(None, [str(edge), *(f"a hit on the {name} is critical" for name in critical[:1])])
    )
    spec = RollSpec(
        "roll",
        f"{weapon} attack",
        attacker.id,
        edge.dice,
        (
            Modifier(weapon.bonus, weapon.name),
            *attacker.modifiers(ATTACK),
            *_added_dice(attacker),
            *situation,
        ),
        f"vs AC {ac}" + (f" ({asides})" if asides else ""),
        against=target.id,
    )
    return AttackRoll(spec, ac, bool(critical), attacker[CRITICAL_RANGE], is_melee=not shot)


# Saving throws


SAVING = Phrases(
    "force a save on {who}",
    "makes the {save}[ against {danger}]",
    "fails the {save}[ against {danger}]",
    {"legendary": "shrugs it off with legendary resistance"},
)


class SavingThrow(NamedTuple):
    """A saving throw, as a check that passes when the creature saves."""

    who: Fighter
    check: Threshold
    doomed_by: str  # a condition that fails it with no roll
    is_grave: bool = True  # The tracker would spend a legendary resistance on it.

    def odds(self) -> Odds:
        if self.doomed_by:
            return Odds(Fraction(), f"{self.who} is {self.doomed_by}, and fails")
        chance, working = self.check.odds()
        return Odds(chance, f"{self.who}: {working}")

    def results(self) -> Results:
        return [(Result(False, 0), 1.0)] if self.doomed_by else self.check.results()

    def roll(self, fight: Fight) -> Result:
        if self.doomed_by:
            fight.say(f"{self.who}'s {self.check.sum.purpose} fails, as they are {self.doomed_by}")
        elif (result := self.check.roll(fight)).passed:
            return result
        return (
            Result(True, 0, "legendary")
            if _uses_legendary_resistance(self.who, advised=self.is_grave)
            else Result(False, 0)
        )

    def named(self, purpose: str) -> SavingThrow:
        return self._replace(
            check=self.check._replace(sum=self.check.sum._replace(purpose=purpose))
        )

    @contextmanager
    def as_an_outcome(self, verb: str, *, name: str = "", secret: bool = False) -> Iterator[bool]:
        """Roll the save, and yield whether it passed.

        Facts recorded in the block are its effects.
        """
        fight = self.who.fight
        with fight.recorder.outcome(verb, SAVING, self.who, name=name, secret=secret):
            fight.recorder.mention("save", self.check.sum.purpose)
            yield settle_by(self, fight).passed


def _uses_legendary_resistance(who: Fighter, *, advised: bool) -> bool:
    left = who[LEGENDARY_RESISTANCE]
    prompt = f"{who} has failed. Use a legendary resistance, of {left} left?"
    if not left or who.down or not offer(who.fight, "resistance", prompt, who, advised=advised):
        return False
    who[LEGENDARY_RESISTANCE] = left - 1
    who.fight.say(f"{who} succeeds instead, with {left - 1} left")
    return True


def saving_throw(
    who: Fighter,
    ability: str,
    dc: int,
    name: str,
    given: Edge | None = None,
    *,
    magical: bool = False,
    ignores_cover: bool = False,
) -> SavingThrow:
    """Return a creature's saving throw. `name` is the key under which the GM types the roll."""
    advantages, disadvantages = edge = own_edge(who, given)
    if magical and who[MAGIC_RESISTANCE]:
        advantages.append("magic resistance")
    advantages += [rule.name for rule in spell_statuses_on(who) if ability in rule.good_saves]
    if ability == "dex":
        advantages += ["dodging"] if is_dodging(who) else []
        disadvantages += statuses_among(who, RESTRAINED)
    doomed = (
        statuses_among(who, *conditions.FAIL_STR_AND_DEX_SAVES) if ability in ("str", "dex") else []
    )
    with_cover = with_no_cover if ignores_cover else with_the_best_cover
    terms = (*with_cover(who, who.terms(SAVES[ability])), *own_terms(who))
    spec = RollSpec(name, f"{ability.title()} save", who.id, edge.dice, terms)
    return SavingThrow(who, Threshold(spec, dc, str(edge)), doomed[0] if doomed else "")


class FailedSave(NamedTuple):
    """A saving throw as the attacker sees it: a check that passes when the target fails."""

    save: SavingThrow

    def odds(self) -> Odds:
        chance, working = self.save.odds()
        return Odds(1 - chance, f"to fail: {working}")

    def results(self) -> Results:
        saves = float(self.save.odds().chance)
        return [(MISS, saves), (HIT, 1 - saves)]

    def roll(self, fight: Fight) -> Result:
        return MISS if self.save.roll(fight).passed else HIT
