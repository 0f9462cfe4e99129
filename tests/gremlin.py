"""Plays random commands at a real table, answering questions as a GM might."""

import random

from tracker.engine.state.questions import Question, StepContext
from tracker.language.syntax import spell_names
from tracker.language.words import quote
from tracker.storage.paths import data_folder
from tracker.table import importing, saves
from tracker.table.table import Table

EVERY_RULESET = [
    "freeform",
    "battlestations",
    "battle-moves",
    "momentum",
    "gladiator",
    "battlestations+battle-moves",
    "d20",
    "freeform+battle-moves",
    "d20+battle-moves",
    "momentum+battle-moves",
    "gladiator+battle-moves",
]
GM_LINES = [
    *["next"] * 8,
    *("next side", "next round", "turn {a}", "raise {a}", "lower {a}", "morale-check party"),
    *("damage {a} {n}", "damage {a},{b} 1d6 internal", "hp {a} +{n}", "hp {a} =9", "hp {a} =9"),
    *("status {a} {status}", "status {a} {status} 2", "status {a} {status} until=end:{b}"),
    *("clear {a}", "clear {a}", "place {a} {square}", "place {a} {near}", "place {a} {near}"),
    *("place {a} none", "place {a} Hall", "wall {square}", "set {a} cover=2 hold=1"),
    *("set {a} init={n}", "set {a} side=rivals", "counter {a} ammo {n}", "rename {a} Zed{n}"),
    *("add Wolf 2d6 x2", "add Scout{n} pc at={square}", "remove {a}", "roll 3d6!", "note hm"),
    *(
        "set {a} hidden=on",
        "set {a} hidden=off",
        "scene ooc=1",
        "scene dice=ask",
        "scene dice=auto",
    ),
    *("grenade {near}", "position Hall secure", "position Hall untenable", "start", "start"),
    *("under-fire {a} concentrated", "range {a} {b} melee", "range {a} {b} close"),
    *("status {a} burning damage=1d4", "status {a} mending 2 heal=1d6", "damage {a} {n} half"),
    *("counter {a} ammo 2/3 refill=turn", "counter {a} ammo -1", "clock Tide 2", "clock Tide -1"),
    *("delay", "delay {a}", "set {a},{b} init=2d6", "when remove 1"),
    *("house group_initiative=copies reroll_initiative=on", "house group_initiative=sides"),
    *("goal {side} {aim}", "goal party {aim} hidden", "goal {side} {aim} optional name=Aim{n}"),
    *("goal done 1", "goal fail 2", "goal reopen 1", "goal remove 1", "goal show 2"),
    *("orders {a} guard Hall", "orders {a} flee {square}", "orders {a} protect {b}"),
    *("orders {a} unaware", "orders {a} bystander", "orders {a} none", "add Lair marker=on"),
    *("room Hall 2,2..4,4", "erase 2,2..4,4", "clock Tide 3 phases", "clock Tide none"),
    *["when {moment} do {then}"] * 6,
]
MOMENTS = [
    *("round {n}", "every round", "turn {a}", "turn party", "down {a}", "down Wolf*"),
    *("half {a},{b}", "enters Hall", "clock Tide"),
    *("phase {n}", "every phase", "won 1", "lost 2", "broken {side}"),
]
AIMS = [
    *("defeat {a}", "defeat {side}", "reach Hall", "reach {near}", "bring {a} {near}"),
    *("bring blaster Hall", "wreck Hall", "hack Engine", "survive {n}", "protect {a},{b}"),
    "manual Find the way out",
]
CONSEQUENCES = [
    *("add Imp 1d6", "damage {b} 1d4", "damage party 1", "status {b} {status} 1", "remove {b}"),
    *("next", "delay", "turn {b}", "clock Tide +1", "hp {{who}} +2", "place {b} {near}"),
    *("when every round do roll d6", "goal fail 1", "goal party reach Hall", "orders {b} unaware"),
]


def example_table(folder, rules, seed):
    state = importing.begin_from(saves.example(rules), seed, rules)
    table = Table.create(folder / f"{rules}-{seed}.toml", state)
    table.submit("start")
    return table


class Gremlin:
    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.sequel = saves.example(table.state.rules)

    def someone(self):
        return self.random.choice(self.table.fight().everyone or [None])

    def square(self):
        x, y = who.at if (who := self.someone()) and who.at else (3, 3)
        return f"{x + self.random.randint(-1, 1)},{y + self.random.randint(-1, 1)}"

    def context(self):
        return StepContext(True, tuple(who.id for who in (self.someone(), self.someone()) if who))

    def line(self):
        pick, chance = self.random.choice, self.random.random
        names = [quote(who.name) if who else "Nobody" for who in (self.someone(), self.someone())]
        if not self.table.state.round and chance() < 0.3:
            return "start"
        if chance() < 0.55:
            actor = f"{names[0]}: " if chance() < 0.2 else ""
            return actor + pick(self.table.rules.rule_actions).verb + "!" * (chance() < 0.35)
        if chance() < 0.015:
            return f"next-scene {quote(self.table.state.next_scene or str(self.sequel))}"
        line = pick(GM_LINES).replace("{moment}", pick(MOMENTS)).replace("{aim}", pick(AIMS))
        return line.replace("{then}", pick(CONSEQUENCES)).format(
            a=names[0],
            b=names[1],
            side=quote(pick(list(self.table.state.sides))),
            n=self.random.randint(1, 9),
            status=quote(pick(list(self.table.rules.statuses))),
            square=f"{self.random.randint(0, 12)},{self.random.randint(0, 8)}",
            near=self.square(),
        )

    def answer(self, question):
        if question.dice:
            return "auto"
        if question.squares is not None:
            return self.random.choice([*map(str, sorted(question.squares)[:40]), self.square()])
        possible = [spell_names(option.names) for option in question.options if not option.refusal]
        return self.random.choice(possible or ["2"])

    def play(self, line=None, context=None):
        line, context, answers = line or self.line(), context or self.context(), {}
        while isinstance(outcome := self.table.submit(line, answers, context), Question):
            assert outcome.key not in answers, f"{line} asks {outcome.key} twice"
            answers[outcome.key] = self.answer(outcome)
        faults = data_folder() / "faults.log"
        assert not faults.exists(), f"{line} {answers}\n{faults.read_text()}"
        return line, outcome
