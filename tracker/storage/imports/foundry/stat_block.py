"""The whole stat block of a Foundry actor."""

from __future__ import annotations

from typing import Any

from tracker.model.statblock import PHYSICAL_DAMAGE, SHORT_ABILITIES, Passage, Section, StatBlock
from tracker.storage.imports.foundry.activity import Activity
from tracker.storage.imports.foundry.actor import Actor, hit_die_of, senses_in, speeds_in
from tracker.storage.imports.foundry.descriptions import UNKNOWN, activities_of, description_of
from tracker.storage.imports.foundry.documents import listed
from tracker.storage.imports.foundry.spells import spell_list
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.prose import prose

_DEFENCES = {"resist": "dr", "immune": "di", "vulnerable": "dv", "condition_immune": "ci"}
_CUSTOM_NOTES = {"dr": "resistances", "di": "immunities", "dv": "weaknesses", "ci": "conditions"}
_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
_USUAL_RECHARGE = 6


def read(actor: Actor) -> StatBlock:
    attributes = actor.get("attributes")
    defences = {key: _defence(actor.get(f"traits.{trait}")) for key, trait in _DEFENCES.items()}
    # Foundry shows these notes, and never applies them.
    notes = {
        f"Note on {noun}": words
        for trait, noun in _CUSTOM_NOTES.items()
        if (words := prose(actor.get(f"traits.{trait}.custom")))
    }
    details = {
        "Type": prose(actor.get("details.type.value")),
        "Level": str(actor.level or "") if actor.is_a_character else "",
        "Hit die": prose(next(map(hit_die_of, actor.classes), None)),
        "Challenge": prose(actor.get("details.cr")),
        "Senses": _distances(actor, senses_in(attributes), inside(attributes, "senses")),
        "Languages": prose(actor.get("traits.languages.value"), ", "),
        **notes,
    }
    passages = [_passage(actor, item) for item in actor.items_of_type("weapon", "feat")]
    lists_its_spells = not actor.is_a_character and any(
        "spellcasting" in it.name.lower() and ":" in it.text for it in passages
    )
    if not lists_its_spells and (spells := spell_list(actor)):
        passages.append(spells)
    if resistances := number(actor.get("resources.legres.max")):
        passages.append(Passage("trait", f"Legendary Resistance ({resistances}/Day)", ""))
    saves = {ability: _save(actor, ability) for ability in SHORT_ABILITIES}
    speed = _distances(actor, speeds_in(attributes), inside(attributes, "movement"))
    return StatBlock(
        actor.scores,
        {
            name: save
            for name, save in saves.items()
            if save is not None and save != actor.modifier(name)
        },
        speed or prose(actor.get("attributes.speed.value")) or _standing_still(actor),
        {key: words for key, words in defences.items() if words},
        {label: text for label, text in details.items() if text},
        passages,
        number(actor.get("resources.legact.max")) or None,
        unread=[
            *(label.lower() for label in notes),
            *(f"{name.title()} score" for name in actor.unread_scores),
            *(f"{name.title()} save" for name, save in saves.items() if save is None),
            *(f"reference in {passage.name}" for passage in passages if UNKNOWN in passage.text),
            *(["damage modifications"] if _modifies_damage(actor) else []),
            *(["items of another game"] if actor.items and _is_of_another_game(actor) else []),
        ],
    )


def _modifies_damage(actor: Actor) -> bool:
    return any(listed(actor.get("traits.dm.amount")))


def _is_of_another_game(actor: Actor) -> bool:
    return not actor.scores and not actor.items_of_type("feat", "class")


def _standing_still(actor: Actor) -> str:
    is_zero = actor.get("attributes.movement.walk") in (0, "0")
    return "0 ft" if is_zero and not actor.is_a_character else ""


def _save(actor: Actor, ability: str) -> int | None:
    parts = [
        actor.modifier(ability),
        actor.proficiency if actor.get(f"abilities.{ability}.proficient") else 0,
        actor.get(f"abilities.{ability}.bonuses.save"),
        actor.get("bonuses.abilities.save"),
    ]
    return actor.total("+".join(str(part) for part in parts if part))


def _distances(actor: Actor, lengths: dict[str, Any], table: object) -> str:
    unit = prose(inside(table, "units")) or "ft"
    # A length in metres may have a fraction, which a formula's total would lose.
    totals = {
        kind: length if isinstance(length, float) else actor.total(length)
        for kind, length in lengths.items()
        if length
    }
    return ", ".join(
        f"{kind} {prose(lengths[kind]) if total is None else f'{total:g} {unit}'}"
        for kind, total in totals.items()
        if total != 0
    )


def _defence(trait: object) -> str:
    types = [prose(kind) for kind in listed(inside(trait, "value"))]
    bypasses = listed(inside(trait, "bypasses"))
    if "physical" in types:  # the oldest versions had one word for all three
        types, bypasses = (
            [*(kind for kind in types if kind != "physical"), *PHYSICAL_DAMAGE],
            ["mgc"],
        )
    if not bypasses:
        return prose(types, "; ")
    metals = [name for key, name in (("sil", "silvered"), ("ada", "adamantine")) if key in bypasses]
    attacks = "nonmagical attacks" if "mgc" in bypasses else "attacks"
    proviso = f" that aren't {' or '.join(metals)}" if metals else ""
    physical = ", ".join(kind for kind in types if kind in PHYSICAL_DAMAGE)
    others = [kind for kind in types if kind not in PHYSICAL_DAMAGE]
    return prose([*others, physical and f"{physical} from {attacks}{proviso}"], "; ")


def _passage(actor: Actor, item: dict[str, Any]) -> Passage:
    activity = _main_activity(actor, item)
    activation = activity.own("activation") or activity.of_item("activation")
    usual: Section = "action" if item.get("type") == "weapon" else "trait"
    section = _SECTIONS.get(prose(inside(activation, "type")), usual)
    name, text = prose(item.get("name")), description_of(actor, item)
    cost = number(inside(activation, "value") or inside(activation, "cost")) or 1
    limit = f"Costs {cost} Actions" if section == "legendary" and cost > 1 else _limit(activity)
    if limit and limit.split()[0].lower() not in name.lower():
        name = f"{name} ({limit})"
    # The text of a save says who is caught, which its fields often leave out.
    is_a_save = activity.own("type") == "save"
    sentence = activity.sentence()
    return Passage(section, name, text, (text, sentence) if is_a_save else (sentence, text))


def _main_activity(actor: Actor, item: dict[str, Any]) -> Activity:
    """Return the item's first attack, or else its first save, or else whatever it does first."""
    activities = list(activities_of(actor, item).values())
    attacks, saves = (
        [each for each in activities if each.own("type") == kind] for kind in ("attack", "save")
    )
    return next(iter([*attacks, *saves, *activities]), Activity(actor, item, None))


def _limit(activity: Activity) -> str:
    if least := number(activity.of_item("recharge.value")):
        return f"Recharge {least}"
    for uses in (activity.of_item("uses"), activity.own("uses")):
        rules = listed(inside(uses, "recovery"))
        for rule in rules:
            if inside(rule, "period") == "recharge":
                return f"Recharge {number(inside(rule, 'formula')) or _USUAL_RECHARGE}"
        if times := activity.actor.total(inside(uses, "max")):
            periods = [inside(uses, "per"), *(inside(rule, "period") for rule in rules)]
            return f"{times}/{'Rest' if 'sr' in periods else 'Day'}"
    return ""
