"""The experience points that the party has earned, in the rule systems that give any."""

from __future__ import annotations

from tracker.engine.state.common import EXPERIENCE
from tracker.engine.state.fight import Fight
from tracker.model.state import Combatant


def earned_for(fight: Fight, person: Combatant) -> int:
    """Return the points for someone who has been in any scene, if they were a defeated foe."""
    if person.is_ours:
        return 0
    if (who := fight.get(person.id)) is None:
        return EXPERIENCE.read(person.marks)
    return fight.rules.base.experience(who) if who.down and person.takes_part else 0


def experience_in_words(fight: Fight) -> str:
    if not (total := sum(earned_for(fight, person) for person in fight.state.cast.values())):
        return ""
    heroes = sum(who.pc for who in fight.everyone)
    share = f", or {total // heroes:,} for each of {heroes} heroes" if heroes > 1 else ""
    return f"Experience: {total:,} XP{share}"
