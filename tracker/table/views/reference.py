"""Actions as the reference shows them: in `tracker actions`, the help screen and the manual."""

from __future__ import annotations

from tracker.engine.actions.action import Action
from tracker.table.views.snapshot import Json


def describe(action: Action, rules: str) -> Json:
    return {
        "verb": action.verb,
        "name": action.name,
        "rules": rules,
        "usage": action.usage,
        "cost": action.cost.label if action.cost else "GM command",
        "needs": [need.name for need in action.needs],
        "check": action.check.text if action.check else None,
        "intent": action.intent and str(action.intent),
        "effect": action.summary,
        "source": str(action.source),
        "tag": action.tag or None,
    }


def one_paragraph(action: Action) -> str:
    """Return the action's effect, cost, needs, check and source as one paragraph."""
    entry = describe(action, "")
    parts = [
        f"{entry['effect']}.",
        f"Cost: {entry['cost']}." if action.cost else "",
        f"Needs: {'; '.join(entry['needs'])}." if action.cost and entry["needs"] else "",
        f"Check: {entry['check']}." if entry["check"] else "",
        f"[{', '.join(filter(None, [entry['source'], entry['tag']]))}]" if action.cost else "",
    ]
    return " ".join(filter(None, parts)).replace("`", "")
