"""A table's own species, gear, statuses and actions, read from data that is never run as code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from attrs import evolve

from tracker import dice
from tracker.engine.actions import needs
from tracker.engine.actions.action import Action, CheckRule, Need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check, Threshold
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.common import SPECIES
from tracker.engine.state.gear import ITEM_VALUES
from tracker.engine.state.keys import Key, Settable, Setting, Source, StatusRule, read_settings
from tracker.engine.state.kinds import (
    DOSE,
    NAME,
    NOTATION,
    SWITCH,
    TEXT,
    WHOLE,
    Catalogue,
    ListOf,
    OneOf,
    is_numeric,
    merged,
    read_dice,
)
from tracker.engine.state.names import existing, new_name
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused
from tracker.model.text import hint
from tracker.rules.custom.announcements import announcements_of
from tracker.rules.custom.effects import EffectLines, validate_effect

SECTIONS = ("species", "gear", "statuses", "actions")
_STATUS_NEED = re.compile(r"(target )?(is not|is|not) (.+)")


_TOLD = Phrases(
    "use {name}[ on {target}]", "uses {name}[ on {target}]", "fails with {name}[ against {target}]"
)


def _settings(**kinds: Any) -> dict[str, Setting[Any]]:
    return {key: Setting(key, kind, None) for key, kind in kinds.items()}


class _Lines(ListOf[str]):
    def read(self, raw: object, key: str, rules: Catalogue) -> tuple[str, ...]:
        return super().read([raw] if isinstance(raw, str) else raw, key, rules)


_STATUS = _settings(summary=TEXT, out=SWITCH, good=SWITCH, modifiers=TEXT, damage=DOSE, heal=DOSE)
_CHECK = _settings(value=NAME, against=TEXT, dice=NOTATION)
_ACTION = _settings(
    summary=TEXT,
    cost=TEXT,
    target=SWITCH,
    shot=SWITCH,
    intent=OneOf(*map(str, Intent)),
    needs=ListOf(NAME),
    check=TEXT,
) | _settings(effects=_Lines(TEXT), success=_Lines(TEXT), failure=_Lines(TEXT))


@contextmanager
def _naming_the_place(place: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"In {place}: {refusal}") from None


def _table(data: object, name: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Refused(f"{name} must be a table of keys and values")
    return dict(data)


class TableRules(Ruleset):
    def __init__(self, data: Mapping[str, Any], book: Rulebook) -> None:
        """Read the table's rules from `data`. `book` holds the rules that they add to."""
        self.book = book
        self.numeric = [key for key, stat in book.values.items() if is_numeric(stat.kind)]
        common = (self._species, self._gear, self._status, self._action)
        readers = dict(zip(SECTIONS, common, strict=True)) | dict(book.system.table_sections)
        read: dict[str, dict[str, Any]] = {section: {} for section in readers}
        self._own_statuses = read["statuses"]
        for section in data:
            if section not in readers:
                raise Refused(f'There is no section "{section}"{hint(section, readers)}')
        for section, reader in readers.items():
            for name, entry in _table(data.get(section, {}), section).items():
                with _naming_the_place(f"[{section}.{name}]"):
                    read[section][new_name(name)] = reader(new_name(name), _table(entry, name))
        self.table_entries = {section: read[section] for section in book.system.table_sections}
        self.species, self.gear = read["species"], read["gear"]
        self.statuses, self.actions = [*read["statuses"].values()], [*read["actions"].values()]
        self.values = [SPECIES] if self.species else []

    def _read(self, entry: Mapping[str, Any], known: Mapping[str, Settable]) -> dict[str, Any]:
        return merged({}, read_settings(entry, known, self.book))

    def _species(self, name: str, entry: dict[str, Any]) -> dict[str, Any]:
        return self._read(
            entry, {key: stat for key, stat in self.book.values.items() if key != "species"}
        )

    def _gear(self, name: str, entry: dict[str, Any]) -> dict[str, Any]:
        return self._read(entry, ITEM_VALUES)

    def _status(self, name: str, entry: dict[str, Any]) -> StatusRule:
        in_use = (key.name for rule in self.book.statuses.values() for key in rule.modifiers)
        modifiable = _settings(
            **dict.fromkeys(["check", "init", "damage", *self.numeric, *in_use], WHOLE)
        )
        modifiers = self._read(_table(entry.pop("modifiers", {}), "modifiers"), modifiable)
        shipped = self.book.status(name.lower())
        rule = StatusRule(shipped.name) if shipped.generation else shipped
        changed = {**rule.modifiers, **{Key(key): amount for key, amount in modifiers.items()}}
        return evolve(rule, modifiers=changed, source=Source.TABLE, **self._read(entry, _STATUS))

    def _action(self, name: str, entry: dict[str, Any]) -> Action:
        check = (
            self._read(_table(entry.pop("check"), "check"), _CHECK) if "check" in entry else None
        )
        given = self._read(entry, _ACTION)
        effects = EffectLines(*(given.get(key, ()) for key in ("effects", "success", "failure")))
        lines = effects.all
        if (effects.success or effects.failure) and check is None:
            raise Refused("success and failure need a check; without one, use effects")
        for line in lines:
            validate_effect(line)
        if (cost := self.book.system.cost_named(given.get("cost", "action").lower())) is None:
            raise Refused(f'There is no cost "{given["cost"]}" here; try action, free or any time')
        verb = re.sub(r"[\s_]+", "-", name.lower()).replace("'", "")
        taken = self.book.actions.get(verb)
        if not re.fullmatch(r"[\w-]+", verb) or (taken and not taken.cost and not taken.generation):
            raise Refused(f'An action cannot be called "{name}"')
        targeted = given.get("target", True)
        if not targeted and any("{target}" in line for line in lines):
            raise Refused("An effect names {target}, but target is false")
        if given.get("shot") and not targeted:
            raise Refused("A shot needs a target, but target is false")
        return Action(
            name if name[:1].isupper() else name.replace("-", " ").title(),
            given.get("summary", "; ".join(lines)),
            effects.resolve,
            cost,
            params=(TARGET,) if targeted else (),
            needs=tuple(self._need(need.lower(), targeted) for need in given.get("needs", ())),
            check=None if check is None else self._check(check, targeted),
            intent=Intent(given.get("intent") or effects.intent(self._good_statuses())),
            summary_is_secret="summary" not in given,
            told=_TOLD,
            expects=effects.expected,
            announces=partial(announcements_of, effects, given.get("shot")),
            source=Source.TABLE,
            verb=verb,
        )

    def _good_statuses(self) -> list[str]:
        statuses = {
            rule.name: rule for rule in (*self.book.statuses.values(), *self._own_statuses.values())
        }
        return [name for name, rule in statuses.items() if rule.good]

    def _need(self, name: str, targeted: bool) -> Need:
        shared = [*needs.SHARED, *(need for part in self.book.parts for need in part.shared_needs)]
        known = {re.sub(r"^an? ", "", need.name): need for need in shared}
        name = re.sub(r"^an? ", "", name.replace("_", " "))
        if match := _STATUS_NEED.fullmatch(name):
            need = needs.with_status(
                self.book.status(match[3]), of_target=bool(match[1]), wanted=match[2] == "is"
            )
            on_target = bool(match[1])
        elif name.startswith("holding "):
            need, on_target = needs.holding(name.removeprefix("holding ")), False
        elif spelt := existing(name, known):
            need = known[spelt]
            on_target = need not in (needs.empty_hand, needs.player_character)
        else:
            forms = [*known, "holding ITEM", "is STATUS", "not STATUS", "target is STATUS"]
            raise Refused(f'There is no need called "{name}"{hint(name, forms, most=20)}')
        if on_target and not targeted:
            raise Refused(f'"{name}" is about a target, but target is false')
        return need

    def _check(self, given: Mapping[str, Any], targeted: bool) -> CheckRule:
        if "value" not in given or "against" not in given:
            raise Refused(
                'A check is { value = "NAME", against = 8 }, or against a target\'s value'
            )
        value, against = given["value"].lower(), given["against"].lower()
        fixed = re.fullmatch(r"-?[0-9]{1,6}", against)
        for key in [value] if fixed else [value, against]:
            if key not in self.numeric:
                raise Refused(f'There is no value "{key}"{hint(key, self.numeric)}')
        if not fixed and not targeted:
            raise Refused(f'The check is against the target\'s "{against}", but target is false')
        own_dice = read_dice(str(given["dice"])) if "dice" in given else None
        try:
            dice.distribution(own_dice or self.book.system.check_dice)
        except dice.DiceError as error:
            raise Refused(str(error)) from None

        stat = self.book.values[value]

        def build(call: ActionCall) -> Check:
            system = book_of(call.fight).system
            difficulty = (
                int(against) if fixed else system.difficulty(call.target, self.book.values[against])
            )
            if own_dice is None:
                return system.plain_check(call, stat, difficulty)
            terms = (*call.actor.terms(stat), *call.check_modifiers())
            return Threshold(
                RollSpec("roll", call.action.name, call.actor.id, own_dice, terms), difficulty
            )

        return CheckRule(f"{value.title()} vs {against}", build)
