"""The skill check, with professional rerolls and Luck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tracker.engine.actions.action import CheckRule
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Odds, Result, Results, Threshold, at_least, tail
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import CHECK
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import preparation, takes_action
from tracker.rules.battlestations.rerolls import is_asked, spend_luck, spend_luck_at_the_table
from tracker.rules.battlestations.statuses import ASSISTED, CONFUSED, POPPED
from tracker.rules.battlestations.values import (
    ANY_SKILL,
    LUCK,
    OOC,
    PROFESSION,
    REROLL_DICE,
)

LOWEST_SUCCESS = 3  # a natural 2 always fails


class SkillCheck(NamedTuple):
    who: Fighter
    skill: Stat[int]
    test: Threshold
    aside: str = ""  # anything else the palette should say

    @property
    def rerolls(self) -> int:
        """How many dice their profession lets them throw again."""
        return self.who[REROLL_DICE] if self.who[PROFESSION] == self.skill.name else 0

    @property
    def shortfall(self) -> int:
        """The natural roll that gives a margin of 0."""
        return self.test.difficulty - self.test.sum.bonus

    def unassisted(self) -> SkillCheck:
        """As it will be once an earlier check has used up their assists."""
        spec = self.test.sum
        terms = tuple(term for term in spec.modifiers if term != _assistance(self.who, self.skill))
        return self._replace(test=self.test._replace(sum=spec._replace(modifiers=terms)))

    def odds(self) -> Odds:
        notes = [str(self.test.aimed), "with reroll" if self.rerolls else "", self.aside]
        chance = _chance(max(LOWEST_SUCCESS, self.shortfall), self.rerolls)
        return Odds(chance, " · ".join(filter(None, notes)))

    def results(self) -> Results:
        shortfall, needed = self.shortfall, max(LOWEST_SUCCESS, self.shortfall)
        rolls = naturals(needed, self.rerolls).items()
        return [
            (Result(natural >= needed, natural - shortfall), float(chance))
            for natural, chance in rolls
        ]

    def roll(self, fight: Fight) -> Result:
        who, needed = self.who, max(LOWEST_SUCCESS, self.shortfall)
        rolled = roll_dice(fight, self.test.aimed)

        def passed() -> bool:
            return rolled.total >= self.test.difficulty and rolled.roll.natural != 2

        def stakes() -> str | None:
            if passed() or needed > 12:
                return None
            short = self.test.difficulty - rolled.total
            return f"Missed by {short}" if short > 0 else "A natural 2 fails"

        if rolled.roll.typed and is_asked(who, rolled):
            if self.rerolls and (at_stake := stakes()):
                dice = "one die or both" if self.rerolls == 2 else "a die"
                owed = f"{who} is owed a professional reroll of {dice}"
                rolled.ask_for_reroll(who, f"{at_stake}. {owed}", "professional", most=self.rerolls)
            spend_luck_at_the_table(who, rolled, stakes)
        else:
            if not rolled.roll.typed and self.rerolls and not passed():
                rolled.reroll(_best_reroll(rolled.roll.faces, needed, self.rerolls), "professional")
            spend_luck(who, rolled, min, stakes, lambda: max(rolled.roll.faces) + 4 >= needed)
        margin = rolled.total - self.test.difficulty
        failure = "a natural 2 fails" if margin >= 0 else "failure"
        rolled.report(f"success by {margin}" if passed() else failure)
        for status in _assists(who, self.skill):
            who.drop_status(status, quietly=True)
        return Result(passed(), margin)


def burdens(who: Fighter) -> list[Modifier]:
    """What weighs on every check of theirs."""
    return [
        *who.modifiers(ANY_SKILL),
        Modifier(-3 if space.loads(who) else 0, "carrying"),
        Modifier(-who.fight[OOC], "OOC"),
    ]


def action_modifiers(call: ActionCall) -> list[Modifier]:
    """Their burdens, and what was waiting for their next action."""
    terms = burdens(call.actor)
    if prepared := preparation(call):
        terms.append(Modifier(_amount(prepared), "prepared"))
    if takes_action(call):
        hampered = [*call.actor.all_of(CONFUSED), *call.actor.all_of(POPPED)]
        terms += [Modifier(-_amount(status), status.name) for status in hampered]
    return terms


def _check(
    who: Fighter, skill: Stat[int], difficulty: int, terms: Iterable[Modifier], name: str, why: str
) -> SkillCheck:
    assisted = _assistance(who, skill)
    every = (*who.terms(skill), *terms, assisted)
    spec = RollSpec(name, skill.name.title(), who.id, TWO_D6, every, spendable=LUCK.name)
    return SkillCheck(who, skill, Threshold(spec, difficulty, why))


def check_by(
    who: Fighter,
    skill: Stat[int],
    difficulty: int,
    *extra: Modifier,
    name: str = "roll",
    why: str = "",
) -> SkillCheck:
    """A check that is no action of theirs, such as a save."""
    return _check(who, skill, difficulty, (*extra, *burdens(who), *who.modifiers(CHECK)), name, why)


def own_check(
    call: ActionCall,
    skill: Stat[int],
    difficulty: int,
    *extra: Modifier,
    name: str = "roll",
    why: str = "",
    as_attack: bool = True,
) -> SkillCheck:
    """The actor's check for this action."""
    terms = (*extra, *call.situation(as_attack=as_attack))
    return _check(call.actor, skill, difficulty, terms, name, why)


def _amount(status: Status) -> int:
    return 1 if status.amount is None else status.amount


def _assists(who: Fighter, skill: Stat[int]) -> list[Status]:
    return [status for status in who.all_of(ASSISTED) if status.about in (skill.name, "")]


def _assistance(who: Fighter, skill: Stat[int]) -> Modifier:
    return Modifier(sum(map(_amount, _assists(who, skill))), ASSISTED.name)


def versus(skill: Stat[int], difficulty: int) -> CheckRule:
    text = f"{skill.name.title()} vs {difficulty}"
    return CheckRule(text, lambda call: own_check(call, skill, difficulty))


def _best_reroll(faces: tuple[int, ...], needed: int, dice: int) -> tuple[int, ...]:
    """The lower die, or both where that is allowed and likelier to succeed."""
    keeping_higher = Fraction(min(6, max(0, max(faces) + 7 - needed)), 6)
    both = dice == 2 and at_least(TWO_D6, needed) > keeping_higher
    return (0, 1) if both else (faces.index(min(faces)),)


@lru_cache(maxsize=256)
def naturals(needed: int, rerolls: int) -> Mapping[int, Fraction]:
    """The chance of each final natural roll, when a failure is rerolled as well as it can be."""
    ways: dict[int, int] = defaultdict(int)
    for faces in product(range(1, 7), repeat=2):
        again = _best_reroll(faces, needed, rerolls) if rerolls and sum(faces) < needed else ()
        kept = sum(face for at, face in enumerate(faces) if at not in again)
        for thrown in product(range(1, 7), repeat=len(again)):
            ways[kept + sum(thrown)] += 6 ** (2 - len(again))
    return {natural: Fraction(count, 6**4) for natural, count in ways.items()}


@lru_cache(maxsize=256)
def _chance(needed: int, rerolls: int) -> Fraction:
    return tail(naturals(needed, rerolls), needed) if rerolls else at_least(TWO_D6, needed)
