"""Closing a scene: noting how it went, and clearing everything but the party."""

from __future__ import annotations

from collections.abc import Collection

from attrs import evolve

from tracker.engine.gm.field import drawable_kinds
from tracker.engine.state.common import EXPERIENCE, KNOWN_AS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import MEMOS_OF_ONE_SCENE, MissionSetting
from tracker.missions.titles import is_shown_to_players, title_of
from tracker.missions.victory import winner
from tracker.model.state import Combatant, Encounter, Expiry, Feature, Goal, Scene, Status, Trigger
from tracker.table.experience import earned_for
from tracker.table.views.player_state import names_known
from tracker.triggers.describing import ids_named_by
from tracker.triggers.lines import is_token
from tracker.triggers.moments import MOMENTS


def close_the_scene(fight: Fight) -> None:
    """Leave only the party, as it is but off the map, in a fight that has not begun."""
    scene = _as_remembered(fight)
    party = [who for who in fight.everyone if who.record.is_ours]
    fight.change(round=0, goals={})
    loads = _features_carried(fight, party)
    kept = {*(who.id for who in party), *loads}
    for who in party:
        _leave_the_scene(who, kept)
    fight.events.wind_up()
    old, settings = fight.state, fight.rules.scene
    sides = {who.side: old.sides[who.side] for who in party}
    fresh = Encounter(old.name, old.rules, old.seed, old.origin, commands=old.commands, ids=old.ids)
    fight.state = evolve(
        fresh,
        scene={
            name: value
            for name, value in old.scene.items()
            if isinstance(settings[name], MissionSetting)
        },
        house=old.house,
        sides=fresh.sides | sides,
        items=old.items,
        custom=old.custom,
        features={key: evolve(load, squares=frozenset()) for key, load in loads.items()},
        combatants={who.id: _before_a_fight(who.record, kept) for who in party},
        triggers={
            key: trigger for key, trigger in old.triggers.items() if _is_the_partys(trigger, kept)
        },
        earlier_scenes={**old.earlier_scenes, scene.id: scene},
    )


def _as_remembered(fight: Fight) -> Scene:
    state, known = fight.state, names_known(fight)

    def titled(goal: Goal, *, for_players: bool) -> Goal:
        title = title_of(state, goal, for_players=for_players)
        return evolve(goal, name=title, people=(), groups=(), missing=())

    def left_behind(person: Combatant) -> Combatant:
        other_name = "" if known.get(person.id) == person.name else known.get(person.id, "")
        return Combatant(
            person.id,
            person.name,
            person.side,
            person.pc,
            hidden=person.id not in known,
            values=person.only_the_alias,
            marks=EXPERIENCE.written(KNOWN_AS.written({}, other_name), earned_for(fight, person)),
        )

    others = (
        person for person in state.combatants.values() if not (person.is_ours or person.is_marker)
    )
    shown = (goal for goal in state.goals.values() if is_shown_to_players(state, goal))
    return Scene(
        fight.new_id("s"),
        state.name,
        state.round,
        winner(fight) or "",
        tuple(titled(goal, for_players=False) for goal in state.goals.values()),
        tuple(titled(goal, for_players=True) for goal in shown),
        tuple(map(left_behind, (*others, *state.departed.values()))),
    )


def _features_carried(fight: Fight, party: list[Fighter]) -> dict[str, Feature]:
    """Return what the party has picked up that is still a feature, such as a heavy weapon."""
    tied_to = {status.other for who in party for status in who.record.statuses}
    things = (feature for feature in fight.features() if feature.kind in drawable_kinds(fight))
    return {feature.id: feature for feature in things if feature.id in tied_to}


def _leave_the_scene(who: Fighter, kept: Collection[str]) -> None:
    """End whatever ties someone to a place or a person that stays behind."""
    if (orders := who.record.orders) and (
        orders.place or (orders.ward and orders.ward not in kept)
    ):
        who.change(orders=None)
        who.fight.say(f"{who}'s orders to {orders.kind} end with the scene")
    for status in who.record.statuses:
        if status.other and status.other not in kept:
            who.drop_status(status)
    who.relocate(None, None)


def _before_a_fight(person: Combatant, kept: Collection[str]) -> Combatant:
    def retimed(status: Status) -> Status:
        """Count from the first turn, if the turn that timed the status will not come again."""
        until = status.until
        if until is None or until.who is None or until.who in kept:
            return status
        return evolve(status, until=Expiry("start", max(1, until.count)))

    return evolve(
        person,
        init=None,
        began=0,
        finished=0,
        statuses=tuple(map(retimed, person.statuses)),
        spent={},
        marks={key: memo for key, memo in person.marks.items() if key not in MEMOS_OF_ONE_SCENE},
    )


def _is_the_partys(trigger: Trigger, party: Collection[str]) -> bool:
    """Say whether the trigger waits for members of the party, and names nobody else."""
    waits_for_people = MOMENTS[trigger.when].is_about_people and all(map(is_token, trigger.about))
    return waits_for_people and ids_named_by(trigger).issubset(party)
