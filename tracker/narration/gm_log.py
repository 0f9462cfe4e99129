"""The GM's log: a line for each fact, with every roll and sum."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from tracker.model.facts import (
    ClockChange,
    Damage,
    Detail,
    DiceRoll,
    Fact,
    Fall,
    FightEnd,
    FromSeat,
    GoalChange,
    Healing,
    ItemChange,
    MoraleChange,
    Move,
    Outcome,
    PassStart,
    Presence,
    Remark,
    SceneStart,
    StatusChange,
    TurnStart,
    ValueChange,
)
from tracker.model.modifiers import spell_modifiers, spell_sum
from tracker.model.text import listing, plural
from tracker.narration.audience import LogLine
from tracker.narration.clauses import PRESENCE, goal_news
from tracker.narration.grammar import capitalised, fill, for_several

_SMALLEST_GROUP = 3
_PRESENCE_KINDS = {
    "joins": "join",
    "revealed": "join",
    "leaves": "leave",
    "sighted": "sighted",
    "lost": "sighted",
}


def gm_log(facts: Iterable[Fact]) -> list[LogLine]:
    """Return the lines. What happened alike to several in a row is said once."""
    lines: list[LogLine] = []
    for shared, run in groupby(facts, _as_said_of_anyone):
        alike = list(run)
        if shared and len(alike) >= _SMALLEST_GROUP:
            names = listing((str(fact.who) for fact in alike), "and", most=len(alike))
            lines.append(shared._replace(text=names + shared.text))
        else:
            lines += filter(None, map(line_for, alike))
    return lines


def _as_said_of_anyone(fact: Fact) -> LogLine | None:
    """Return the line as it would follow a list of names, if a group can share it."""
    match fact:
        case StatusChange(gained=True):
            return LogLine("status", ": " + fact.description.replace(f"{fact.who}'s", "their"))
        case StatusChange():
            return LogLine("ended", f": {fact.status} ends")
        case Fall():
            return LogLine("down", " are down")
        case Presence():
            return LogLine(_PRESENCE_KINDS[fact.change], " " + for_several(_presence(fact)))
    return None


def line_for(fact: Fact) -> LogLine | None:
    who = fact.who
    match fact:
        case Outcome(name="", who=None):
            return LogLine("event", capitalised(fill(fact.phrase, fact.terms)) + fact.arguments)
        case Outcome() if fact.name:
            arguments = f" → {fact.arguments}" if fact.arguments else ""
            return LogLine("action", f"{who}: {fact.name}{arguments}")
        case DiceRoll():
            return LogLine("roll", _roll(fact))
        case Damage():
            terms = spell_modifiers(fact.modifiers)
            working = f" ({fact.rolled}{terms})" if terms else ""
            return LogLine("damage", f"{who} takes {fact.amount}{working}: {_hp(fact, 'in all')}")
        case Healing():
            return LogLine("heal", f"{who} heals {fact.amount}: {_hp(fact, 'damage left')}")
        case Fall():
            return LogLine("down", f"{who} is down")
        case StatusChange(gained=True):
            return LogLine("status", f"{who}: {fact.description}")
        case StatusChange():
            return LogLine("ended", f"{who}: {fact.status} ends")
        case ValueChange():
            return LogLine("value", f"{who}'s {fact.value}: {fact.before} → {fact.after}")
        case ItemChange():
            return LogLine("item", _item(fact))
        case Move() if fact.square and fact.cause is not None:
            return LogLine("move", f"{who} is at {fact.square}")
        case Presence():
            return LogLine(_PRESENCE_KINDS[fact.change], f"{who} {_presence(fact)}")
        case TurnStart():
            return LogLine("turn", f"{who}'s turn")
        case FromSeat():
            return LogLine("seat", f"From {who}'s seat:")
        case PassStart():
            return LogLine("round", fact.clock)
        case SceneStart():
            return LogLine("round", f"Scene {fact.number}: {fact.name}")
        case FightEnd():
            return LogLine("end", "The fight ends")
        case ClockChange():
            count = plural(fact.left, fact.unit) if fact.unit else fact.left
            left = f"{count} left" if fact.left else "time is up"
            return LogLine("clock", f"{fact.name}: {left}" + (" (hidden)" if fact.secret else ""))
        case GoalChange():
            return LogLine(f"goal {fact.state}", capitalised(goal_news(fact, fact.title)))
        case MoraleChange():
            change = f"{fact.before} → {fact.after}" if fact.before != fact.after else fact.after
            return LogLine("morale", f"Morale of {fact.side}: {change}, {fact.word}")
        case Detail():
            told = fill(fact.phrase, fact.terms)
            return LogLine("detail", (f"{who} {told}" if who else capitalised(told)) + fact.aside)
        case Remark():
            return LogLine(fact.kind, fact.text)
    return None


def roll_title(who: object | None, purpose: str, against: object | None) -> str:
    title = f"{who}'s {purpose}" if who else capitalised(purpose)
    return f"{title} on {against}" if against else title


def _roll(roll: DiceRoll) -> str:
    working = f"{spell_sum(roll.dice, roll.faces, roll.modifiers, roll.total)} {roll.goal}".strip()
    verdict = f": {roll.verdict}" if roll.verdict else ""
    rerolls = f" (after {', '.join(roll.rerolls)})" if roll.rerolls else ""
    return f"{roll_title(roll.who, roll.purpose, roll.against)}: {working}{verdict}{rerolls}"


def _hp(change: Damage | Healing, without_hp: str) -> str:
    if change.hp_before is None:
        return f"{change.after} {without_hp}"
    return f"HP {change.hp_before} → {change.after}"


def _item(fact: ItemChange) -> str:
    match fact.change:
        case "dropped":
            return f"The {fact.item} falls to the floor" + (
                f" at {fact.square}" if fact.square else ""
            )
        case "broken" | "mended":
            return f"The {fact.item} is {fact.change}"
    verb = {"held": "holds", "slung": "slings", "pack": "packs"}[fact.change]
    return f"{fact.who} {verb} the {fact.item}"


def _presence(fact: Presence) -> str:
    if fact.change == "joins":
        return f"joins {fact.side}" + ("" if fact.hp is None else f", {fact.hp} HP")
    return PRESENCE[fact.change]
