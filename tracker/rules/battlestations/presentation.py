"""How Battlestations is shown."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from tracker.engine.mechanics.items import armour_of
from tracker.engine.presentation import Presentation, Row
from tracker.engine.state.common import DAMAGE_DONE, HACKED, ITEM_BROKEN, OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.kinds import shown
from tracker.model.state import Feature, Square
from tracker.model.text import plural
from tracker.rules.battlestations import economy, life_support, space
from tracker.rules.battlestations.blasts import blast_squares
from tracker.rules.battlestations.memos import ACTION_TAKEN, GRENADE, PUFFED, SET_UP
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
        "Distance is counted in steps. Walls block movement, and block sight from the centre of"
        " one square to the centre of another.",
        "Nobody ends a move on someone standing, except to dive on a grenade at their feet.",
        "A free melee attack comes before the action, with a held melee weapon or unarmed. If it"
        " drops the actor, the action is lost. `free=no` waives it, and an ally makes one only on"
        " `free=yes`.",
        "To do a job that takes two actions, give the same command in two turns running. Any"
        " other action loses the work.",
        "The higher margin wins a grapple, if its roll succeeded. Nobody wins a tie, and the"
        " helpless do not roll. Each rolls against their body's own target number, with no shield"
        " or peeking.",
        "In a grapple, a fighter with Luck rolls second, and may spend it to beat the other roll."
        " If both have Luck, the defender rolls second, and the grappler may reroll only a miss.",
        "The winner of a grapple may follow it up at any time in that phase, while the loser is"
        " adjacent. The loser stays until then, or until the winner lets go. A wall or a closed"
        " door between them ends the grapple.",
        "A throw goes its full margin in the direction given, and a wall stops it. Whoever saves"
        " themselves from an airlock stays where they were.",
        "A Coup de Grace needs no roll, and armour comes off after the damage is tripled.",
        "A human rerolls the lower die or both, whichever is likelier to succeed.",
        "A shield or a medkit works whether it is held or slung. `pop back` takes the turn's move.",
        "Assists, confusions, blocks and hindrances add up. Nothing shortens a Puff.",
        "A grenade is thrown only to a square in sight. Whatever modifies an attack also modifies"
        " a throw, and Sabotage Module.",
        "Anyone in a grenade's blast may dive on it, even out of turn, whichever side threw it.",
        "Someone recovering may still move and take free actions.",
        "Someone peeking sees from that square, and can be attacked in it, but reaches nothing"
        " from it. Nobody reaches someone who has been thrown out of an airlock.",
        "To hack or strike a module, an airlock or a wall, one must be in or beside it. To shoot"
        " it, one need only see it.",
        "An Assist from afar needs a battlestation that is neither hacked nor in a damaged module.",
        "A side's `distance` holds both ways. If two sides each have one, the party's is ignored."
        " Between two other sides, the greater counts.",
        "A carried enemy who wakes is free. A heavy weapon that is held, slung or packed is a"
        " load, except for setting it up.",
        "A bot at 0 HP is wrecked, and is never dying. Working `armour`, held or slung, gives 1"
        " armour to someone who has none.",
        "If someone with a modifier to their next action goes on Overwatch, the modifier waits for"
        " the watching action. It is lost if that action is never taken.",
        "A Prepare that names a two-action job is that job's first action.",
        "An overwatch is set off however the enemy comes into sight, as by an opened door. It"
        " comes before the enemy's action. A move goes on afterwards, unless the mover is felled,"
        " moved or grappled.",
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
