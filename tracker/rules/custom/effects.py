"""The effects of a table's own action: table commands with a few placeholders in them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.checks import Result
from tracker.engine.actions.effects import Effect, Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.legality import bind
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.engine.step import perform
from tracker.language.parser import parse
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.text import listing

EFFECTS = ("damage", "hp", "status", "clear", "set", "counter", "place", "side", "scene", "note")
_PLACEHOLDER = re.compile(r"\{(\w*)\}")


def vet_effect(line: str) -> None:
    verb = line.partition(" ")[0]
    if verb not in EFFECTS:
        raise Refused(f'An effect cannot begin with "{verb}": use {listing(EFFECTS)}')
    for name in _PLACEHOLDER.findall(line):
        if name not in ("actor", "target", "margin"):
            raise Refused(f'There is no "{{{name}}}": use {{actor}}, {{target}} or {{margin}}')


def _filled_in(call: ActionCall, line: str, margin: int) -> str:
    target = call.get(TARGET) or call.actor
    words = {"actor": quote(call.actor.name), "target": quote(target.name), "margin": str(margin)}
    return f"{words['actor']}: {_PLACEHOLDER.sub(lambda found: words[found[1]], line)}"


def take_effect(call: ActionCall, line: str, margin: int) -> None:
    try:
        perform(call.fight, parse(call.fight, _filled_in(call, line, margin)), asking=False)
    except Refused as refusal:
        if not line.startswith("clear "):  # there may be nothing to clear
            raise Refused(f'The effect "{line}" failed: {refusal}') from None


class EffectLines(NamedTuple):
    always: Sequence[str] = ()
    success: Sequence[str] = ()
    failure: Sequence[str] = ()

    @property
    def all(self) -> list[str]:
        return [*self.always, *self.success, *self.failure]

    def given(self, *, passed: bool) -> list[str]:
        return [*self.always, *(self.success if passed else self.failure)]

    def resolve(self, call: ActionCall) -> None:
        passed, margin = call.roll() if call.check else (True, 0)
        for line in self.given(passed=passed):
            take_effect(call, line, abs(margin))

    def intent(self, good_statuses: Collection[str]) -> Intent:
        """Read off the first effect of a success that shows one."""
        for line in self.given(passed=True):
            verb, whom, rest = (*line.split(maxsplit=2), "", "")[:3]
            on_target = whom == "{target}"
            if verb == "place":
                return Intent.HINDER if on_target else Intent.MOVE
            if verb == "clear" or (verb == "hp" and rest.startswith("+")):
                return Intent.AID
            if verb in ("damage", "hp") and on_target:
                return Intent.HARM
            if verb == "status":
                good = rest.lower().lstrip('"').startswith(tuple(good_statuses))
                return Intent.AID if good or not on_target else Intent.HINDER
        return Intent.HANDLE

    def expected(self, call: ActionCall) -> list[Effect]:
        """The damage, healing and statuses that the lines would give, each as if it came first."""
        results = call.check.results() if call.check else [(Result(True, 0), 1.0)]
        chances: dict[str, float] = defaultdict(float)
        for (passed, margin), chance in results:
            for line in self.given(passed=passed):
                if line.startswith(("damage ", "hp ", "status ")):
                    chances[_filled_in(call, line, abs(margin))] += chance
        sums: dict[tuple[Fighter, Key | StatusRule], float] = defaultdict(float)
        for line, chance in chances.items():
            with suppress(Refused, NotGivenYet):  # it is refused when the action is taken
                for who, what, amount in bind(call.fight, parse(call.fight, line)).effects():
                    sums[who, what] += chance * amount
        return [Effect(who, what, amount) for (who, what), amount in sums.items()]
