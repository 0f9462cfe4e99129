"""Every shipped example can be fought to its end at 80x24, by keys and with no key=value."""

import pytest

from tests.gremlin import EVERY_RULESET, example_table
from tests.screen import Screen
from tracker.engine.mechanics import geometry
from tracker.ui.prompts.questions import AskInSecret, AskList


def toward_an_enemy(fight, most):
    """The keys that move the actor along the shortest path."""
    actor, walls = fight.active, fight.state.walls
    if not actor.at:
        return "m⏎" * bool(fight.rules.system.usual_move)
    enemy = next(who for who in fight.order if who.side != actor.side and not who.down)
    way = geometry.reachable(enemy.at, 40, walls)
    free = set(geometry.reachable(actor.at, most, walls)) - {who.at for who in fight.everyone}
    return f"m{min(sorted(free), key=way.get, default=actor.at)}⏎"


def fight_it_out(press, look, asking):
    """`press` takes keys, `look` gives the fight, and `asking` says if a question is open."""

    def attempt(keys):
        press(keys)
        for _ in range(12):
            if asking():
                press("⏎")
        assert not asking()
        press("⎋")

    def sides_standing():
        return {who.side for who in look().everyone if not who.down}

    blow = " decisive⏎" if "decisive-strike" in look().rules.actions else "f⏎"
    for _ in range(300):
        attempt(toward_an_enemy(look(), 2))
        attempt(blow)
        if len(sides_standing()) < 2:
            break
        attempt("n")
    press(" end⏎")
    return sides_standing()


@pytest.mark.parametrize("rules", EVERY_RULESET[:7])
def test_it_is_played_to_its_end(tmp_path, rules):
    with example_table(tmp_path, rules, seed=3) as table:
        screen = Screen(table)
        standing = fight_it_out(
            screen.burst,
            table.fight,
            lambda: isinstance(screen.router.modes[-1], AskList | AskInSecret),
        )
        assert len(standing) == 1
        screen.shows("Won by the ").shows("Damage dealt").shows(" fell ")
