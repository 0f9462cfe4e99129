"""Recording what happens in a step, with each fact tied to the outcome that caused it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NamedTuple, cast

from tracker.engine.state.phrases import PARTIAL, UNTOLD, Phrases
from tracker.model.facts import Fact, Outcome, Person

if TYPE_CHECKING:
    from tracker.engine.state.fighter import Fighter


class Cause(NamedTuple):
    """The outcome that is being resolved, if there is one."""

    position: int | None = None  # among the facts
    secret: bool = False
    phrases: Phrases = UNTOLD


NO_CAUSE = Cause()
MEANS = ("with", "status")  # A forecast reads these terms, to say what did the damage.


def person_of(who: Fighter | None) -> Person | None:
    return who.person if who else None


def _is_unwitnessed(actor: Fighter | None, target: Fighter | None, *, is_attack: bool) -> bool:
    """Say whether the players know nothing of an outcome between these two."""
    if actor and actor.record.is_ours and not actor.unseen:
        return False
    # Whoever is attacked knows it, even if they cannot see by whom.
    concerned = [target] if is_attack and target else [actor, target]
    return any(who and who.unseen for who in concerned)


class _Causing:
    """A block in which every fact has one cause."""

    def __init__(self, recorder: Recorder, cause: Cause) -> None:
        self._recorder, self._cause = recorder, cause

    def __enter__(self) -> None:
        self._outer, self._recorder.cause = self._recorder.cause, self._cause

    def __exit__(self, *_: object) -> None:
        self._recorder.cause = self._outer


class Recorder:
    """The facts of one step. Unless `is_read`, only outcomes, damage and falls need recording."""

    def __init__(self, *, is_read: bool) -> None:
        self.facts: list[Fact] = []
        self.cause = NO_CAUSE
        self.is_read = is_read

    def add(self, fact: Fact, *, in_plain_sight: bool = False) -> None:
        """Record a fact. A fact with a secret cause is secret too, unless `in_plain_sight`."""
        fact.cause = self.cause.position
        fact.secret = fact.secret or (self.cause.secret and not in_plain_sight)
        self.facts.append(fact)

    def caused_by(self, cause: Cause) -> AbstractContextManager[None]:
        return _Causing(self, cause)

    def secretly(self, secret: bool = True) -> AbstractContextManager[None]:
        """Hide from the players the facts recorded in this block, and all that they set off."""
        return _Causing(self, self.cause._replace(secret=True) if secret else self.cause)

    def witnessed(self, is_seen: bool) -> AbstractContextManager[None]:
        """Tell the players of this block's facts if they can see them, whatever the cause."""
        return self.caused_by(self.cause._replace(secret=not is_seen))

    def is_the_work_of(self, who: Fighter) -> bool:
        """Say whether the outcome that is being resolved is that fighter's own."""
        actor = self._open_outcome.who
        return actor is not None and actor.id == who.id

    def outcome(
        self,
        verb: str,
        phrases: Phrases,
        actor: Fighter | None,
        target: Fighter | None = None,
        *,
        name: str = "",
        arguments: str = "",
        source: Fighter | None = None,
        is_attack: bool = False,
        secret: bool = False,
    ) -> AbstractContextManager[None]:
        """Record an outcome, as the cause of every fact that is recorded in this block.

        An outcome with a `name` is an action in its own right. Any other is part of its cause.
        """
        outcome = Outcome(person_of(actor), verb, person_of(target))
        outcome.is_action = bool(name)
        if self.is_read:
            outcome.name, outcome.arguments, outcome.phrase = name, arguments, phrases.success
            outcome.source = person_of(source)
            outcome.secret = secret or _is_unwitnessed(actor, target, is_attack=is_attack)
        self.add(outcome, in_plain_sight=outcome.is_action)
        return self.caused_by(Cause(len(self.facts) - 1, outcome.secret, phrases))

    @property
    def _open_outcome(self) -> Outcome:
        assert self.cause.position is not None, "no outcome is being resolved"
        return cast("Outcome", self.facts[self.cause.position])

    def settle(self, passed: bool, variant: str = "") -> None:
        """Record the result of the outcome that is being resolved."""
        outcome, phrases = self._open_outcome, self.cause.phrases
        if variant == PARTIAL:
            outcome.result = "partial"
        else:
            outcome.result = "success" if passed else "failure"
        if self.is_read:
            usual = phrases.success if passed else phrases.failure
            outcome.phrase = phrases.variants.get(variant, usual)

    def settle_by_parts(self, passed: Sequence[bool]) -> None:
        """Settle an action of several rolls. It is a partial success if only some of them pass."""
        if passed:
            self.settle(any(passed), PARTIAL if any(passed) and not all(passed) else "")

    def tell_as(self, variant: str) -> None:
        """Narrate the outcome that is being resolved with this variant of its phrases."""
        if self.is_read:
            self._open_outcome.phrase = self.cause.phrases.variants[variant]

    def mention(self, key: str, term: object) -> None:
        """Give the outcome that is being resolved a term for its phrases."""
        if term and (self.is_read or key in MEANS):
            self._open_outcome.terms[key] = str(term)
