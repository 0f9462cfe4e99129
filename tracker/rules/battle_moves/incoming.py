"""Being shot at. The enemy does not roll to hit: whoever comes under fire rolls."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import settle_by
from tracker.engine.actions.params.people import TARGET, WHO
from tracker.engine.actions.params.values import Choice, Typed
from tracker.engine.mechanics import harm, items
from tracker.engine.mechanics.choices import GM, choose
from tracker.engine.mechanics.items import armour_of, carried
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.common import CHECK
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import COUNT
from tracker.engine.state.phrases import PARTIAL, Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.model.modifiers import Modifier
from tracker.rules.battle_moves import guns, house
from tracker.rules.battle_moves.alone import played_alone, players_only
from tracker.rules.battle_moves.rolling import Band, MoveRoll, net_glitch
from tracker.rules.battle_moves.statuses import (
    COVERED,
    EDGE,
    HOLDING_ON,
    OFF_BALANCE,
    SAFE,
)
from tracker.rules.battle_moves.values import ARMOUR, FIRED_ON


def why_sheltered(who: Fighter) -> str | None:
    """Return the reason that the fighter cannot be fired on, if there is one."""
    if gone := who.gone:
        return f"{who} is out of everyone's reach ({gone.name})"
    if who.has(COVERED):
        return f"{who} is covered, and cannot come under fire"
    return f"{who} is safe, as if covered, and cannot come under fire" if who.has(SAFE) else None


def choose_name(
    who: Fighter,
    key: str,
    prompt: str,
    names: list[str],
    default: str | None = None,
    for_player: ForPlayer | None = None,
) -> str:
    """Have one of the names chosen for the fighter, without asking if there is only one."""
    if len(names) == 1 and not who.fight.answers.typed(key):
        return names[0]
    return choose(
        who.fight,
        key,
        prompt,
        dict.fromkeys(names, ""),
        who,
        default=default,
        for_player=for_player,
    )


def drop_something(who: Fighter) -> None:
    fight, things = who.fight, carried(who)
    if not things:
        fight.tell("loses something essential", who, ": the GM says what")
        return
    names = list(dict.fromkeys(thing.name for thing in things))
    name = choose_name(
        who, "item", f"What does {who} drop?", names, names[0], ForPlayer("What do you drop?")
    )
    items.drop(fight, next(thing for thing in things if thing.name == name), who.at)


def harm_roll(who: Fighter, *, incidental: bool) -> MoveRoll:
    incidental = incidental or who.has(HOLDING_ON)
    spec = RollSpec(
        "harm_roll",
        f"defence against {'incidental' if incidental else 'concentrated'} fire",
        who.id,
        TWO_D6,
        (Modifier(armour_of(who, ARMOUR), "Armour"), *who.modifiers(CHECK)),
        spendable=who.fight.rules.base.reroll_pool,
    )
    return MoveRoll(spec, net_glitch(who) - (1 if incidental else 0))


def come_under_fire(
    who: Fighter, amount: int, *, incidental: bool = False, source: Fighter | None = None
) -> None:
    """Have the fighter roll against incoming fire, and record the outcome as their own."""
    recorder, source = who.fight.recorder, source or _shooter_with_an_edge(who)
    who[FIRED_ON] = who.fight.state.passes
    weight = "incidental" if incidental or who.has(HOLDING_ON) else "concentrated"
    with recorder.outcome(
        under_fire.verb,
        under_fire.told,
        who,
        name=under_fire.name,
        arguments=f"{weight}, from {source}" if source else weight,
        source=source,
    ):
        recorder.mention("fire", weight)
        band = settle_by(harm_roll(who, incidental=incidental), who.fight).margin
        _suffer_fire(who, band, amount, source)


def draw_fire(who: Fighter, source: Fighter | None = None, amount: int | None = None) -> None:
    """Bring concentrated fire on the fighter, unless they cannot come under fire."""
    if reason := why_sheltered(who):
        who.fight.say(reason)
    elif _are_all_enemy_guns_empty(who):
        who.fight.say(f"Every enemy's gun is empty, so nobody fires on {who}")
    else:
        come_under_fire(who, who.fight[house.HARM] if amount is None else amount, source=source)
        if source:
            guns.use_up_a_shot(source)


def _are_all_enemy_guns_empty(who: Fighter) -> bool:
    enemies = [other for other in who.fight.everyone if other.is_enemy_of(who) and not other.out]
    return bool(enemies) and all(guns.why_empty(enemy) for enemy in enemies)


def _shooter_with_an_edge(who: Fighter) -> Fighter | None:
    """Return an enemy whose +1 is owed to the next fire that names no shooter."""
    enemies = (other for other in who.fight.bearers(EDGE) if other.is_enemy_of(who))
    return first_who_can_fire((enemy for enemy in enemies if not enemy.pc), who)


def first_who_can_fire(shooters: Iterable[Fighter], target: Fighter) -> Fighter | None:
    return next((who for who in shooters if not guns.why_cannot_fire(who, target)), None)


def _hit(who: Fighter, amount: int, source: Fighter | None) -> None:
    if source:
        harm.strike(source, who, amount)
    else:
        harm.hurt(who, amount)


def _suffer_fire(who: Fighter, band: int, amount: int, source: Fighter | None) -> None:
    fight = who.fight
    if band == Band.MISS:
        _hit(who, amount, source)
    elif band == Band.PARTIAL:
        options = {
            "footing": "loses their footing: a glitch source",
            "item": "drops something",
            "track": "loses track of something",
            "damage": "takes 1",
        }
        match choose(
            fight,
            "harm_choice",
            f"The GM picks for {who}",
            options,
            who,
            by=GM,
            advised="damage" if who.has(OFF_BALANCE) else "footing",
        ):
            case "footing":
                who.gain(OFF_BALANCE)
            case "item":
                drop_something(who)
            case "track":
                fight.tell("loses track of something", who, ": the GM says what")
            case _:
                _hit(who, 1, source)


WEIGHT = Choice("fire", ("incidental", "concentrated"), prompt="how heavy?")
HARM = Typed[int](
    "harm",
    COUNT,
    keyed=True,
    default=lambda call: call.fight[house.HARM],
    prompt="how much harm?",
)


@need("not covered")
def exposed_to_fire(call: ActionCall) -> Verdict:
    return next(filter(None, map(why_sheltered, call[WHO])), None)


@need("a shooter, if named, who is loaded and has sight")
def shooter_can_fire(call: ActionCall) -> Verdict:
    shooter = call.named_actor
    if shooter is None:
        return None
    reasons = (guns.why_cannot_fire(shooter, who) for who in call[WHO] if who != shooter)
    return next(filter(None, reasons), None)


@action(
    "Under Fire",
    "10+: nothing. 7-9: the GM picks a lesser harm. Miss: the full harm",
    params=(WHO, WEIGHT, HARM),
    needs=(exposed_to_fire, shooter_can_fire),
    check=check_rule("2d6 + Armour, boosted if incidental")(
        lambda call: harm_roll(call[WHO][0], incidental=call[WEIGHT] == "incidental")
    ),
    source=Source.BASE,
    told=Phrases(
        "put {who} under {fire} fire",
        "comes through {fire} fire[ from {source}] unharmed",
        "is caught by {fire} fire[ from {source}]",
        {PARTIAL: "is rattled by {fire} fire[ from {source}]"},
    ),
)
def under_fire(call: ActionCall) -> None:
    for who in call[WHO]:
        shooter = call.named_actor if call.named_actor != who else None
        come_under_fire(who, call[HARM], incidental=call[WEIGHT] == "incidental", source=shooter)
    if call.named_actor and call.named_actor not in call[WHO]:
        guns.use_up_a_shot(call.named_actor)


def prompt_gm_move(who: Fighter) -> None:
    """Prompt the GM's move after a miss. When the tracker plays, its move is to shoot back."""
    fight = who.fight
    fight.say("The GM makes a move")
    if (who.pc or played_alone(fight)) and not fight.context.chooser:
        gm_move = Command("gm-move", {TARGET.name: who.id})
        prompt = f"{who} has missed, so the GM makes a move"
        fight.cues.append(Cue(prompt, gm_move, at_once=played_alone(fight)))
    elif players_only(fight) and not why_sheltered(who) and has_enemies(who):
        fire = Command(
            under_fire.verb, {WHO.name: (who.id,), WEIGHT.name: "concentrated", HARM.name: None}
        )
        fight.cues.append(Cue(f"The GM makes a move. Put {who} under fire?", fire))


def has_enemies(who: Fighter) -> bool:
    """Say whether an enemy still stands. If the roster lists none, the GM is imagining them."""
    enemies = [other for other in who.fight.everyone if other.is_enemy_of(who)]
    return not enemies or any(not other.out for other in enemies)
