"""How Battlestations is shown."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from tracker.engine.mechanics.items import armour_of
from tracker.engine.presentation import Presentation, Row
from tracker.engine.state.common import ITEM_BROKEN, OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.kinds import shown
from tracker.model.state import Feature, Square
from tracker.model.text import plural
from tracker.rules.battlestations import economy, life_support, space
from tracker.rules.battlestations.grenades import blast_squares
from tracker.rules.battlestations.memos import (
    ACTION_TAKEN,
    DAMAGE_DONE,
    GRENADE,
    HACKED,
    PUFFED,
    SET_UP,
)
from tracker.rules.battlestations.statuses import OVERWATCH
from tracker.rules.battlestations.values import (
    APPROACH,
    ARMOUR,
    DAMAGE_LEVEL,
    LUCK,
    OOC,
    PROFESSION,
    PROFESSIONS,
    PUFF,
    SKILLS,
    SPECIES,
    TRAITS,
)

_PROFESSION_TITLES = {skill: title for title, skill in PROFESSIONS.items()}


class BattlestationsPresentation(Presentation):
    credit = (
        "Battlestations is by Gorilla Games. The actions are its first edition's. Checks, rerolls,"
        " HP, phases, species and gear are its base rules, partly from the second edition."
    )
    rulings = (
        "Distance is counted in steps. Walls block movement and sight, from centre to centre."
        " Nobody ends a move on a conscious character.",
        "A free melee attack comes first, with a held melee weapon or unarmed; `free=no` waives it,"
        " and an ally makes one only on `free=yes`. If it drops the actor, the action is lost.",
        "A two-action job is the same command in two turns running; another action loses it.",
        "The higher margin wins a grapple if its roll succeeded, and a tie is nobody's."
        " The helpless do not roll. The follow-up is free at any time until the phase ends.",
        "A grapple is rolled against the body's own target number, with no shield or peeking.",
        "A throw goes its full Margin in the direction given, and a wall stops it."
        " Whoever saves themselves from an airlock stays where they were.",
        "A Coup de Grace needs no roll, and armour comes off after the tripling.",
        "A human rerolls the lower die or both, whichever is likelier to succeed.",
        "A shield or a medkit works held or slung. `pop back` takes the turn's move.",
        "Assists, confusions, blocks and hindrances add up. A Puff is shortened by nothing.",
        "A grenade is thrown only to a square in sight, and may be dived on at someone's feet.",
        "Someone recovering may still move and take free actions.",
        "A grapple's follow-up needs the loser still adjacent. Someone peeking sees from, and can"
        " be attacked in, that square, but reaches nothing from it. Nobody reaches someone spaced.",
        "A module, airlock or wall is hacked or struck from in or beside it, or shot on sight.",
        "An Assist from afar is remote. A battlestation that is hacked, or in a damaged module,"
        " does not serve for it.",
        "A side's `distance` holds both ways. Where both have one, it is the one that is not the"
        " party's, or else the greater.",
        "A carried enemy who wakes is free. A heavy weapon that is held, slung or packed is a load,"
        " except for setting it up.",
        "A bot at 0 HP is wrecked, and never dying. Working `armour`, held or slung, counts as 1"
        " for someone who has less.",
        "What modifies the next action goes with one that Overwatch puts off, and is lost with it."
        " A Prepare that names a two-action job is its first action.",
        "An overwatch acts before the action that sets it off. A move goes on afterwards, unless"
        " the mover is felled, moved or grappled.",
        "Life support counts the living and the active bots aboard.",
    )
    choices, numbers = (SPECIES, PROFESSION), tuple(SKILLS.values())
    heroes_values, preparations = (LUCK,), ("overwatch", "prepare", "prepared")
    public_memos = (OPEN, HACKED, SET_UP, ITEM_BROKEN)

    def explain(self, fight: Fight, stat: Stat[Any], option: str) -> str:
        if stat is not PROFESSION:
            return ""
        return f"{_PROFESSION_TITLES[option]}: rerolls a failed {option.title()} check"

    def left_this_turn(self, who: Fighter) -> str:
        left = ["move"] * economy.moves_left(who)
        if not who[ACTION_TAKEN]:
            left.append("action")
        if who[PUFF] and not who[PUFFED]:
            left.append("puff")
        return ", ".join(left) or "free actions"

    def headline(self, fight: Fight) -> Iterable[str]:
        if fight[OOC]:
            yield f"OOC {fight[OOC]}"
        if watching := fight.bearers(OVERWATCH):
            yield f"overwatch: {', '.join(who.name for who in watching)}"
        if short := life_support.shortfall(fight):
            yield f"life support {short} short"
        if fight[APPROACH]:
            yield "diplomatic approach"

    def describe(self, who: Fighter) -> str:
        return f"{who[SPECIES]} {_PROFESSION_TITLES.get(who[PROFESSION] or '', '')}".strip()

    def sheet(self, who: Fighter) -> Iterable[Row]:
        trained = [
            f"{name.title()} {who.stat(skill)}" for name, skill in SKILLS.items() if who.stat(skill)
        ]
        yield "Skills", ", ".join(trained) or "none"
        body = [f"Target {space.target_number(who)}", f"Move {space.move_allowance(who)}"]
        figures = {
            "Luck": who[LUCK],
            "Armour": armour_of(who, ARMOUR),
            "Damage level": who[DAMAGE_LEVEL],
        }
        body += [f"{name} {figure}" for name, figure in figures.items() if figure]
        yield "Body", ", ".join(body)
        if who[TRAITS]:
            yield "Traits", shown(who[TRAITS])

    def facing(self, actor: Fighter, target: Fighter) -> str:
        apart = space.gap(actor.fight, *map(space.sighting_squares, (actor, target)))
        distance = "" if apart is None else f", {plural(apart, 'square')}"
        return f"target {space.target_number(target)}{distance}"

    def endangered(self, fight: Fight, feature: Feature) -> Collection[Square]:
        is_live = feature.kind == GRENADE.name and feature.squares
        return blast_squares(fight, min(feature.squares)) if is_live else ()

    def feature_state(self, feature: Feature) -> str:
        words = [memo.name.replace("_", " ") for memo in self.public_memos if memo.of(feature)]
        if damage := DAMAGE_DONE.of(feature):
            words.append(f"damage {damage}")
        return ", ".join(words)
