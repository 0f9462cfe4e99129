"""The `cast` action."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from tracker.engine.actions.action import NOT_TRACKED, Cost, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import USED_UP, Expectation, Intent
from tracker.engine.actions.params.values import Flag
from tracker.engine.mechanics import terrain, ties
from tracker.engine.mechanics.harm import Hurt
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.step import perform
from tracker.model.state import Square
from tracker.model.text import hint, listing, plural
from tracker.narration.grammar import capitalised
from tracker.rules.d20 import space
from tracker.rules.d20.casting.effects import Effects
from tracker.rules.d20.casting.targets import (
    POINT,
    SLOT,
    SPELL,
    TARGETS,
    casting_in,
    caught_by,
    is_harmful,
    named_targets,
    out_of_range,
    point_aimed_at,
    template_of,
    why_unaffected,
)
from tracker.rules.d20.casting.zones import lay_zone
from tracker.rules.d20.conditions import CHARMED, DEAD
from tracker.rules.d20.economy import ACTION, BONUS_ACTION, REACTION, offer_a_reaction
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.lasting_spells import begin_lasting, end_spells_on
from tracker.rules.d20.reaction_spells import CAST, CASTING, is_countered, reaction_spell
from tracker.rules.d20.rolls import ADV, DIS
from tracker.rules.d20.spell_slots import Casting, known_spells, pay_for, slots_left
from tracker.rules.d20.spell_text import describe_casting
from tracker.rules.d20.spellbook.spell import Spell
from tracker.rules.d20.terms import NEW
from tracker.rules.d20.values import CAST_A_SPELL

CONCENTRATE = Flag(
    "concentrate", ["concentration"], {"concentrate": "concentration"}, candidates=lambda call: ()
).optional()
_COSTS: dict[str, Cost] = {"bonus": BONUS_ACTION, "reaction": REACTION}
_REBUKE = "hellish-rebuke"
_WORTH_OF_A_LEVEL = 7  # the damage that each level of a slot might do later


class CastingTime(Cost):
    """The cost of a spell, which is its casting time. Between fights there is time for any."""

    def actual_cost(self, call: ActionCall) -> Cost:
        return ACTION if call.stated(SPELL) is None else _COSTS.get(casting_in(call).time, ACTION)

    def unmet(self, call: ActionCall) -> Iterator[str]:
        if call.fight.running:
            yield from self.actual_cost(call).unmet(call)
            if (spell := call.stated(SPELL)) and spell.time == "long":
                yield f"{capitalised(str(spell))} takes too long to cast in a fight"
        elif call.actor.out:
            yield f"{call.actor} cannot act"

    def pay(self, call: ActionCall) -> None:
        if call.fight.running:
            self.actual_cost(call).pay(call)


@need("a spell that they know")
def knows_it(call: ActionCall) -> Verdict:
    actor, spell = call.actor, call[SPELL]
    known = known_spells(actor)
    is_unlisted = spell.level is None and call.stated(SLOT) is not None
    if spell.name in known or is_unlisted or (slots_left(actor) and not known):
        return None
    return f"{actor} does not know {spell}{hint(spell.name, known, most=0)}"


@need("a slot, or a use left")
def can_pay(call: ActionCall) -> Verdict:
    is_a_slip = call[SPELL].level is None and knows_it.test(call)
    return None if is_a_slip else casting_in(call).refusal or None


@need("no more targets than it has")
def has_room(call: ActionCall) -> Verdict:
    casting, named = casting_in(call), named_targets(call)
    spell, count = casting.spell, len(named) if casting.rays else len(set(named))
    if spell.area or not spell.has_an_effect or count <= casting.most_targets:
        return None
    return f"{capitalised(str(spell))} has {plural(casting.most_targets, 'target')}, not {count}"


@need("within range, and in sight")
def reaches(call: ActionCall) -> Verdict:
    actor, spell, point = call.actor, call[SPELL], point_aimed_at(call)
    template = template_of(spell)
    is_cast_at_a_point = spell.teleport or (template and template.is_at_a_point)
    if is_cast_at_a_point and actor.at and point:
        return _cannot_reach(actor, actor.at, spell, point)
    verdicts = [out_of_range(actor, spell, who) for who in named_targets(call)]
    refusals = (verdict for verdict in verdicts if isinstance(verdict, str))
    return next(refusals, NOT_TRACKED if NOT_TRACKED in verdicts else None)


def _cannot_reach(caster: Fighter, origin: Square, spell: Spell, point: Square) -> str | None:
    if (feet := space.feet_between(origin, point)) > spell.range:
        return f"{point} is {feet} ft away, out of range of {spell} ({spell.range} ft)"
    if wall := terrain.what_stops(caster.fight, point):
        return wall
    if spell.teleport and (obstacle := GRID.obstacle(caster, point)):
        return obstacle
    if not terrain.in_sight(caster.fight, origin, point):
        return f"There is no line of sight to {point}"
    return None


@need("one place on the map, for an area that lasts")
def has_one_place(call: ActionCall) -> Verdict:
    spell, named = call[SPELL], named_targets(call)
    are_on_a_map = call.actor.at and named and all(who.at for who in named)
    if spell.zone and are_on_a_map and not point_aimed_at(call):
        return f"{capitalised(str(spell))} stays on the map, so aim it at a square or at one name"
    return None


@need("a target that it can act on")
def can_act_on_them(call: ActionCall) -> Verdict:
    actor, spell, named = call.actor, call[SPELL], named_targets(call)
    if spell.area:
        return None
    if is_harmful(call.fight, spell):
        if actor in named:
            return f"{actor} cannot be the target of their own {spell}"
        if charmers := set(ties.holders_of(actor, CHARMED)).intersection(named):
            return f"{actor} is charmed by {charmers.pop()}"
        if actor.pc:  # A refusal would tell a player what the creature is.
            named = tuple(who for who in named if not who.is_enemy_of(actor))
    return next(filter(None, (why_unaffected(spell, who) for who in named)), None)


def _effects(call: ActionCall) -> Effects:
    """Return what the spell does at once. A zone that waits acts only on whoever it rams."""
    casting, point = casting_in(call), point_aimed_at(call)
    spell = casting.spell
    caught = [who for who in caught_by(call) if call.forced or not why_unaffected(spell, who)]
    if spell.rams and casting.is_repeat:
        caught = [who for who in caught if point in (None, who.at)][:1]
    elif spell.waits:
        caught = []
    return Effects(casting, caught, call)


def _expected(call: ActionCall) -> Iterator[Expectation]:
    effects = _effects(call)
    yield from effects.expected()
    if effects.casting.paid_by in ("slot", "daily use"):
        yield Expectation(call.actor, USED_UP, _WORTH_OF_A_LEVEL * effects.casting.level)


def _intent(call: ActionCall) -> Intent:
    if (spell := call.stated(SPELL)) is None or spell.damage or DEAD.name in spell.status:
        return Intent.HARM
    return Intent.HINDER if is_harmful(call.fight, spell) else Intent.AID


@action(
    "Cast",
    "Cast a spell, with the lowest slot that will do",
    cost=CastingTime("action, unless the spell says otherwise"),
    params=(SPELL, TARGETS, POINT, SLOT, ADV, DIS, CONCENTRATE),
    needs=(knows_it, can_pay, has_room, has_one_place, reaches, can_act_on_them),
    check=check_rule("The spell's attack (`roll`), or each target's save (`vs`)")(
        lambda call: _effects(call).check
    ),
    intent=Intent.HARM,
    intent_of=_intent,
    summary_of=lambda call: describe_casting(casting_in(call)) if call.stated(SPELL) else "",
    source=Source.BASE,
    generation=NEW,
    other_words="spell magic cantrip",
    typed_as="SPELL [TARGET…|X,Y] [slot=N] [adv] [dis] [concentration]",
    expects=_expected,
    told=CASTING,
)
def cast(call: ActionCall) -> None:
    effects, caught, point = _effects(call), caught_by(call), point_aimed_at(call)
    casting = effects.casting
    actor, spell = casting.caster, casting.spell
    call.fight.recorder.mention("with", spell)
    if not casting.is_repeat:
        pay_for(casting)
        actor[CAST_A_SPELL] |= _is_the_turns_one_spell(casting)
        if is_countered(casting):
            return
    if not spell.attack:  # An attack ends these only once it has had their advantage.
        end_spells_on(actor, "attacking")
    if call[CONCENTRATE]:
        casting = casting._replace(spell=evolve(spell, concentration=True))
    begin_lasting(casting)
    if spell.zone:
        lay_zone(casting, point, caught)
    if spell.teleport and point:
        actor.move_to(point)
    _tell_who_is_caught(call, caught)
    effects.resolve()
    _choose_the_phrase(effects)
    if not casting.is_repeat and (spell.note or not spell.has_an_effect):
        call.fight.say(f"Yours to play: {spell.note or f'whatever {spell} does.'}")


def _is_the_turns_one_spell(casting: Casting) -> bool:
    """Say whether only a cantrip may be cast beside this one, in the tracker's own turns."""
    return casting.time == "bonus" or (casting.time == "action" and casting.level > 0)


def _tell_who_is_caught(call: ActionCall, caught: Sequence[Fighter]) -> None:
    fight, spell = call.fight, call[SPELL]
    if spell.area:
        names = listing(map(str, caught), "and", most=20) or "nobody"
        fight.say(f"In its area for now: {names}" if spell.waits else f"It catches {names}")
    for who in () if call.forced else dict.fromkeys(caught):
        if why := why_unaffected(spell, who):
            fight.tell("is not affected", who)
            fight.warn(why)


def _choose_the_phrase(effects: Effects) -> None:
    recorder, spell = effects.fight.recorder, effects.spell
    if spell.attack and len(effects.targets) == 1:  # It is told as a hit or a miss.
        return
    if effects.casting.is_repeat:
        recorder.tell_as("again")
    elif spell.area or len(effects.targets) > 1:
        recorder.tell_as("several")


@on(Hurt)
def offer_a_hellish_rebuke(fight: Fight, event: Hurt) -> None:
    who, foe = event.who, event.source
    if foe is None or foe.down or not (event.amount and foe.is_enemy_of(who)):
        return
    if not (reaction_spell(who, _REBUKE) and space.can_see_and_act(who, foe)):
        return
    command = Command(CAST, {SPELL.name: _REBUKE, TARGETS.name: foe.id}, who.id)
    if (judgement := judge(fight, command)).reasons:
        return
    prompt = f"{foe} has hurt {who}. Does {who} react?"
    wording = ForPlayer("{other} has hurt you. Do you react?", foe.id, {"no": "", _REBUKE: ""})
    if offer_a_reaction(who, prompt, {_REBUKE: judgement.outlook()}, _REBUKE, wording):
        with fight.answers.for_an_interruption(shared=False):
            perform(fight, command, asking=False)
