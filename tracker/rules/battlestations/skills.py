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
from tracker.rules.battlestations.economy import is_a_free_move, preparation, takes_action
from tracker.rules.battlestations.rerolls import (
    rerolls_at_the_table,
    spend_luck,
    spend_luck_at_the_table,
)
from tracker.rules.battlestations.statuses import ASSISTED, CONFUSED, POPPED
from tracker.rules.battlestations.values import (
    ANY_SKILL,
    LUCK,
    OOC,
    PROFESSION,
    REROLL_DICE,
)

LOWEST_SUCCESS = 3  # A natural 2 always fails.


class SkillCheck(NamedTuple):
    who: Fighter
    skill: Stat[int]
    test: Threshold
    aside: str = ""  # anything else the palette should say

    @property
    def rerolls(self) -> int:
        """Return how many dice the fighter's profession lets them reroll in this skill."""
        return self.who[REROLL_DICE] if self.who[PROFESSION] == self.skill.name else 0

    @property
    def roll_to_match(self) -> int:
        """Return the natural roll that gives a margin of 0."""
        return self.test.difficulty - self.test.sum.bonus

    def unassisted(self) -> SkillCheck:
        """Return this check as it will be once an earlier check has used up the assists."""
        spec = self.test.sum
        terms = tuple(term for term in spec.modifiers if term != _assistance(self.who, self.skill))
        return self._replace(test=self.test._replace(sum=spec._replace(modifiers=terms)))

    def odds(self) -> Odds:
        notes = [str(self.test.aimed), "with reroll" if self.rerolls else "", self.aside]
        chance = _chance(max(LOWEST_SUCCESS, self.roll_to_match), self.rerolls)
        return Odds(chance, " · ".join(filter(None, notes)))

    def results(self) -> Results:
        roll_to_match, needed = self.roll_to_match, max(LOWEST_SUCCESS, self.roll_to_match)
        rolls = natural_roll_chances(needed, self.rerolls).items()
        return [
            (Result(natural >= needed, natural - roll_to_match), float(chance))
            for natural, chance in rolls
        ]

    def roll(self, fight: Fight, rival_margin: int | None = None) -> Result:
        """In a contest, Luck is also offered on a success that does not beat `rival_margin`."""
        who, needed = self.who, max(LOWEST_SUCCESS, self.roll_to_match)
        rolled = roll_dice(fight, self.test.aimed)

        def passed() -> bool:
            return rolled.total >= self.test.difficulty and rolled.roll.natural != 2

        def stakes() -> str | None:
            if passed() or needed > 12:
                return None
            short = self.test.difficulty - rolled.total
            return f"Missed by {short}" if short > 0 else "A natural 2 fails"

        def contested() -> str | None:
            if not passed() or rival_margin is None:
                return stakes()
            short = self.test.difficulty + rival_margin + 1 - rolled.total
            return (
                f"{short} short of winning"
                if 0 < short <= 12 - (rolled.roll.natural or 0)
                else None
            )

        if rolled.roll.typed and rerolls_at_the_table(who, rolled):
            if self.rerolls and (at_stake := stakes()):
                dice = "one die or both" if self.rerolls == 2 else "a die"
                owed = f"{who} is owed a professional reroll of {dice}"
                rolled.ask_for_reroll(who, at_stake, owed, "professional", most=self.rerolls)
            spend_luck_at_the_table(who, rolled, contested)
        else:
            if not rolled.roll.typed and self.rerolls and not passed():
                rolled.reroll(_best_reroll(rolled.roll.faces, needed, self.rerolls), "professional")
            to_win = (
                max(needed, self.roll_to_match + 1 + rival_margin)
                if rival_margin is not None
                else needed
            )
            spend_luck(who, rolled, min, contested, lambda: max(rolled.roll.faces) + 4 >= to_win)
        margin = rolled.total - self.test.difficulty
        failure = "a natural 2 fails" if margin >= 0 else "failure"
        rolled.report(f"success by {margin}" if passed() else failure)
        for status in _assists(who, self.skill):
            who.drop_status(status, quietly=True)
        return Result(passed(), margin)


def general_modifiers(who: Fighter) -> list[Modifier]:
    """Return the modifiers that apply to every skill check that the fighter makes."""
    return [
        *who.modifiers(ANY_SKILL),
        Modifier(-3 if space.load_count(who) else 0, "carrying"),
        Modifier(-who.fight[OOC], "OOC"),
    ]


def action_modifiers(call: ActionCall) -> list[Modifier]:
    """Return the actor's general modifiers, and those that were waiting for their next action."""
    terms = general_modifiers(call.actor)
    if prepared := preparation(call):
        terms.append(Modifier(_amount(prepared), "prepared"))
    if takes_action(call):
        hampered = [*call.actor.all_of(CONFUSED), *call.actor.all_of(POPPED)]
    else:
        hampered = call.actor.all_of(CONFUSED) if is_a_free_move(call.action) else []
    return terms + [Modifier(-_amount(status), status.name) for status in hampered]


def _check(
    who: Fighter, skill: Stat[int], difficulty: int, terms: Iterable[Modifier], name: str, why: str
) -> SkillCheck:
    modifiers = (*who.terms(skill), *terms, _assistance(who, skill))
    spec = RollSpec(name, skill.name.title(), who.id, TWO_D6, modifiers, spendable=LUCK.name)
    return SkillCheck(who, skill, Threshold(spec, difficulty, why))


def check_by(
    who: Fighter,
    skill: Stat[int],
    difficulty: int,
    *extra: Modifier,
    name: str = "roll",
    why: str = "",
) -> SkillCheck:
    """Return a check that is not part of the fighter's own action, such as a save."""
    terms = (*extra, *general_modifiers(who), *who.modifiers(CHECK))
    return _check(who, skill, difficulty, terms, name, why)


def own_check(
    call: ActionCall,
    skill: Stat[int],
    difficulty: int,
    *extra: Modifier,
    name: str = "roll",
    why: str = "",
    as_attack: bool = True,
) -> SkillCheck:
    """Return the actor's check for this action."""
    terms = (*extra, *call.check_modifiers(as_attack=as_attack))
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
    """Return which dice to reroll: the lower, or both if that is allowed and likelier to pass."""
    keeping_higher = Fraction(min(6, max(0, max(faces) + 7 - needed)), 6)
    both = dice == 2 and at_least(TWO_D6, needed) > keeping_higher
    return (0, 1) if both else (faces.index(min(faces)),)


@lru_cache(maxsize=256)
def natural_roll_chances(needed: int, rerolls: int) -> Mapping[int, Fraction]:
    """Return the chance of each final natural roll, if a failure is rerolled in the best way."""
    ways: dict[int, int] = defaultdict(int)
    for faces in product(range(1, 7), repeat=2):
        rerolled = _best_reroll(faces, needed, rerolls) if rerolls and sum(faces) < needed else ()
        kept = sum(face for index, face in enumerate(faces) if index not in rerolled)
        for thrown in product(range(1, 7), repeat=len(rerolled)):
            ways[kept + sum(thrown)] += 6 ** (2 - len(rerolled))
    return {natural: Fraction(count, 6**4) for natural, count in ways.items()}


@lru_cache(maxsize=256)
def _chance(needed: int, rerolls: int) -> Fraction:
    if rerolls:
        return tail(natural_roll_chances(needed, rerolls), needed)
    return at_least(TWO_D6, needed)
