"""Battlestations, by Gorilla Games: the first edition's action list."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tracker.engine.actions.action import ANY_TIME, ActionCall, Cost
from tracker.engine.actions.checks import Check
from tracker.engine.ruleset import Row, Ruleset, data_beside, with_derived
from tracker.engine.state.common import ITEM_BROKEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule, SceneSetting, Stat, StatusRule, declared_in
from tracker.engine.state.kinds import read_dice, shown
from tracker.engine.state.rolls import Modifier, Rolled, RollSpec
from tracker.engine.syntax import quote
from tracker.model.state import PARTY, Feature, Status
from tracker.model.text import plural
from tracker.rules.battlestations import (
    aid,
    attacks,
    carrying,
    economy,
    grapple_followups,
    grappling,
    grenades,
    handling,
    house,
    movement,
    oratory,
    readiness,
    ship,
    skills,
    space,
    statuses,
    upkeep,
    values,
)
from tracker.rules.battlestations.memos import (
    ACTION_TAKEN,
    BREACH,
    DAMAGE_DONE,
    GRENADE,
    HACKED,
    OPEN,
    PUFFED,
    SET_UP,
)
from tracker.rules.battlestations.statuses import (
    CARRYING,
    DEAD,
    DISABLED,
    DYING,
    GRAPPLE_WON,
    OVERWATCH,
    UNCONSCIOUS,
)
from tracker.rules.battlestations.values import (
    APPROACH,
    ARMOUR,
    BOT,
    DAMAGE_LEVEL,
    LUCK,
    OOC,
    PROFESSION,
    PROFESSIONS,
    PUFF,
    SKILLS,
    SOAK,
    SPECIES,
    TRAITS,
)

_DATA = data_beside(__file__)
_GROUPS = (
    attacks,
    movement,
    grappling,
    grapple_followups,
    handling,
    readiness,
    aid,
    carrying,
    grenades,
    ship,
    oratory,
)


class Battlestations(Ruleset):
    name = "battlestations"
    title = "Battlestations"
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
    )
    usual_attack, usual_move, usual_species = "attack", "move", "human"
    passes_per_round, pass_name = 6, "phase"
    action_cost = economy.ACTION
    reroll_pool = LUCK.name
    hp_below_zero = True

    actions = tuple(action for group in _GROUPS for action in group.ACTIONS)
    statuses = declared_in(statuses, StatusRule)
    values, scene = declared_in(values, Stat), declared_in(values, SceneSetting)
    house = declared_in(house, HouseRule)
    feature_kinds = (BREACH, GRENADE)
    gear, species = _DATA["gear"], _DATA["species"]
    shared_needs = (space.adjacent, space.line_of_sight, grapple_followups.grapple_won)
    answer_names = (
        *("roll2", "dmg2", "free", "free_dmg", "soak", "scatter"),
        *("luck", "reroll", "check", "morale", "range"),
    )

    def initiative(self, who: Fighter) -> None:
        return None

    def side_order(self, fight: Fight) -> Mapping[str, int]:
        state = fight.state
        players = {one.side for one in state.combatants.values() if one.pc}
        order = sorted(
            state.sides,
            key=lambda name: (name != PARTY, name not in players, state.sides[name].number),
        )
        return {name: index for index, name in enumerate(order)}

    def starting_hp(self, who: Fighter) -> int:
        return upkeep.usual_hp(who)

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) or self._disabled(who)

    def _disabled(self, who: Fighter) -> bool:
        level = who[DAMAGE_LEVEL]
        return bool(level and who[BOT] and level >= who.fight[house.BOT_DISABLED_AT])

    def free_hands(self, who: Fighter) -> int:
        return super().free_hands(who) - len(who.all_of(CARRYING))

    def protection(self, who: Fighter) -> list[Modifier]:
        spec = RollSpec("soak", f"{who}'s hide", who, read_dice(who[SOAK]))
        soaked = who.fight.roll(spec).report() if who[SOAK] else 0
        return [Modifier(-who.stat(ARMOUR), "armour"), Modifier(-soaked, who[SPECIES])]

    def reroll_damage(self, who: Fighter, rolled: Rolled, *, internal: bool) -> None:
        skills.reroll_damage(who, rolled, internal=internal)

    def cost_named(self, name: str) -> Cost | None:
        costs = {"action": economy.ACTION, "move": economy.MOVE, "free": economy.FREE}
        return (costs | {"any time": ANY_TIME}).get(name)

    def plain_check(self, call: ActionCall, value: Stat[int], difficulty: int) -> Check:
        return skills.own_check(call, value, difficulty)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        alive = not who.has(DEAD)
        return with_derived(
            statuses,
            {
                DYING: upkeep.dying(who),
                UNCONSCIOUS: alive and who.hp_at_most(0),
                DISABLED: alive and self._disabled(who),
            },
        )

    def objections(self, call: ActionCall) -> Iterable[str]:
        tag = call.action.tag
        if tag in house.EXPANSIONS and not call.fight[house.EXPANSIONS[tag]]:
            yield f"The {tag} expansion is off; house {tag.lower()}=on brings it back"

    def end_pass(self, fight: Fight, *, ends_round: bool) -> None:
        upkeep.end_phase(fight, ends_round=ends_round)

    def settle(self, fight: Fight) -> None:
        upkeep.settle(fight)

    def follow_ups(self, fight: Fight) -> Sequence[str]:
        return [
            f"{quote(winner.name)}: {action.verb} {quote(loser.name)}"
            for winner in fight.bearers(GRAPPLE_WON)
            for won in winner.all_of(GRAPPLE_WON)
            if (loser := fight.get(won.other))
            for action in grapple_followups.ACTIONS
        ]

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
        if fight[APPROACH]:
            yield "diplomatic approach"

    def describe(self, who: Fighter) -> str:
        titles = {skill: title for title, skill in PROFESSIONS.items()}
        return f"{who[SPECIES]} {titles.get(who[PROFESSION] or '', '')}".strip()

    def sheet(self, who: Fighter) -> Iterable[Row]:
        trained = [
            f"{name.title()} {who.stat(skill)}" for name, skill in SKILLS.items() if who.stat(skill)
        ]
        yield "Skills", ", ".join(trained) or "none"
        body = [f"Target {space.target_number(who)}", f"Move {space.allowance(who)}"]
        body += [
            f"{key.name.replace('_', ' ').capitalize()} {who[key]}"
            for key in (LUCK, ARMOUR, DAMAGE_LEVEL)
            if who[key]
        ]
        yield "Body", ", ".join(body)
        if who[TRAITS]:
            yield "Traits", shown(who[TRAITS])

    def facing(self, actor: Fighter, target: Fighter) -> str:
        apart = space.gap(actor.fight, space.squares_of(actor), space.squares_of(target))
        return f"target {space.target_number(target)}" + (
            "" if apart is None else f", {plural(apart, 'square')}"
        )

    def feature_state(self, feature: Feature) -> str:
        switches = (OPEN, HACKED, SET_UP, ITEM_BROKEN)
        words = [memo.name.replace("_", " ") for memo in switches if memo.of(feature)]
        if damage := DAMAGE_DONE.of(feature):
            words.append(f"damage {damage}")
        return ", ".join(words)


RULESET = Battlestations()
