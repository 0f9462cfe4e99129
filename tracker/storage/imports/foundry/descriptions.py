"""An item's description, with the references that Foundry fills in as it shows them."""

from __future__ import annotations

import html
import re
from typing import Any

from tracker.model import limits
from tracker.storage.imports.foundry import formulas
from tracker.storage.imports.foundry.activity import Activity, formula_of
from tracker.storage.imports.foundry.actor import Actor
from tracker.storage.imports.foundry.documents import at_path, objects, system_of
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.prose import prose

UNKNOWN = "[unknown]"  # stands for a reference that leads nowhere

_COMMAND = re.compile(r"\[\[(/?\w{1,20}) ?([^\[\]]{0,200})\]\](?:\{([^{}]{0,200})\})?")
_LINK = re.compile(
    r"[@&](Reference|UUID|Compendium|Embed)\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?"
)
_OPTIONS = ("average", "extended", "long", "short", "lowercase", "capitalize", "uppercase")
_MOST_COMMANDS = 100


def description_of(actor: Actor, item: dict[str, Any]) -> str:
    written = inside(system_of(item), "description", "value")
    if not isinstance(written, str):
        return ""
    text = written[: limits.TEXT_LENGTH].replace("&amp;Reference", "&Reference")
    text = _LINK.sub(lambda link: _link_text(actor, link), text, count=_MOST_COMMANDS)
    return prose(_COMMAND.sub(lambda match: _shown(actor, item, match), text, count=_MOST_COMMANDS))


def activities_of(actor: Actor, item: dict[str, Any]) -> dict[str, Activity]:
    """Return an item's activities by their ids."""
    table = inside(system_of(item), "activities")
    ids = list(table) if isinstance(table, dict) else []
    return {
        str(fields.get("_id") or (ids[place] if place < len(ids) else place)): Activity(
            actor, item, fields
        )
        for place, fields in enumerate(objects(table))
    }


def _link_text(actor: Actor, link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    if label or kind == "Embed":
        return label or ""
    if kind == "Reference":
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r" \w+=\S+|^\w+=", "", target))
    item = _item_called(actor, target)
    return prose(item.get("name")) if item else "[link]"


def _item_called(actor: Actor, reference: str) -> dict[str, Any] | None:
    """Return the item with this id, or the one that was copied from it."""
    wanted = reference.rpartition(".")[2]
    for item in actor.items:
        source = str(inside(item, "_stats", "compendiumSource"))
        if wanted and wanted in (item.get("_id"), source.rpartition(".")[2]):
            return item
    return None


def _shown(actor: Actor, item: dict[str, Any], match: re.Match[str]) -> str:
    command, arguments, label = match[1].lstrip("/"), html.unescape(match[2]), match[3]
    if label and command != "lookup":
        return label
    keys = dict(re.findall(r'(\w+)=("[^"]*"|\S+)', arguments))
    words = re.sub(r'\w+=(?:"[^"]*"|\S+)', "", arguments).split()
    plain = " ".join(word for word in words if word not in _OPTIONS)
    is_extended = "extended" in (*words, keys.get("format"))
    activity = _activity(actor, item, keys.get("activity"), command)
    match command:
        case "lookup":
            found = _looked_up(activity, plain.lstrip("@"), keys)
            text = found.lower() if "lowercase" in words else found
        case "item":
            text = _item_name(actor, plain) if plain else prose(item.get("name"))
        case "attack" if not plain:
            bonus = activity.bonus()
            text = activity.opening() if is_extended else "" if bonus is None else f"{bonus:+}"
        case "damage":
            text = _written_damage(activity, plain, keys) if plain else activity.damage()
            text = f"Hit: {text} damage" if text and is_extended else text
        case "heal" | "healing":
            formula = plain.removesuffix("temp") or formula_of(activity.own("healing"))
            text = formulas.simplified(formula, activity.look_up) or ""
        case "save" | "check" | "skill":
            text = _save_or_check(activity, command, plain, keys)
        case _:
            formula = plain.partition("#")[0].strip()
            text = formulas.simplified(formula, activity.look_up) or formula
    return text or label or UNKNOWN


def _activity(actor: Actor, item: dict[str, Any], wanted: str | None, command: str) -> Activity:
    """Return the activity that a command names, or else the first that it could mean."""
    activities = activities_of(actor, item)
    if wanted is not None:
        return activities.get(wanted) or Activity(actor, item, None)
    fitting = (
        activity
        for activity in activities.values()
        if command.startswith(prose(activity.own("type")) or "?")
        or (command == "damage" and activity.damage())
    )
    return next(fitting, Activity(actor, item, None))


def _item_name(actor: Actor, reference: str) -> str:
    if item := _item_called(actor, reference):
        return prose(item.get("name"))
    return "" if "." in reference else reference


def _looked_up(activity: Activity, path: str, keys: dict[str, str]) -> str:
    actor, (first, _, rest) = activity.actor, path.partition(".")
    if path == "name":
        return actor.name
    if first == "item":
        item = _item_called(actor, keys.get("item", "")) or activity.item
        return prose(at_path(system_of(item), rest))
    if "activity" not in keys:
        return prose(actor.look_up(path))
    if path in ("save.dc.value", "check.dc.value"):
        return prose(activity.dc())
    if path == "target.affects.labels.statblock":
        target = activity.shared("target")
        how_many = prose(inside(target, "affects", "count")).replace("1", "one", 1)
        each = "each" if inside(target, "template", "type") else "one"
        return f"{how_many or each} {prose(inside(target, 'affects', 'type')) or 'creature'}"
    if path in ("healing.formula", "roll.formula"):
        formula = formula_of(activity.own(first)) or activity.own(path)
        return formulas.simplified(formula, activity.look_up) or ""
    is_shared = first in ("range", "target")
    return prose(at_path(activity.shared(first), rest) if is_shared else activity.own(path))


def _written_damage(activity: Activity, plain: str, keys: dict[str, str]) -> str:
    """Return the damage that a command spells out, as in `[[/damage 2d6 + 3 fire]]`."""
    types = re.findall(r"(?<![\w@.])[a-z]{4,}\b(?![.(])", plain)
    formula = " ".join(word for word in plain.split() if word not in types)
    dice = formulas.simplified(formula or keys.get("formula"), activity.look_up)
    return f"{dice} {' or '.join(types) or keys.get('type', '')}".strip() if dice else ""


def _save_or_check(activity: Activity, command: str, plain: str, keys: dict[str, str]) -> str:
    if command == "save" and not plain and "ability" not in keys:
        return activity.save()
    figures, names = re.findall(r"\b[0-9]+\b", plain), re.findall(r"[A-Za-z]+", plain)
    dc = activity.actor.total(keys.get("dc") or next(iter(figures), None)) or activity.dc()
    what = prose([keys.get("ability"), keys.get("skill"), *names]) or prose(
        activity.own("check.ability")
    )
    kind = "saving throw" if command == "save" else "check"
    return " ".join(filter(None, [f"DC {dc}" if dc else "", what.title(), kind]))
