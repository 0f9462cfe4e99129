"""A fight's difficulty by SRD 5.2's budgets, and the experience for each foe."""

from __future__ import annotations

from typing import NamedTuple

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.model.errors import Refused
from tracker.model.text import listing
from tracker.rules.d20.conditions import DEAD
from tracker.rules.d20.terms import NEW
from tracker.rules.d20.values import CHALLENGE, LEVEL, level_of

_FRACTIONAL_XP = {0.125: 25, 0.25: 50, 0.5: 100}
_XP: dict[float, int] = _FRACTIONAL_XP | dict(
    enumerate(
        (
            *(10, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
            *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
            *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
        )
    )
)
# Each has one hero's share of the budget, for levels 1 to 20.
_BUDGETS = {
    "low": (
        *(50, 100, 150, 250, 500, 600, 750, 1_000, 1_300, 1_600),
        *(1_900, 2_200, 2_600, 2_900, 3_300, 3_800, 4_500, 5_000, 5_500, 6_400),
    ),
    "moderate": (
        *(75, 150, 225, 375, 750, 1_000, 1_300, 1_700, 2_000, 2_300),
        *(2_900, 3_700, 4_200, 4_900, 5_400, 6_100, 7_200, 8_700, 10_700, 13_200),
    ),
    "high": (
        *(100, 200, 400, 500, 1_100, 1_400, 1_700, 2_100, 2_600, 3_100),
        *(4_100, 4_700, 5_400, 6_200, 7_800, 9_800, 11_700, 14_200, 17_200, 22_000),
    ),
}


def experience(who: Fighter) -> int:
    rating = who[CHALLENGE]
    return 0 if rating is None else _XP.get(rating, 0)


class Difficulty(NamedTuple):
    xp: int
    rating: str
    budgets: dict[str, int]
    left_out: list[str]  # the names of heroes with no level, and of foes with no challenge rating

    def __str__(self) -> str:
        budgets = ", ".join(f"{name} {xp:,}" for name, xp in self.budgets.items())
        rating = "beyond high" if self.rating == "beyond" else self.rating
        left_out = (
            f" Not counted, for want of a level or cr: {listing(self.left_out, 'and')}."
            if self.left_out
            else ""
        )
        return f"Difficulty: {rating}, at {self.xp:,} XP. The budgets are {budgets}.{left_out}"


def difficulty_of(fight: Fight) -> Difficulty:
    """Rate all the foes, fallen or not, against the living party."""
    people = [who for who in fight.order if who.record.takes_part]
    party = [who for who in people if who.record.is_ours and not who.has(DEAD)]
    foes = [who for who in people if not who.record.is_ours]
    heroes = [who for who in party if who[LEVEL]]
    if not heroes:
        raise Refused("No hero has a level; give them one, as in: set party level=5")
    if not (xp := sum(map(experience, foes))):
        raise Refused("No foe has a challenge rating; give one, as in: set Ogre cr=2")
    budgets = {
        name: sum(shares[level_of(who) - 1] for who in heroes) for name, shares in _BUDGETS.items()
    }
    rating = next((name for name, budget in budgets.items() if xp <= budget), "beyond")
    left_out = [
        *(who.name for who in party if who not in heroes),
        *(who.name for who in foes if not experience(who)),
    ]
    return Difficulty(xp, rating, budgets, left_out)


@action(
    "Difficulty",
    "Rate the fight by the foes' XP against the party's budgets; changes nothing",
    source=Source.BASE,
    generation=NEW,
    other_words="xp budget challenge balance",
)
def rate_the_fight(call: ActionCall) -> None:
    found = difficulty_of(call.fight)
    call.recorded = False
    call.report["difficulty"] = found._asdict()
    call.fight.say(str(found))
