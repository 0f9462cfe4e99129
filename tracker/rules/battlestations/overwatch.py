"""Watching for an overwatch's trigger, and offering its action at that moment."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice

from tracker.engine.actions.action import AboutToAct
from tracker.engine.actions.announcements import Discharge, Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import percent
from tracker.engine.actions.intent import Intent
from tracker.engine.legal_moves import ways_to_take
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.walking import Stepped
from tracker.engine.preconditions import judge_call
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.events import CommandEnded, StatusEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.state.rules import Interruption
from tracker.engine.step import perform
from tracker.model import limits
from tracker.model.state import Square
from tracker.model.status_notes import full_note
from tracker.rules.battlestations import space
from tracker.rules.battlestations.grappling import grapple
from tracker.rules.battlestations.memos import LET_PASS
from tracker.rules.battlestations.movement import Peeked
from tracker.rules.battlestations.statuses import GRAPPLE_WON, OVERWATCH

SIGHT, ADJACENT, ATTACKS = TRIGGERS = (
    "an enemy comes into sight",
    "an enemy comes adjacent",
    "an enemy attacks",
)
_TRIGGER_ALIASES = {
    **dict.fromkeys(("sight", "in sight", "into sight", "comes into sight"), SIGHT),
    **dict.fromkeys(("adjacent", "comes adjacent"), ADJACENT),
    **dict.fromkeys(("attack", "attacks", "attacking"), ATTACKS),
}
YES, LATER, NO = "yes", "later", "no"


def parse_trigger(text: str) -> str:
    """Return the member of TRIGGERS that the text stands for, or else the text itself."""
    return _TRIGGER_ALIASES.get(re.sub(r"^(an )?enemy ", "", text.lower().replace("-", " ")), text)


def _watchers(fight: Fight) -> Iterator[tuple[Fighter, str]]:
    """Yield each fighter who is on overwatch outside their own turn, with their trigger."""
    for who in fight.bearers(OVERWATCH):
        if (watch := who.status(OVERWATCH)) and who != fight.active:
            yield who, parse_trigger(watch.about)


def _watchers_of(enemy: Fighter) -> Iterator[tuple[Fighter, str]]:
    for who, trigger in _watchers(enemy.fight):
        if who.is_enemy_of(enemy) and not enemy.out:
            yield who, trigger


def _sees(watcher: Fighter, squares: Collection[Square]) -> bool:
    """Say whether the watcher sees any of the squares.

    Where positions are not tracked the answer is yes, so that the GM is asked.
    """
    own = space.sighting_squares(watcher)
    return not (own and squares) or space.in_view(watcher.fight, own, squares)


def _move_triggers(
    watcher: Fighter, trigger: str, before: Collection[Square], now: Collection[Square]
) -> bool:
    """Say whether an enemy's going from `before` to `now` sets off the watcher's trigger."""
    if trigger == ATTACKS:
        return False
    own = space.squares_of(watcher)
    if not (own and before and now):
        return True
    if trigger == ADJACENT:
        touches = partial(space.touches, watcher.fight, own)
        return touches(now) and not touches(before)
    if trigger == SIGHT:
        return _sees(watcher, now) and not _sees(watcher, before)
    return _sees(watcher, now)


@on(Stepped)
def offer_overwatch_on_step(fight: Fight, event: Stepped) -> None:
    who, walk = event.who, event.walk
    if who != fight.active:
        return
    for watcher, trigger in _watchers_of(who):
        before, now = ([square] if square else [] for square in (event.from_square, event.square))
        due = watcher.id in walk.awaited_by or _move_triggers(watcher, trigger, before, now)
        if watcher.id in walk.let_pass_by or not due:
            continue
        where = f" at {event.square}" if event.square else ""
        doing = (
            trigger.removeprefix("an enemy ")
            if trigger in TRIGGERS and watcher.id not in walk.awaited_by
            else "moves"
        )
        answer = _offer(watcher, who, f"{doing}{where}", walk.trodden)
        if answer == NO:
            walk.let_pass_by.add(watcher.id)
        elif answer in (LATER, None):  # An action that is not yet possible may be so later.
            walk.awaited_by.add(watcher.id)
        else:
            seized = any(won.other == who.id for won in watcher.all_of(GRAPPLE_WON))
            walk.halted = who.out or seized or who.at != (event.square or who.at)
        if walk.halted:
            fight.say(f"{who}'s move ends there")
            return


@on(Peeked)
def offer_overwatch_on_peek(fight: Fight, event: Peeked) -> None:
    who = event.who
    if who != fight.active:
        return
    for watcher, trigger in _watchers_of(who):
        if _move_triggers(watcher, trigger, space.squares_of(who), space.sighting_squares(who)):
            _offer(watcher, who, "peeks out")


def _meets_trigger(watcher: Fighter, trigger: str, enemy: Fighter) -> bool:
    """Say whether the enemy is now in sight or adjacent, if that is what the watcher waits for."""
    if not enemy.is_enemy_of(watcher) or enemy.record.hidden or not (watcher.at and enemy.at):
        return False
    squares = space.sighting_squares(enemy)
    if trigger == ADJACENT:
        return space.touches(watcher.fight, space.squares_of(watcher), squares)
    return trigger == SIGHT and bool(squares) and _sees(watcher, squares)


def _is_a_newcomer(watcher: Fighter, trigger: str, enemy: Fighter) -> bool:
    """Say whether the enemy has come to meet the trigger, and the watcher has not let them pass."""
    passed = watcher[LET_PASS]
    is_new = passed is not None and enemy.id not in passed.split()
    return is_new and _meets_trigger(watcher, trigger, enemy)


def _is_there_an_answer(fight: Fight) -> bool:
    return fight.context.attended or fight.answers.has_any("overwatch")


@on(CommandEnded)
def watch_for_newcomers(fight: Fight, event: CommandEnded) -> None:
    """Catch all who did not walk in: thrown, carried, revealed, or behind an opened door."""
    for watcher in fight.bearers(OVERWATCH):
        _update_who_is_let_pass(watcher)
    if _is_there_an_answer(fight) and _first_newcomer(fight):
        # Each offer ends like a command, and so comes back here for the next newcomer.
        fight.events.defer(partial(_offer_on_the_first_newcomer, fight))


def _update_who_is_let_pass(watcher: Fighter) -> None:
    """Let pass all who are there when the watch is set, for as long as they meet its trigger."""
    trigger, passed = parse_trigger(watcher.all_of(OVERWATCH)[0].about), watcher[LET_PASS]
    meeting = [who.id for who in watcher.fight.everyone if _meets_trigger(watcher, trigger, who)]
    if passed is not None:
        meeting = [each for each in meeting if each in passed.split()]
    watcher[LET_PASS] = " ".join(meeting)


def _first_newcomer(fight: Fight) -> tuple[Fighter, Fighter, str] | None:
    """Return a watcher who is due an offer, with the enemy and the trigger."""
    for watcher, trigger in _watchers(fight):
        for enemy in fight.everyone:
            if not enemy.out and _is_a_newcomer(watcher, trigger, enemy):
                return watcher, enemy, trigger
    return None


def _offer_on_the_first_newcomer(fight: Fight) -> None:
    if found := _first_newcomer(fight):
        watcher, enemy, trigger = found
        _offer(watcher, enemy, trigger.removeprefix("an enemy "))


@on(StatusEnded)
def forget_who_was_let_pass(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == OVERWATCH.name:
        del event.who[LET_PASS]


def _is_an_attack(call: ActionCall) -> bool:
    fires = any(isinstance(each, Shot | Discharge) for each in call.announcements)
    return fires or call.action.intent is Intent.HARM or call.action is grapple


def _set_off_by(call: ActionCall) -> Iterator[Fighter]:
    """Yield each watcher who may act before this action."""
    who = call.actor
    if who != call.fight.active:
        return
    for watcher, trigger in _watchers_of(who):
        is_awaited = trigger not in TRIGGERS or (trigger == ATTACKS and _is_an_attack(call))
        if call.action.intent is Intent.MOVE:
            is_awaited = False  # Each of its steps is watched.
        is_due = is_awaited or _is_a_newcomer(watcher, trigger, who)
        if is_due and _sees(watcher, space.sighting_squares(who)):
            yield watcher


@on(AboutToAct)
def offer_overwatch_on_action(fight: Fight, event: AboutToAct) -> None:
    for watcher in _set_off_by(event.call):
        _offer(watcher, event.who, f"is about to {event.call.action.name}", shared_dice=False)


def interruptions(call: ActionCall) -> Iterator[Interruption]:
    """Yield each overwatch that the actor knows of, with the chance that it fells them."""
    actor, typed = call.actor, call.fight.answers.typed("overwatch")
    if actor.hp is None or typed == NO:
        return
    for watcher in _set_off_by(call):
        is_hidden = watcher.record.hidden or watcher.all_of(OVERWATCH)[0].hidden
        is_secret = actor.record.is_ours and watcher.keeps_secret(OVERWATCH.name)
        is_known = typed == YES or not (is_hidden or is_secret)
        for way in _ways_to_act(watcher, actor, most=1) if is_known else ():
            blows = [it for it in way.expectations() if (it.who, it.what) == (actor, DAMAGE)]
            chance = sum(
                share for it in blows for amount, share in it.outcomes if amount >= actor.hp
            )
            if falls := Fraction(min(1, chance)).limit_denominator(10**9):
                text = f"{watcher} acts first on overwatch, {percent(falls)} to fell {actor}"
                yield Interruption(falls, text)
            elif way.is_hostile and not blows:
                text = f"{watcher}'s {way.action.name} on overwatch comes first, and is not counted"
                yield Interruption(Fraction(0), text)


def _ways_to_act(
    watcher: Fighter, enemy: Fighter, most: int = limits.LEGAL_COMMANDS
) -> list[ActionCall]:
    """Return the legal ways to take the watcher's action, aimed at this enemy if it is hostile."""
    book, watch = book_of(watcher.fight), watcher.status(OVERWATCH)
    action = book.actions.get(watch.action or book.system.usual_attack) if watch else None
    if action is None:
        return []
    call = ActionCall(watcher.fight, action, watcher)
    if call.is_hostile and (param := action.param("target")):
        call = call.given(param, enemy)
    elif call.is_hostile and enemy.at and (param := action.param("square")):
        call = call.given(param, enemy.at)
    return list(islice(ways_to_take(call), most))


def _offer(
    watcher: Fighter,
    enemy: Fighter,
    doing: str,
    path: Sequence[Square] = (),
    *,
    shared_dice: bool = True,
) -> str | None:
    """Offer the watcher their action. Return the answer, or None if the action is not possible.

    `path` is the way that the enemy has come so far, if they are moving.
    """
    square = path[-1] if path else None
    fight, trial = watcher.fight, Fight(watcher.fight.state, watcher.fight.rules)
    if square:
        trial.by_id(enemy.id).change(at=square)
    calls = _ways_to_act(trial.by_id(watcher.id), trial.by_id(enemy.id))
    if not calls or _is_there_an_answer(fight):
        watcher[LET_PASS] = " ".join(dict.fromkeys([*(watcher[LET_PASS] or "").split(), enemy.id]))
    if not calls:
        return None
    ways: dict[str, Command] = {}
    options: dict[str, str] = {}
    for call in calls:
        label = call.explained if ways else YES
        ways[label] = call.as_command()
        options[label] = f"{call.action.name}  {judge_call(call).outlook()}".strip()
    if square:
        options[LATER] = "wait for the next square"
    options[NO] = "stay on overwatch"
    watch = watcher.all_of(OVERWATCH)[0]
    prompt = f"{enemy} {doing}. Does {watcher} act on overwatch ({full_note(watch)})?"
    plain = {YES: calls[0].action.name} | {
        key: options[key] for key in (LATER, NO) if key in options
    }
    wording = ForPlayer("Do you act on overwatch against {other}?", enemy.id, plain)
    answer = choose(
        fight, "overwatch", prompt, options, watcher, default=NO, advised=YES, for_player=wording
    )
    if answer in ways:
        if square:
            enemy.move_to(square, tuple(path))

            fight.events.settle()
        with fight.answers.for_an_interruption(shared=shared_dice):
            perform(fight, ways[answer], asking=False)
    return answer


REACTIONS = (
    offer_overwatch_on_step,
    offer_overwatch_on_peek,
    watch_for_newcomers,
    forget_who_was_let_pass,
    offer_overwatch_on_action,
)
