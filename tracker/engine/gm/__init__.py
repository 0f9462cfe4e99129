"""The GM's commands, which every rule system shares."""

from tracker.engine.gm import field, health, people, scene, time

COMMANDS = (*people.COMMANDS, *health.COMMANDS, *time.COMMANDS, *field.COMMANDS, *scene.COMMANDS)
