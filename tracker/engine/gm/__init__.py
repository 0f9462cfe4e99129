"""The GM's commands, which every rule system shares."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.actions.action import Action
from tracker.engine.gm import counting, field, health, people, resting, rooms, scene, statuses, time


def gm_commands(
    damage_tags: Sequence[str], damage_types: Sequence[str], status_terms: statuses.StatusTerms
) -> tuple[Action, ...]:
    return (
        *people.COMMANDS,
        *counting.COMMANDS,
        health.damage_command(damage_tags, damage_types),
        health.hp,
        statuses.status_command(status_terms),
        statuses.clear,
        *time.COMMANDS,
        *field.COMMANDS,
        *rooms.COMMANDS,
        resting.rest,
        *scene.COMMANDS,
    )
