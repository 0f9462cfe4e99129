"""Rolling dice within a step: typed by the GM, asked for, or drawn from the fight's seed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy

from tracker import dice
from tracker.dice import Roll
from tracker.engine.mechanics.choices import ask
from tracker.engine.state.answers import AnswerKey
from tracker.engine.state.common import DICE_MODE
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import NOTHING, ROLL_IT, ForPlayer, Question
from tracker.engine.state.recorder import person_of
from tracker.engine.state.rolls import RollSpec
from tracker.model import progress
from tracker.model.errors import BadAnswer
from tracker.model.facts import DiceRoll
from tracker.model.modifiers import Modifier
from tracker.narration.gm_log import roll_title

ADDED_DICE = "added"  # the name of the roll for a modifier's dice


def roll_dice(fight: Fight, spec: RollSpec, taker: Fighter | None = None) -> Rolled:
    """Roll the dice. `taker` is the roll's target, under whose name it may also be typed."""
    progress.stop_if_asked()
    return Rolled(fight, spec, taker)


def throws_own_dice(fight: Fight, who: Fighter | None) -> bool:
    """Say whether a person rolls real dice for this fighter, and so is asked what they show."""
    mode = fight[DICE_MODE]
    return mode == "ask" or (mode == "players" and who is not None and who.pc)


class Missed(PersonEvent):
    """A fighter's roll falls short. It is not yet final, so that any system may offer a reroll."""

    rolled: Rolled
    short_by: Callable[[], int]  # how far short the roll is, after any rerolls so far


class Rolled:
    """A roll whose dice have been thrown. It may be rerolled until it is reported."""

    def __init__(self, fight: Fight, spec: RollSpec, taker: Fighter | None = None) -> None:
        self.fight, self.spec, self.who = fight, spec, fight.get(spec.who)

        self.key = fight.answer_key(spec.name, self.who)
        if (
            taker
            and taker != self.who
            and (typed := fight.answers.withdraw_for(spec.name, taker.record))
        ):
            fight.answers.add({self.key.exact: typed})
        self.spent = 0  # of the spendable pool
        self.roll = self._typed() or self._drawn()
        self.rerolls: list[str] = []
        if self.roll.natural is not None and spec.all_dice is not spec.dice:
            self.spec = spec._replace(modifiers=tuple(map(self._as_rolled, spec.modifiers)))

    def _as_rolled(self, modifier: Modifier) -> Modifier:
        """Roll a modifier's dice. A final figure has them in it already."""
        if not modifier.dice:
            return modifier
        added = dice.parse(modifier.dice)
        spec = RollSpec(ADDED_DICE, f"{modifier.why} dice", self.spec.who, added)
        rolled = Rolled(self.fight, spec)
        rolled.keep()
        return Modifier(rolled.total, modifier.why)

    def aim_at(self, spec: RollSpec) -> None:
        """Make this the roll of a check. Any added dice stay as they have fallen."""
        has_added_dice = spec.all_dice is not spec.dice
        self.spec = spec._replace(modifiers=self.spec.modifiers) if has_added_dice else spec

    @property
    def total(self) -> int:
        return self.spec.total(self.roll)

    @property
    def title(self) -> str:
        return roll_title(self.who, self.spec.purpose, self.fight.get(self.spec.against))

    @property
    def as_the_player_sees_it(self) -> str:
        """Return the roll in words, without its modifiers or the number that it needs."""
        faces = f" ({', '.join(map(str, self.roll.faces))})" if self.roll.faces else ""
        # The purpose of a foe's roll could name the weapon of someone unseen.
        purpose = (
            self.spec.purpose if self.who and self.who.record.is_ours else "the roll against you"
        )
        return f"{purpose}: {self.total}{faces}"

    def copy_for(self, who: Fighter, *, by_name: bool = False) -> Rolled:
        """Return one fighter's copy of a shared roll, which `rerolled@Kara=` can replace.

        With `by_name`, the roll's own name can replace it too, as in `dmg@Kara=`.
        """
        own = copy(self)
        own.spec = self.spec._replace(
            name="rerolled", purpose=f"share of the {self.spec.purpose}", who=who.id, prompted=False
        )
        own.who = who
        own.key, own.rerolls = self.fight.answer_key("rerolled", who), []
        self.spent = 0  # Only the first fighter to take the roll pays for it.
        answers = self.fight.answers
        if by_name and (text := answers.withdraw_for(self.spec.name, who.record)):
            is_figure = not self.spec.dice.terms and not text.startswith("=")
            answers.add({own.key.exact: f"={text}" if is_figure else text})
        if typed := own._typed():
            own.roll, own.rerolls = typed, [f"a reroll of {self.total}"]
        return own

    def reroll(self, positions: Iterable[int], why: str) -> None:
        """Reroll the dice at these positions. The dice must all be of one size and not explode."""
        seed = self._seed(self.fight.answer_key(f"{self.spec.name}_again", self.who))
        faces = list(self.roll.faces)
        for position in positions:
            faces[position] = dice.face(self.spec.dice.terms[0].faces, f"{seed}/{position}")
        self.rerolls.append(f"{why} reroll of [{' '.join(map(str, self.roll.faces))}]")
        self.roll = dice.from_faces(self.spec.dice, faces)

    def reroll_all(self, why: str) -> None:
        seed = self._seed(self.fight.answer_key(f"{self.spec.name}_again", self.who))
        self.rerolls.append(f"{why} reroll of {self.total}")
        self.roll = dice.roll(self.spec.dice, seed)

    def ask_for_reroll(
        self, who: Fighter, stakes: str, offer: str, why: str, most: int | None = None
    ) -> bool:
        """Offer a reroll of real dice, and say whether it was taken. Only the GM reads `stakes`."""
        key, spec = self.fight.answer_key("again", who), self.spec._replace(spendable="")
        prompt = f"{self.title}: {spec.tell(self.roll)}. {stakes}. {offer}"
        question = Question(
            key.exact,
            prompt,
            who=who.id,
            dice=spec,
            optional=True,
            is_reroll=True,
            for_player=ForPlayer(f"{self.as_the_player_sees_it}. {offer}."),
        )
        text = self.fight.answers.get(key)
        if text is None:
            text = ask(self.fight, question)
        if text in (None, NOTHING, ROLL_IT):
            return False
        try:
            roll = dice.read_typed(spec.dice, str(text))
        except dice.DiceError as error:
            raise BadAnswer(f'"{text}" is not possible: {error}') from None
        changed = (Counter(roll.faces) - Counter(self.roll.faces)).total() if self.roll.faces else 0
        if most and changed > most:
            raise BadAnswer(f'"{text}" changes {changed} dice, and this reroll is of {most}')
        self.rerolls.append(f"{why} reroll of {self.total}")
        self.roll = roll
        return True

    def report(self, verdict: str = "") -> int:
        """Record the roll, keep it for the recalled line, and return its total."""
        spec, roll = self.spec, self.roll
        if not self.fight.recorder.is_read:
            return self.total
        if spec.dice.terms or spec.bonus:
            target = self.fight.get(spec.against)
            self.fight.recorder.add(
                DiceRoll(
                    person_of(self.who),
                    spec.purpose,
                    self.total,
                    *spec.shown_dice(roll),
                    modifiers=tuple(term for term in spec.modifiers if term.amount),
                    goal=spec.goal,
                    verdict=verdict,
                    against=person_of(target),
                    rerolls=tuple(self.rerolls),
                    thrown=self._thrown(),
                )
            )
        self.keep()
        return self.total

    def keep(self) -> None:
        """Keep the roll for the recalled line."""
        spec, roll = self.spec, self.roll
        if spec.dice.terms or roll.typed:
            typed = f"={roll.total}" if roll.natural is None else str(roll.natural)
            spent = f"{spec.spendable[:1]}{self.spent}" if self.spent else ""
            self.fight.answers.keep(self.key, (",".join(map(str, roll.faces)) or typed) + spent)

    def _thrown(self) -> tuple[int, ...]:
        roll, terms, sides = self.roll, self.spec.dice.terms, self.spec.dice.sides
        if sides and roll.faces:
            return len(roll.faces), sides, sum(roll.faces)
        plain = all(term.kept == term.number and not term.explodes for term in terms)
        if sides and plain and roll.natural is not None:
            return sum(term.number for term in terms), sides, roll.natural
        return ()

    def _drawn(self) -> Roll:
        if thrower := self.fight.context.thrower:
            return thrower(self.spec.dice, self.key.stable)
        return dice.roll(self.spec.dice, self._seed(self.key))

    def _seed(self, key: AnswerKey) -> str:
        state = self.fight.state
        return f"{state.seed}/{state.commands}/{key.stable}"

    def _typed(self) -> Roll | None:
        spec, text = self.spec, self.fight.answers.get(self.key)
        if (
            text is None
            and spec.dice.terms
            and spec.prompted
            and throws_own_dice(self.fight, self.who)
        ):
            question = Question(
                self.key.exact,
                self.title,
                who=spec.who,
                dice=spec,
                optional=True,
                wants_total=bool(self.who and self.fight.rules.base.is_asked_for_totals(self.who))
                and spec.name != ADDED_DICE,
                for_player=ForPlayer(f"Roll for {spec.purpose}"),
            )
            text = ask(self.fight, question)
        if text is None or text == ROLL_IT or not (spec.dice.terms or text.startswith("=")):
            return None
        try:
            roll, self.spent = spec.read(text)
        except dice.DiceError as error:
            if self.fight.answers.borrowed(self.key):
                return None
            raise BadAnswer(f'"{spec.name}={text}" is not possible: {error}') from None
        return roll
