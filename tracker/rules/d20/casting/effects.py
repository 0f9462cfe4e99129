"""What a spell does to those whom it catches, and what it is expected to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from tracker.dice.odds import rough_mean
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Result
from tracker.engine.actions.expected_damage import damage
from tracker.engine.actions.intent import HEALING, Expectation
from tracker.engine.mechanics import geometry, harm
from tracker.engine.mechanics.averages import (
    Amounts,
    after_armour,
    damage_amounts,
    exactly,
    map_amounts,
    mixed,
    summed,
)
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import CHECK
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import hit_or_miss
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.state import Square
from tracker.model.weapon import Weapon
from tracker.rules.d20 import hits
from tracker.rules.d20.conditions import DEAD, UNCONSCIOUS, statuses_among
from tracker.rules.d20.damage import Blow, SavedAgainst
from tracker.rules.d20.dying import NEVER_FELLS, give_temp_hp, is_saved_by_a_ward
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.hits import Hit
from tracker.rules.d20.lasting_spells import give_statuses, statuses_for
from tracker.rules.d20.reaction_spells import CAST
from tracker.rules.d20.rolls import (
    CRITICAL_HIT,
    AttackRoll,
    Edge,
    FailedSave,
    SavingThrow,
    attack_roll,
    saving_throw,
)
from tracker.rules.d20.spell_slots import Casting, added_up
from tracker.rules.d20.spell_statuses import DEATH_WARD, SHIELDED, is_under, spell_statuses_on
from tracker.rules.d20.terms import CRITICAL, FEET, MAGICAL
from tracker.rules.d20.values import SPELL_ATTACK, SPELL_DC, SPELL_MOD, has_trait
from tracker.rules.d20.weapons import Part

_RAY = hit_or_miss("", "[ with {with}]", critical="hits {target} critically[ with {with}]")
_ELDRITCH_BLAST, _MAGIC_MISSILE = "eldritch-blast", "magic-missile"


class Effects:
    """One casting's effects. `call` brings the GM's advantage and modifier, if there is one."""

    def __init__(
        self, casting: Casting, targets: Sequence[Fighter], call: ActionCall | None = None
    ) -> None:
        self.casting, self.caster, self.spell = casting, casting.caster, casting.spell
        self.fight, self._call = casting.caster.fight, call
        # As in a multiattack, each target takes one ray in turn, and the last takes the rest.
        spare = max(0, casting.rays - len(targets)) if targets else 0
        self.targets = [*targets, *list(targets[-1:]) * spare]

    # The rolls

    def _edge(self) -> Edge:
        return Edge.given(self._call) if self._call else Edge([], [])

    def _save(self, target: Fighter) -> SavingThrow:
        spell, dc = self.spell, self.caster.stat(SPELL_DC)
        save = saving_throw(
            target,
            spell.save,
            dc,
            "vs",
            self._edge(),
            magical=True,
            ignores_cover=spell.ignores_cover,
        )
        is_bloodied = target.hp_at_most((target.record.max_hp or 0) // 2)
        return save._replace(is_grave=bool(self.spell.status) or is_bloodied)

    def _attack_roll(self, target: Fighter) -> AttackRoll:
        spell, bonus = self.spell, self.caster.stat(SPELL_ATTACK)
        is_melee = spell.attack == "melee"
        weapon = (
            Weapon(str(spell), bonus, reach=spell.range)
            if is_melee
            else Weapon(str(spell), bonus, range=str(spell.range))
        )
        own = (
            self._call.check_modifiers(as_attack=False)
            if self._call
            else self.caster.modifiers(CHECK)
        )
        return attack_roll(
            self.caster,
            weapon,
            target,
            self._edge(),
            [*own, *harm.attack_modifiers(self.caster, target)],
        )

    @property
    def check(self) -> AttackRoll | FailedSave | None:
        """Return the first roll that the spell calls for."""
        if not self.targets or not (self.spell.attack or self.spell.save):
            return None
        first = self.targets[0]
        return self._attack_roll(first) if self.spell.attack else FailedSave(self._save(first))

    @property
    def _own_modifier(self) -> tuple[Modifier, ...]:
        is_agonizing = self.spell.name == _ELDRITCH_BLAST and has_trait(
            self.caster, "agonizing-blast"
        )
        return self.caster.terms(SPELL_MOD) if self.spell.add_mod or is_agonizing else ()

    def _blow(self, *, critical: bool = False, times: int = 1) -> Blow:
        parts = [Part(read_dice(dice), kind) for dice, kind in map(str.split, self.spell.damage)]
        if parts:
            grown = self.casting.dice(parts[0].dice.text)
            parts[0] = parts[0]._replace(dice=added_up([grown] * times) if times > 1 else grown)
        tags = {
            MAGICAL: True,
            CRITICAL: critical,
            harm.NO_ATTACK: not self.spell.attack,
            NEVER_FELLS: self.spell.never_fells,
        }
        return Blow(
            self.caster, parts, frozenset(tag for tag in tags if tags[tag]), self._own_modifier
        )

    def _saved_against(self) -> SavedAgainst:
        return SavedAgainst(self._blow(), self.spell.save, negates=not self.spell.half)

    def _spec(self, name: str, purpose: str, dice: str) -> RollSpec:
        return RollSpec(name, purpose, self.caster.id, self.casting.dice(dice), self._own_modifier)

    def _within_the_limit(self, target: Fighter) -> bool:
        return not self.spell.hp_limit or target.hp_at_most(self.spell.hp_limit)

    def _within_the_pool(self, pool: float) -> Iterator[Fighter]:
        """Yield those whose HP the pool covers, the weakest first."""
        awake = (
            who
            for who in self.targets
            if who.hp and statuses_for(self.casting, who) and not statuses_among(who, UNCONSCIOUS)
        )
        for who in sorted(awake, key=lambda who: who.hp or 0):
            pool -= who.hp or 0
            if pool >= 0:
                yield who

    # Resolving

    def resolve(self) -> None:
        """Apply the spell, within the outcome that is being resolved."""
        if not self.targets:
            return
        if self.spell.attack:
            self._resolve_attacks()
        elif self.spell.save:
            self._resolve_saves()
        elif self.spell.hp_pool:
            pool = roll_dice(
                self.fight, self._spec("roll", f"{self.spell} HP", self.spell.hp_pool)
            ).report()
            self._land_on_some(list(self._within_the_pool(pool)))
        else:
            self._resolve_unerring_damage()
            self._resolve_healing()
            self._land_on_some(list(filter(self._within_the_limit, dict.fromkeys(self.targets))))

    def _land_on_some(self, affected: Sequence[Fighter]) -> None:
        for who in dict.fromkeys(self.targets):
            if who in affected:
                self._land_on(who)
            else:
                self.fight.tell("is not affected", who)

    def _resolve_attacks(self) -> None:
        recorder, first = self.fight.recorder, self.targets[0]
        if len(self.targets) == 1:
            hit = self._attack(first)
            recorder.settle(
                bool(hit), "miss" if hit is None else "critical" if hit.is_critical else "hit"
            )
            return
        landed, were_down = [], {who for who in self.targets if who.down}
        for target in self.targets:
            if self.caster.down or (target.down and target not in were_down):
                continue
            with recorder.outcome(CAST, _RAY, self.caster, target, is_attack=True):
                recorder.mention("with", self.spell)
                hit = self._attack(target)
                recorder.settle(bool(hit), CRITICAL if hit and hit.is_critical else "")
                landed.append(bool(hit))
        recorder.settle_by_parts(landed)

    def _attack(self, target: Fighter) -> Hit | None:
        check = self._attack_roll(target)
        hit = hits.roll_to_hit(check, self.caster, target)
        blow = self._blow(critical=bool(hit and hit.is_critical))
        if blow.parts and (hit or self.spell.half):
            dealt = blow.deal(
                target, blow.thrown(self.fight, target), hit.halved_by if hit else "missed"
            )
            if self.spell.drains and not self.caster.down:
                harm.heal(self.caster, dealt // 2)
        if hit:
            self._land_on(target)
            hits.burn_on_a_fire_shield(check, self.caster, target)
        return hit

    def _resolve_saves(self) -> None:
        dealt, failures, recorder = self._saved_against(), [], self.fight.recorder
        thrown = dealt.blow.thrown(self.fight)
        for target in self.targets:
            if not thrown and self.spell.status and not statuses_for(self.casting, target):
                self.fight.tell("is not affected", target)
                continue
            # Whoever is caught knows it, even if the caster is unseen.
            with (
                recorder.witnessed(not target.unseen),
                self._save(target).as_an_outcome(CAST) as saved,
            ):
                failures.append(not saved)
                dealt.deal(target, thrown, saved=saved)
                if not saved and self._within_the_limit(target):
                    self._land_on(target)
        recorder.settle_by_parts(failures)

    def _resolve_unerring_damage(self) -> None:
        for target, darts in Counter(self.targets).items() if self.spell.damage else ():
            if self.spell.name == _MAGIC_MISSILE and hits.shields_against_missiles(
                self.caster, target
            ):
                self.fight.tell("is unharmed", target)
                continue
            blow = self._blow(times=darts)
            blow.deal(target, blow.thrown(self.fight, target))

    def _resolve_healing(self) -> None:
        spell = self.spell
        if spell.heal:
            amount = max(
                0, roll_dice(self.fight, self._spec("heal", "healing", spell.heal)).report()
            )
            for who in self.targets:
                if spell.revives and who.has(DEAD) and who.hp:
                    harm.set_hp(who, 0)
                if spell.revives or (self._call and self._call.forced):
                    who.lose(DEAD)
                if any(rule.stops_healing for rule in spell_statuses_on(who)):
                    self.fight.tell("cannot be healed", who)
                else:
                    harm.heal(who, amount)
        if spell.temp_hp:
            amount = roll_dice(
                self.fight, self._spec("heal", "temporary HP", spell.temp_hp)
            ).report()
            for who in self.targets:
                give_temp_hp(who, amount)

    def _land_on(self, target: Fighter) -> None:
        """Apply whatever the spell does besides damage and healing."""
        if target.out or (DEAD.name in self.spell.status and is_saved_by_a_ward(target)):
            return
        target.lose(*map(self.fight.rules.status, self.spell.cures))
        give_statuses(self.casting, target)
        if DEAD.name in self.spell.status and target.hp:
            harm.set_hp(target, 0)
        if self.spell.push:
            _push(self.caster, target, self.spell.push)

    # Expected effects

    def expected(self) -> Iterator[Expectation]:
        spell = self.spell
        pooled = (
            list(self._within_the_pool(rough_mean(self.casting.dice(spell.hp_pool))))
            if spell.hp_pool
            else self.targets
        )
        for target, times in Counter(self.targets).items():
            amounts, lands = self._amounts_and_chance(target, times)
            if spell.never_fells and target.hp:
                amounts = map_amounts(amounts, partial(min, target.hp - 1))
            if spell.damage:
                yield damage(target, after_armour(target, amounts))
            if spell.heal:
                spec, room = self._spec("heal", "healing", spell.heal), harm.room_to_heal(target)
                healed = map_amounts(damage_amounts(spec), partial(min, room))
                yield Expectation(
                    target, HEALING, sum(amount * chance for amount, chance in healed), healed
                )
            if target in pooled and self._within_the_limit(target):
                yield from self._expected_statuses(target, lands)

    def _expected_statuses(self, target: Fighter, chance: float) -> Iterator[Expectation]:
        for rule in map(self.fight.rules.status, statuses_for(self.casting, target)):
            if rule is DEAD:
                loss = 0 if is_under(target, DEATH_WARD) else target.hp or 0
                yield damage(target, exactly(loss), chance)
            elif not target.has(rule):
                yield Expectation(target, rule, chance)

    def _amounts_and_chance(self, target: Fighter, times: int) -> tuple[Amounts, float]:
        """Return the damage to one target, and the chance that the rest of the spell lands."""
        if self.spell.save:
            saves = float(self._save(target).odds().chance)
            return self._saved_against().amounts(target, saves), 1 - saves
        if not self.spell.attack:
            is_blocked = self.spell.name == _MAGIC_MISSILE and is_under(target, SHIELDED)
            return exactly(0) if is_blocked else self._blow(times=times).amounts(target), 1
        check = self._attack_roll(target)

        def amounts(result: Result) -> Amounts:
            if result.passed:
                return self._blow(critical=result == CRITICAL_HIT).amounts(target)
            return self._blow().amounts(target, "missed") if self.spell.half else exactly(0)

        each = mixed((amounts(result), chance) for result, chance in check.results())
        return summed(*[each] * times), float(check.odds().chance)


def _push(caster: Fighter, target: Fighter, feet: int) -> None:
    """Push the target straight back, until a wall or someone else is in the way."""
    if caster.at is None or (start := target.at) is None or start == caster.at:
        return
    beyond = Square(2 * start.x - caster.at.x, 2 * start.y - caster.at.y)
    path = islice(geometry.ray(start, beyond, diagonals=True), feet // FEET)
    if free := list(
        takewhile(lambda square: square.on_field and not GRID.obstacle(target, square), path)
    ):
        target.move_to(free[-1])
