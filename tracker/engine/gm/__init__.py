"""The GM's commands, which every rule system shares."""

from collections.abc import Sequence

from tracker.engine.actions.action import Action
from tracker.engine.gm import counting, field, health, people, scene, time


def gm_commands(damage_tags: Sequence[str]) -> tuple[Action, ...]:
    return (
        *people.COMMANDS,
        *counting.COMMANDS,
        health.damage_command(damage_tags),
        *health.COMMANDS,
        *time.COMMANDS,
        *field.COMMANDS,
        *scene.COMMANDS,
    )
