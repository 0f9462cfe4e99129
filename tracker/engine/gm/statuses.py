"""Giving and ending statuses."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from attrs import evolve

from tracker.engine.actions.action import Action, Need, action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Expectation
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import Typed, Words
from tracker.engine.mechanics import durations
from tracker.engine.state.command import Argument
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.kinds import DOSE, SWITCH, TEXT, WHOLE, Number
from tracker.engine.state.names import matches, new_name, pick
from tracker.model.errors import Refused
from tracker.model.state import Expiry, Status
from tracker.model.status_notes import with_subject_from_note
from tracker.model.text import listing


class Deadline(NamedTuple):
    """The end of this round, or the start or end of someone's next turn."""

    at: Literal["round", "start", "end"]
    who: Fighter | None = None

    def __str__(self) -> str:
        return f"{self.at}:{self.who}" if self.who else self.at


class Until(Param[Deadline]):
    """A parameter for when a status ends. A command holds `round`, `start:ID` or `end:ID`."""

    def read(self, call: ActionCall, text: str) -> Deadline:
        return self._deadline(text, call.fight.named)

    def to_argument(self, value: Deadline) -> Argument:
        return f"{value.at}:{value.who.id}" if value.who else value.at

    def from_argument(self, call: ActionCall, argument: Argument) -> Deadline:
        return self._deadline(str(argument), call.fight.by_id)

    def _deadline(self, text: str, find: Callable[[str], Fighter]) -> Deadline:
        when, _, whose = text.partition(":")
        match when.lower():
            case "round" if not whose:
                return Deadline("round")
            case "start" if whose:
                return Deadline("start", find(whose))
            case "end" if whose:
                return Deadline("end", find(whose))
        raise Refused(f'until cannot be "{text}": choose round, start:NAME or end:NAME')


class StatusName(Words):
    """A status's name, which is the words up to the first number."""


def _known_statuses(call: ActionCall) -> list[str]:
    """Return the rules' statuses, and then the GM's own that someone has."""
    borne = (status.name for who in call.fight.everyone for status in who.record.statuses)
    return [*call.fight.rules.statuses, *borne]


STATUS = StatusName("status", _known_statuses, prompt="which, and how many rounds?")
PASSES = Typed("passes", Number(1, 10_000)).optional()
UNTIL = Until("until", keyed=True).optional()
STATUS_AMOUNT = Typed("amount", WHOLE, keyed=True).optional()
NOTE = Typed("note", TEXT, keyed=True, default="")
HIDDEN = Typed("hidden", SWITCH, keyed=True).optional()
DAMAGE_PER_TURN = Typed("damage", DOSE, keyed=True).optional()
HEALING_PER_TURN = Typed("heal", DOSE, keyed=True).optional()


def _status_given(call: ActionCall) -> StatusRule:
    return call.fight.rules.status(new_name(call[STATUS]).lower())


def _expiry(call: ActionCall) -> Expiry | None:
    deadline, passes = call[UNTIL], call[PASSES]
    if deadline:
        return Expiry(deadline.at, passes or 1, deadline.who.id if deadline.who else None)
    return durations.passes(call.fight, passes) if passes else None


def _dose(before: str, given: str | None) -> str:
    if given is None:
        return before
    return "" if given == "0" else given


class StatusTerms:
    """What a rule system adds to the `status` command. This base class adds nothing."""

    params: tuple[Param[Any], ...] = ()
    needs: tuple[Need, ...] = ()

    def amended(self, call: ActionCall, status: Status) -> Status:
        """Return the status with the amount, end, note and tie that this system gives it."""
        return status


def status_command(terms: StatusTerms) -> Action:
    return Action(
        "Status",
        "Give a status, for N passes or until something; it may hurt or heal each turn",
        lambda call: _give(call, terms),
        params=(
            *(WHO, STATUS, PASSES, UNTIL, STATUS_AMOUNT, NOTE, HIDDEN),
            *(DAMAGE_PER_TURN, HEALING_PER_TURN, *terms.params),
        ),
        needs=terms.needs,
        expects=lambda call: [Expectation(who, _status_given(call), 1) for who in call[WHO]],
    )


def _give(call: ActionCall, terms: StatusTerms) -> None:
    rule = _status_given(call)
    records = call.fight.state.combatants.values()
    in_use = (status.name for record in records for status in record.statuses)
    call.fight.warn_of_near_miss(rule.name, [*call.fight.rules.statuses, *in_use], "status")
    # After other facts, this is an effect of some command, and the roll is that command's own.
    if not call.fight.recorder.facts and (slip := call.fight.answers.typed("dmg")):
        call.fight.warn(f"dmg= is not used here; for damage each turn, give damage={slip}")

    def is_hidden_on(who: Fighter) -> bool:
        was_hidden = any(status.hidden for status in who.all_of(rule))
        return was_hidden if call[HIDDEN] is None else bool(call[HIDDEN])

    new = Status(
        rule.name,
        call[STATUS_AMOUNT],
        _expiry(call),
        note=call[NOTE],
        hidden=any(map(is_hidden_on, call[WHO])),
    )
    # Scripts name a prepared action with note=, as in `status Kara prepared note=attack`.
    with_subject = with_subject_from_note(new, call.fight.state.rules)
    if not with_subject.action or with_subject.action in call.fight.rules.verbs:
        new = with_subject
    new = terms.amended(call, new)
    for who in call[WHO]:
        # A status that is renewed stays a secret, and goes on hurting or healing.
        old = who.status(rule) or Status(rule.name)
        who.add_status(
            evolve(
                new,
                hidden=is_hidden_on(who),
                damage=_dose(old.damage, call[DAMAGE_PER_TURN]),
                damage_type=new.damage_type or old.damage_type,
                heal=_dose(old.heal, call[HEALING_PER_TURN]),
            )
        )


def _status_names(call: ActionCall) -> list[str]:
    names = (status.name for who in call[WHO] for status in [*who.statuses, *who.record.statuses])
    return list(dict.fromkeys(names))


class BorneStatus(Words):
    offers_all = True


BORNE_STATUS = BorneStatus("status", _status_names)


def has_nothing_to_clear(call: ActionCall) -> bool:
    """Say whether a complete `clear` command names a status that none of its fighters has."""
    return call.missing is None and not matches(call[BORNE_STATUS], _status_names(call))


@action("Clear", "End a status", params=(WHO, BORNE_STATUS))
def clear(call: ActionCall) -> None:
    whose = listing(map(str, call[WHO]), "and")
    name = pick(call[BORNE_STATUS], _status_names(call), f"{whose}: no status is called")
    rules = call.fight.rules
    causes = (rule for rule in rules.statuses.values() if name in rule.cleared_with)
    ending = [rules.status(name), *causes]
    bearers = [who for who in call[WHO] if any(map(who.status, ending))]
    if not bearers:
        raise Refused(f"{whose}: {name} follows from other values, so change those")
    for who in bearers:
        who.lose(*ending)
