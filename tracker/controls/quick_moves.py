"""Short codes for a game in which any hero moves at any time: `Vd9` is Vex, Defend, a roll of 9."""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import ascii_uppercase

from tracker.engine.actions.intent import Intent
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.words import quote
from tracker.table.views import offers
from tracker.table.views.choices import Choice

_CODE = re.compile(r"(?P<hero>[A-Z])(?:(?P<move>[a-z])(?P<roll>=|[0-9]{0,2}))?")
_ONE_KEY_TOTALS = {"0": "10", "1": "11", "=": "12"}  # Two dice never show 0 or 1.


class QuickMoves:
    def __init__(self, fight: Fight, target: Fighter | None) -> None:
        self._fight, self._target = fight, target
        self.verbs = book_of(fight).system.presentation.quick_moves(fight) if fight.running else {}
        self._heroes: dict[str, Fighter] = {}
        for hero in (who for who in fight.everyone if who.pc and self.verbs):
            letters = (
                letter for letter in hero.name.upper() + ascii_uppercase if "A" <= letter <= "Z"
            )
            if free := next((letter for letter in letters if letter not in self._heroes), None):
                self._heroes[free] = hero

    def listed(self) -> list[Choice]:
        """Return each hero's possible moves, beginning with whoever has the spotlight."""
        letters = sorted(
            self._heroes, key=lambda letter: self._heroes[letter] != self._fight.active
        )
        return [choice for letter in letters for choice in self._possible_for(letter)]

    def _possible_for(self, letter: str) -> Iterator[Choice]:
        for move in self.verbs:
            if (offer := self._offer(letter, move)).is_possible:
                yield offer.choice(f"{self._heroes[letter]} can", letter + move)

    def _offer(self, letter: str, move: str) -> offers.Offer:
        fight, hero = self._fight, self._heroes[letter]
        action = book_of(fight).actions[self.verbs[move]]
        offer = offers.of_action(fight, action, hero, self._target)
        if action.intent is Intent.HARM and self._target and self._target.side == hero.side:
            # A code is typed without looking, so it must not shoot a friend who is selected.
            enemies = [who for who in fight.order if who.is_enemy_of(hero)] or [hero]
            enemy = min(enemies, key=lambda who: (who.out, who.record.hidden))
            return offers.of_line(fight, f"{offer.line} {quote(enemy.name)}")
        return offer

    def found_by(self, typed: str) -> list[Choice]:
        if not (code := _CODE.fullmatch(typed)) or code["hero"] not in self._heroes:
            return []
        if code["move"] is None:
            return list(self._possible_for(code["hero"]))
        if code["move"] not in self.verbs:
            return []
        offer, roll = self._offer(code["hero"], code["move"]), code["roll"]
        row = offer.described._replace(group=self._heroes[code["hero"]].name)
        if not roll or row.refusal or not offer.action.check:
            return [row]
        total = _ONE_KEY_TOTALS.get(roll, roll)
        return [
            row._replace(value=f"{offer.line} roll={total}", label=f"{row.label}, rolling {total}")
        ]
