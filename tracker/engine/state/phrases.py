"""The phrases that narrate an action. Each action declares its phrases beside its rule."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from attrs import Factory, frozen

from tracker.engine.state.keys import StatusRule
from tracker.narration.grammar import placeholders

CUT_SHORT = "cut short"  # the variant for an attempt that something else stops
PARTIAL = "partial"  # the variant for a partial success


@frozen(eq=False, slots=False)
class Phrases:
    """The phrases that narrate an action, such as `misses {target}[ with the {with}]`.

    Each phrase follows the actor's name. A name in braces is a parameter, or a term that the
    resolver mentions. A part in brackets is left out when it has no value. If a phrase is empty,
    only the action's changes are told.
    """

    plan: str  # as an order, such as `attack {target}`
    success: str
    failure: str = ""
    variants: Mapping[str, str] = Factory(dict)  # for PARTIAL, or a special result such as a parry
    implies: tuple[StatusRule, ...] = ()  # statuses whose change the phrases have already told

    @classmethod
    def attempt(cls, plan: str, success: str, *implies: StatusRule, **variants: str) -> Phrases:
        """Return the phrases of an action whose failure is told as `fails to` and its plan."""
        return cls(
            plan, success, f"fails to {plan}", {CUT_SHORT: f"tries to {plan}", **variants}, implies
        )

    @cached_property
    def terms(self) -> frozenset[str]:
        """Return the names in braces in the success, failure and variant phrases."""
        told = (self.success, self.failure, *self.variants.values())
        return frozenset(name for phrase in told for name in placeholders(phrase))


UNTOLD = Phrases("", "")


def hit_or_miss(plan: str, means: str = "[ with the {with}]", **variants: str) -> Phrases:
    return Phrases(plan, f"hits {{target}}{means}", f"misses {{target}}{means}", variants)
