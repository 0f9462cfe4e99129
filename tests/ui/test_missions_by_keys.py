"""Preparing and playing a mission, by keys alone."""

from tests.screen import Screen
from tests.ui.test_preparing_by_keys import HEROES
from tracker.missions.victory import winner
from tracker.table import saves

THE_HOLD = (
    "nHold⏎↓⏎⏎"
    "wrDock⏎@LdLrCargo⏎LaLrBrig⏎⎋"
    "aIlse side=crew⏎aCors⇥x2⏎wLLP⇥⇥LLp⎋"
    " ord⏎by⏎"
    " goal p br Il Dock⏎⏎"
    "CCharges⏎18⏎⏎Wcl⏎⏎goal⏎fa⏎⏎"
    " ord C* un⏎"
    " export⏎enc⏎"
)
THE_BOARDING = (
    "nRescue⏎↓⏎⏎wrBay⏎LdLrHelm⏎⎋" + HEROES + "aVoid⇥x2⏎wLLPHH⇥⇥P⎋ ord f g H⏎ goal p ha H⏎⏎ link⏎⏎"
)


def play_to_a_win(screen):
    """Have the tracker play everyone, and take the first answer to each player's question."""
    screen.press("n")
    for _ in range(200):
        if winner(fight := screen.table.fight()):
            break
        is_asking = len(screen.router.modes) > 1
        screen.press("⏎" if is_asking else "g" if fight.active.pc else "G")
    return screen


def test_a_rescue_of_two_scenes_is_prepared_in_under_450_keys_and_played(monkeypatch):
    monkeypatch.setattr(saves, "fresh_seed", lambda: 1)
    keys = THE_HOLD + "H" + THE_BOARDING
    assert len(keys) == 361  # the figure in the manual
    screen = Screen().press(keys).shows("○ Hack the Helm")
    play_to_a_win(screen).shows("✓ Hack the Helm").press(" ⏎")
    screen.shows("○ Bring Ilse to the Dock").shows("Ilse .* bystander").shows("Charges 18/18")
    play_to_a_win(screen).press(" end⏎")
    screen.shows("Scene 1, Rescue: won by the party").shows("✓ Bring Ilse to the Dock")


def test_a_trigger_that_fails_a_goal_is_built_from_prompts(new_table):
    table = new_table("add Kara pc", "goal party manual Escape", "clock Doom 1", "start")
    Screen(table).press("Wcl⏎⏎goal⏎fa⏎⏎n").shows("✗ Escape")
