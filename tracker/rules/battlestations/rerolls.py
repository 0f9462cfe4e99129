"""Rerolls of a roll that has been seen: with Luck, and of damage."""

from __future__ import annotations

from collections.abc import Callable

from tracker.dice.odds import rough_mean
from tracker.engine.mechanics.averages import exactly, through
from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.harm import DamageRolled
from tracker.engine.mechanics.rolling import Missed, Rolled, throws_own_dice
from tracker.engine.state.events import CommandEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import COUNT
from tracker.engine.state.reactions import on
from tracker.model.errors import Refused
from tracker.model.text import fold
from tracker.rules.battlestations.statuses import BRACED
from tracker.rules.battlestations.values import LUCK, REROLLS_DAMAGE, SOAK, SPECIES
from tracker.rules.common import INTERNAL

_OFFER = "reroll_with_luck"  # its own name, so that `reroll=yes` takes only what is free


def is_asked(who: Fighter, rolled: Rolled) -> bool:
    """Whether they reroll on the table. A roll that was typed with its Luck is final."""
    fight = who.fight
    settled = rolled.spent or fight.answers.typed(LUCK.name) or not rolled.spec.dice.terms
    return fight.context.interactive and throws_own_dice(fight, who) and not settled


def _luck_declared(who: Fighter) -> int:
    """`luck=N` goes to the first who could spend it; `luck@Dax=N` names them."""
    answers = who.fight.answers
    typed = answers.withdraw(f"{LUCK.name}@{fold(who.name)}")
    if typed is None and (who.pc or who[LUCK]):
        typed = answers.withdraw(LUCK.name)
    return COUNT.read_text(typed, LUCK.name, who.fight.rules) if typed else 0


def spend_luck_at_the_table(who: Fighter, rolled: Rolled, stakes: Callable[[], str | None]) -> None:
    """`stakes` says what hangs on the roll as it lies, or None if a reroll is not worth asking."""
    while rolled.spent < who[LUCK] and (at_stake := stakes()):
        offer = f"{at_stake}. {who} may spend 1 of {who[LUCK] - rolled.spent} Luck to reroll a die"
        if not rolled.ask_for_reroll(who, offer, "Luck", most=1):
            break
        rolled.spent += 1
    if rolled.spent:
        who.spend(LUCK, rolled.spent)


def spend_luck(
    who: Fighter,
    rolled: Rolled,
    worst: Callable[[tuple[int, ...]], int],
    stakes: Callable[[], str | None],
    advised: Callable[[], bool],
) -> None:
    """A typed roll only records the Luck spent. The tracker's own may be rerolled, die by die."""
    fight, luck, promised = who.fight, who[LUCK], _luck_declared(who)
    if (wanted := max(promised, rolled.spent)) > luck:
        raise Refused(f'{who} has {luck} Luck, and cannot spend "{wanted}"')
    if rolled.roll.typed or not rolled.roll.faces:
        rolled.spent = wanted
    elif len(rolled.spec.dice.terms) == 1 and not rolled.spec.dice.terms[0].explodes:
        while rolled.spent < luck and (at_stake := stakes()):
            faces = rolled.roll.faces
            label = rolled.title + (", rerolled" if rolled.spent else "")
            told, left = f"{label}: {rolled.spec.tell(rolled.roll)}", luck - rolled.spent
            prompt = f"{told}. {at_stake}. Reroll the {worst(faces)}? {who} has {left} Luck left"
            if rolled.spent >= promised and not offer(
                fight, _OFFER, prompt, who, recalled=False, advised=advised()
            ):
                break
            rolled.reroll([faces.index(worst(faces))], "Luck")
            rolled.spent += 1
    if rolled.spent:
        who.spend(LUCK, rolled.spent)


@on(Missed)
def luck_serves_for_another_systems_roll(fight: Fight, event: Missed) -> None:
    who, rolled = event.who, event.rolled

    def stakes() -> str | None:
        return f"Missed by {short}" if (short := event.short_by()) > 0 else None

    if rolled.roll.typed and is_asked(who, rolled):
        spend_luck_at_the_table(who, rolled, stakes)
    else:
        spend_luck(who, rolled, min, stakes, lambda: event.short_by() <= 4 - min(rolled.roll.faces))


def _toll(event: DamageRolled) -> int:
    """What the roll would cost them as it lies, if any soak is rolled at its worst."""
    amount = event.scale(max(0, event.rolled.total))
    return (
        max(left for left, _ in through(event.who, exactly(amount))) if event.protected else amount
    )


def _would_take(event: DamageRolled) -> str:
    who, toll = event.who, _toll(event)
    up_to = "up to " if event.protected and isinstance(who[SOAK], str) else ""
    return f"{who} would take {up_to}{toll}" + (
        "" if who.hp is None else f", leaving {who.hp - toll} HP"
    )


def _is_worth_rerolling(event: DamageRolled) -> bool:
    """It has a die above the average, or would fell them and could be lower."""
    who, spec, roll = event.who, event.rolled.spec, event.rolled.roll
    if roll.faces and spec.dice.sides and 2 * max(roll.faces) > spec.dice.sides + 1:
        return True
    if not (roll.typed or throws_own_dice(who.fight, who)):
        return False
    dice_alone = event.rolled.total - spec.bonus
    fells = not who.down and who.hp_at_most(_toll(event))
    return dice_alone > (spec.dice.bounds[0] if fells else rough_mean(spec.dice))


@on(DamageRolled)
def reroll_damage(fight: Fight, event: DamageRolled) -> None:
    who, rolled = event.who, event.rolled

    def stakes() -> str | None:
        return _would_take(event) if _is_worth_rerolling(event) else None

    rights = {
        "braced": INTERNAL in event.tags and who.has(BRACED),
        who[SPECIES]: who[REROLLS_DAMAGE],
    }
    asked, thrown_here = is_asked(who, rolled), rolled.roll.faces and not rolled.roll.typed
    for right in filter(rights.get, rights):
        if asked:
            rolled.ask_for_reroll(who, f"{_would_take(event)}. They may reroll it ({right})", right)
        elif thrown_here:
            prompt = f"{rolled.spec.tell(rolled.roll)}: {_would_take(event)}. Reroll it ({right})?"
            high = rolled.total - rolled.spec.bonus > rough_mean(rolled.spec.dice)
            if offer(fight, "reroll", prompt, who, recalled=False, advised=high):
                rolled.reroll_all(right)
    if asked:
        spend_luck_at_the_table(who, rolled, stakes)
    else:
        spend_luck(
            who, rolled, max, stakes, lambda: not who.down and who.hp_at_most(2 * _toll(event))
        )


@on(CommandEnded)
def refuse_unspent_luck(fight: Fight, event: CommandEnded) -> None:
    if (unspent := fight.answers.typed(LUCK.name)) not in (None, "0"):
        raise Refused(f'"luck={unspent}" has nobody with Luck to spend it on these rolls')


REACTIONS = (luck_serves_for_another_systems_roll, reroll_damage, refuse_unspent_luck)
