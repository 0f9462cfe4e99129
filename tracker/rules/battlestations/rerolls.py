"""Rerolling dice after seeing them: spending Luck, and the free rerolls of damage."""

from __future__ import annotations

from collections.abc import Callable

from tracker.dice.odds import rough_mean
from tracker.engine.mechanics.averages import after_armour, exactly
from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.harm import DamageRolled
from tracker.engine.mechanics.rolling import Missed, Rolled, throws_own_dice
from tracker.engine.state.events import CommandEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import COUNT
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.errors import Refused
from tracker.model.text import fold
from tracker.rules.battlestations.statuses import BRACED
from tracker.rules.battlestations.values import LUCK, REROLLS_DAMAGE, SOAK, SPECIES
from tracker.rules.common import INTERNAL

# The Luck offer has its own name, so that `reroll=yes` accepts only the free rerolls.
_LUCK_OFFER = "reroll_with_luck"


def rerolls_at_the_table(who: Fighter, rolled: Rolled) -> bool:
    """Say whether the fighter is asked to reroll their own dice at the table.

    A roll that was typed together with its Luck is final.
    """
    fight = who.fight
    settled = rolled.spent or fight.answers.typed(LUCK.name) or not rolled.spec.dice.terms
    return fight.context.interactive and throws_own_dice(fight, who) and not settled


def _luck_declared(who: Fighter) -> int:
    """Take and return the Luck that the command promises for this fighter.

    `luck=N` goes to the first fighter who could spend it, and `luck@Dax=N` names the fighter.
    """
    answers = who.fight.answers
    typed = answers.withdraw(f"{LUCK.name}@{fold(who.name)}")
    if typed is None and (who.pc or who[LUCK]):
        typed = answers.withdraw(LUCK.name)
    return COUNT.read_text(typed, LUCK.name, who.fight.rules) if typed else 0


def spend_luck_at_the_table(who: Fighter, rolled: Rolled, stakes: Callable[[], str | None]) -> None:
    """Offer a player who throws real dice one reroll for each point of Luck.

    `stakes` describes what hangs on the roll as it lies, or returns None if a reroll is not worth
    offering.
    """
    while rolled.spent < who[LUCK] and (at_stake := stakes()):
        offer = f"{who} may spend 1 of {who[LUCK] - rolled.spent} Luck to reroll a die"
        if not rolled.ask_for_reroll(who, at_stake, offer, "Luck", most=1):
            break
        rolled.spent += 1
    if rolled.spent:
        who.spend(LUCK, rolled.spent, "Luck")


def spend_luck(
    who: Fighter,
    rolled: Rolled,
    worst: Callable[[tuple[int, ...]], int],
    stakes: Callable[[], str | None],
    advised: Callable[[], bool],
) -> None:
    """Offer to reroll the tracker's dice with Luck, die by die.

    A typed roll is not rerolled: the Luck spent on it is only recorded.
    """
    fight, luck, promised = who.fight, who[LUCK], _luck_declared(who)
    if (wanted := max(promised, rolled.spent)) > luck:
        raise Refused(f'{who} has {luck} Luck, and cannot spend "{wanted}"')
    if rolled.roll.typed or not rolled.roll.faces:
        rolled.spent = wanted
    elif len(rolled.spec.dice.terms) == 1 and not rolled.spec.dice.terms[0].explodes:
        while rolled.spent < luck and (at_stake := stakes()):
            faces = rolled.roll.faces
            label = rolled.title + (", rerolled" if rolled.spent else "")
            roll_text, left = f"{label}: {rolled.spec.tell(rolled.roll)}", luck - rolled.spent
            reroll = f"Reroll the {worst(faces)}? {who} has {left} Luck left"
            if rolled.spent >= promised and not offer(
                fight,
                _LUCK_OFFER,
                f"{roll_text}. {at_stake}. {reroll}",
                who,
                recalled=False,
                advised=advised(),
                for_player=ForPlayer(f"{rolled.as_the_player_sees_it}. {reroll}."),
            ):
                break
            rolled.reroll([faces.index(worst(faces))], "Luck")
            rolled.spent += 1
    if rolled.spent:
        who.spend(LUCK, rolled.spent, "Luck")


@on(Missed)
def offer_luck_on_other_systems_miss(fight: Fight, event: Missed) -> None:
    who, rolled = event.who, event.rolled

    def stakes() -> str | None:
        return f"Missed by {short}" if (short := event.short_by()) > 0 else None

    if rolled.roll.typed and rerolls_at_the_table(who, rolled):
        spend_luck_at_the_table(who, rolled, stakes)
    else:
        spend_luck(who, rolled, min, stakes, lambda: event.short_by() <= 4 - min(rolled.roll.faces))


def _worst_damage(event: DamageRolled) -> int:
    """Return the damage that the roll would deal as it lies, if any soak is rolled at its worst."""
    amount = event.scale(max(0, event.rolled.total))
    if not event.protected:
        return amount
    return max(left for left, _ in after_armour(event.who, exactly(amount)))


def _describe_damage(event: DamageRolled) -> str:
    who, damage = event.who, _worst_damage(event)
    up_to = "up to " if event.protected and isinstance(who[SOAK], str) else ""
    leaving = "" if who.hp is None else f", leaving {who.hp - damage} HP"
    return f"{who} would take {up_to}{damage}{leaving}"


def _is_worth_rerolling(event: DamageRolled) -> bool:
    """Say whether the damage roll is above average, or would fell its victim and could be lower."""
    who, spec, roll = event.who, event.rolled.spec, event.rolled.roll
    if roll.faces and spec.dice.sides and 2 * max(roll.faces) > spec.dice.sides + 1:
        return True
    if not (roll.typed or throws_own_dice(who.fight, who)):
        return False
    dice_alone = event.rolled.total - spec.bonus
    fells = not who.down and who.hp_at_most(_worst_damage(event))
    return dice_alone > (spec.dice.bounds[0] if fells else rough_mean(spec.dice))


@on(DamageRolled)
def reroll_damage(fight: Fight, event: DamageRolled) -> None:
    who, rolled = event.who, event.rolled

    def stakes() -> str | None:
        return _describe_damage(event) if _is_worth_rerolling(event) else None

    free_rerolls = {
        "braced": INTERNAL in event.tags and who.has(BRACED),
        who[SPECIES]: who[REROLLS_DAMAGE],
    }
    asked = rerolls_at_the_table(who, rolled)
    thrown_here = rolled.roll.faces and not rolled.roll.typed
    for reason in filter(free_rerolls.get, free_rerolls):
        if asked:
            rolled.ask_for_reroll(
                who, _describe_damage(event), f"They may reroll it ({reason})", reason
            )
        elif thrown_here:
            prompt = (
                f"{rolled.spec.tell(rolled.roll)}: {_describe_damage(event)}. Reroll it ({reason})?"
            )
            high = rolled.total - rolled.spec.bonus > rough_mean(rolled.spec.dice)
            wording = ForPlayer(f"{rolled.as_the_player_sees_it}. Reroll it ({reason})?")
            if offer(
                fight, "reroll", prompt, who, recalled=False, advised=high, for_player=wording
            ):
                rolled.reroll_all(reason)
    if asked:
        spend_luck_at_the_table(who, rolled, stakes)
    else:
        spend_luck(
            who,
            rolled,
            max,
            stakes,
            lambda: not who.down and who.hp_at_most(2 * _worst_damage(event)),
        )


@on(CommandEnded)
def refuse_unspent_luck(fight: Fight, event: CommandEnded) -> None:
    if (unspent := fight.answers.typed(LUCK.name)) not in (None, "0"):
        raise Refused(f'"luck={unspent}" has nobody with Luck to spend it on these rolls')


REACTIONS = (offer_luck_on_other_systems_miss, reroll_damage, refuse_unspent_luck)
