"""The commands that play for the GM. The tactics are loaded only when one is used."""

from __future__ import annotations

from collections import deque
from functools import partial

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import flag
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.step import Done, done_so_far, perform
from tracker.model import progress
from tracker.model.errors import Refused
from tracker.table.table_command import OpenTable, table_command, tell

NPCS = flag("npcs")

_FIGHTS_IN_A_SCRIPT = 200


@table_command(
    "Suggest",
    "Say what the tracker would do with the rest of this turn, and why; changes nothing",
    generation=2,
)
def suggest(table: OpenTable, call: ActionCall) -> None:
    from tracker.tactics.plan import suggest

    fight = call.fight
    _require_their_turn(call)
    suggestion = suggest(fight.state, book_of(fight))
    call.report["plan"] = list(suggestion.lines)
    tell(call, f"{fight.active}: {suggestion.text}. Why: {suggestion.why}.")


@table_command(
    "Auto",
    "Play the rest of this turn and pass it; with npcs, go on until a player is up",
    params=(NPCS,),
    generation=2,
)
def auto(table: OpenTable, call: ActionCall) -> None:
    from tracker.tactics.auto_command import play_npcs, play_one_turn

    fight, before = call.fight, call.fight.state

    def turns_played() -> Done:
        fight.answers.keep_only_what_was_given()
        return done_so_far(call, before)

    keep = partial(progress.keep, turns_played)
    if call.named_actor and call.named_actor != fight.active:
        perform(fight, Command("turn", {"target": call.named_actor.id}), asking=False)
    if call[NPCS]:
        call.recorded = play_npcs(fight, keep)
    else:
        play_one_turn(fight, keep)
    fight.answers.keep_only_what_was_given()


def _require_their_turn(call: ActionCall) -> None:
    if call.named_actor and call.fight.running and call.named_actor != call.fight.active:
        raise Refused(f"It is not {call.named_actor}'s turn")


@table_command(
    "Forecast", "Simulate the fight from here: who is likely to win, and who to fall", generation=2
)
def forecast(table: OpenTable, call: ActionCall) -> None:
    from tracker.table.views.forecast import as_json, as_text
    from tracker.tactics.forecast import Forecast, Opening

    fight = call.fight
    coming = Forecast(Opening(fight.state), _FIGHTS_IN_A_SCRIPT)
    call.recorded = False
    if fight.context.interactive:  # The screen plays the fights in the background.
        call.report["forecast"] = None
        return
    deque(coming.run(), maxlen=0)
    call.report["forecast"] = result = as_json(coming.start, coming.tally)
    for line in as_text(coming.start, result):
        fight.say(line)


COMMANDS = (suggest, auto, forecast)
