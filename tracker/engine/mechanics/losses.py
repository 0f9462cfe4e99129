"""What follows from a side's losses: lines in the log, morale checks and rout."""

from __future__ import annotations

import math

from attrs import evolve

from tracker.engine.mechanics import morale
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.morale import MoraleBroke
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.common import FLED, LOSSES_WEAR, RANK, ROUT, YIELDED
from tracker.engine.state.events import CommandEnded, Fell
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.facts import Fall
from tracker.narration.grammar import the_side


@on(CommandEnded)
def announce_losses(fight: Fight, ended: CommandEnded) -> None:
    """Record who fell and stayed down, and prompt any morale check that their side needs."""
    causes = {event.who: event.cause for event in ended.happened if isinstance(event, Fell)}
    if not causes:
        return
    fallen = [who for who in fight.everyone if who in causes and who.down]
    for who in fallen:
        if not (who.has(FLED) or who.has(YIELDED)):
            with fight.recorder.caused_by(causes[who]):
                fall = Fall(who.person, secret=not is_visibly_down(who))
                fight.recorder.add(fall, in_plain_sight=True)
    fallen = [who for who in fallen if who.record.takes_part]
    for side in dict.fromkeys(who.side for who in fallen):
        _prompt_morale_check(fight, side, [who for who in fallen if who.side == side])


def _prompt_morale_check(fight: Fight, side: str, just_fallen: list[Fighter]) -> None:
    members = [who for who in fight.everyone if who.side == side and who.record.takes_part]
    standing = [who for who in members if not who.down]
    if not standing:
        gave_up = any(who.has(FLED) or who.has(YIELDED) for who in members)
        fate = "out of the fight" if gave_up else "down"
        advice = "" if fight.state.goals else ": the command end shows the recap"
        fight.say(f"All of {the_side(side)} are {fate}{advice}")
        return
    down, half = len(members) - len(standing), math.ceil(len(members) / 2)
    leader = max(just_fallen, key=_rank)
    is_gm_side = not any(who.pc for who in standing)  # Players decide for themselves.
    morale_lost = min(len(just_fallen), down - half + 1) if is_gm_side and fight[LOSSES_WEAR] else 0
    if down - len(just_fallen) < half <= down:
        cause = f"{'Half' if down * 2 == len(members) else 'Most'} of {the_side(side)} are down"
    elif _rank(leader) > max(map(_rank, standing)) and _rank(leader) == max(map(_rank, members)):
        cause = f"{leader}, the highest rank of {the_side(side)}, is down"
    elif morale_lost > 0:
        cause = f"Only {len(standing)} of {the_side(side)} still stand"
    else:
        return
    if fight.context.interactive and not morale.is_in_use(fight):
        fight.say(cause)
        return
    fight.say(f"{cause}: time for a morale-check")
    if morale_lost > 0:
        morale.shift(fight, side, -morale_lost)
    if is_gm_side and morale.side_value(fight, side, morale.MORALE):
        limit = morale.limit(fight, side) - morale.side_value(fight, side, morale.PRESSURE)
        prompt = f"{cause}. Roll their morale? It holds on {limit} or less"
        fight.cues.append(Cue(prompt, Command("morale-check", {"side": side})))


def _rank(who: Fighter) -> int:
    rank = who.get(RANK)
    return rank if isinstance(rank, int) else 1


def is_visibly_down(who: Fighter) -> bool:
    """Say whether a fallen fighter would still be down without their hidden statuses."""
    if not any(status.hidden for status in who.record.statuses):
        return True
    trial = who.fight.fork()
    shown_statuses = tuple(status for status in who.record.statuses if not status.hidden)
    trial.put(evolve(who.record, statuses=shown_statuses))
    return Fighter(trial, who.id).down


@on(MoraleBroke)
def rout_broken_side(fight: Fight, event: MoraleBroke) -> None:
    members = (who for who in fight.order if who.side == event.side and who.record.takes_part)
    standing = [who for who in members if not who.down]
    give_up(standing, f"The morale of {the_side(event.side)} is broken")


def give_up(people: list[Fighter], cause: str) -> None:
    """Make the people flee, or yield if the GM chooses that, when the `rout` house rule is on."""
    if not people or not people[0].fight[ROUT]:
        return
    fight = people[0].fight
    options = {"flee": "off the field", "yield": "where they stand"}
    whose = people[0] if len(people) == 1 else None
    way = choose(fight, "rout", f"{cause}. Do they flee or yield?", options, whose, default="flee")
    for who in people:
        who.gain(FLED if way == "flee" else YIELDED)


REACTIONS = (announce_losses, rout_broken_side)
