"""The `data.json` of the Obsidian Initiative Tracker: its live fight, encounters and parties."""

from __future__ import annotations

from typing import Any

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.storage.imports.bundle import Bundle, Recruit, Tag
from tracker.storage.imports.figures import figure, given, whole
from tracker.storage.imports.json_text import as_list, as_name, as_object, inside


def is_data(data: object) -> bool:
    has_fights = any(isinstance(inside(data, key), dict) for key in ("state", "encounters"))
    has_parties = isinstance(inside(data, "parties"), list)
    return isinstance(inside(data, "players"), list) and (has_fights or has_parties)


def read(data: dict[str, Any]) -> list[Bundle]:
    """Return the encounters and parties. The default is the first of these that has anyone."""
    saved, parties = data.get("encounters"), data.get("parties")
    saved = saved if isinstance(saved, dict) else {}
    parties = parties if isinstance(parties, list) else []
    everyone = _players(data["players"])
    by_name = {player.name: player for player in everyone.recruits}
    groups = [
        [_encounter(data.get("state"), "Live fight", by_name)],
        [_encounter(state, name, by_name) for name, state in saved.items()][: limits.ENTRIES],
        [everyone],
        [_party(party, by_name) for party in parties[: limits.ENTRIES]],
    ]
    bundles: list[Bundle] = []
    for group in groups:
        is_spare = bool(bundles)
        for bundle in group:
            bundle.spare = is_spare
        bundles += [bundle for bundle in group if bundle.recruits or bundle.faults]
    return bundles


def _players(listed: list[Any]) -> Bundle:
    bundle = Bundle(label="Players")
    for number, entry in enumerate(listed[: limits.ENTRIES], 1):
        with bundle.reading(where := f"player {number}", inside(entry, "name")):
            bundle.recruits.append(_creature(as_object(entry) | {"player": True}, where))
    return bundle


def _party(party: object, players: dict[str, Recruit]) -> Bundle:
    bundle = Bundle(label=str(inside(party, "name") or "Party"))
    with bundle.reading(bundle.label):
        for name in map(as_name, as_list(inside(party, "players"))):
            if name in players:
                bundle.recruits.append(players[name])
            else:
                bundle.leave_out(f"{name}, who is not among the players")
    return bundle


def _encounter(state: object, label: str, players: dict[str, Recruit]) -> Bundle:
    bundle = Bundle(title=str(inside(state, "name") or ""), label=label)
    listed = []
    with bundle.reading(label):
        listed = as_list(inside(state, "creatures"))
    # The plugin rolls such an encounter's initiative afresh when it is loaded.
    has_rolled = not inside(state, "roll") and any(inside(entry, "initiative") for entry in listed)
    for number, entry in enumerate(listed, 1):
        with bundle.reading(where := f"{label}, creature {number}", inside(entry, "name")):
            recruit = _creature(as_object(entry), where)
            if entry.get("enabled") is False:
                bundle.leave_out(f"{recruit.name}, who is disabled")
                continue
            known = players.get(recruit.creature) if entry.get("player") else None
            rolled = given({"init": figure(entry.get("initiative")) if has_rolled else None})
            values = (known.values if known else {}) | recruit.values | rolled
            bundle.recruits.append(recruit._replace(values=values))
    if inside(state, "state") and listed:
        bundle.leave_out("the round and whose turn it was")
    return bundle


def _creature(entry: dict[str, Any], where: str) -> Recruit:
    if not isinstance(entry.get("name"), str):
        raise Refused("it has no name")
    max_hp = figure(entry.get("currentMaxHP") or entry.get("hp") or None)
    current = figure(entry.get("currentHP")) if max_hp else ""
    bonus = entry.get("modifier")
    values = {
        "hp": current or max_hp,
        "max_hp": max_hp if current else None,
        "cover": whole(entry.get("tempHP")) or None,
        "ac": figure(entry.get("currentAC") or entry.get("ac") or None),
        # There is a bonus for each turn in a round, and we give one turn.
        "init_bonus": figure(bonus[0] if isinstance(bonus, list) and bonus else bonus or None),
        "pc": bool(entry.get("player")) or None,
        "side": "party" if entry.get("friendly") else None,
        "hidden": bool(entry.get("hidden")) or None,
    }
    statuses = (inside(status, "name") or status for status in as_list(entry.get("status")))
    return Recruit(
        where,
        as_name(entry.get("display") or entry["name"]),
        given(values),
        tags=tuple(Tag(as_name(status)) for status in statuses),
        creature=entry["name"],
    )
