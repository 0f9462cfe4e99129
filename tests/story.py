"""Plays table commands in memory, so that a test reads as the story of a fight."""

import re
from types import SimpleNamespace

from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import Question, StepContext
from tracker.engine.step import Done, Refusal, step
from tracker.language.parser import parse
from tracker.language.spelling import spell
from tracker.model.errors import Refused
from tracker.model.facts import DiceRoll, Fall
from tracker.model.state import Encounter
from tracker.narration.account import account, narrate
from tracker.table.loading import rulebook_of
from tracker.table.validation import validated
from tracker.table.views.player_log import Players
from tracker.table.views.snapshot import reply, snapshot


def take(state, rules, line, replies=None, context=None):
    """Parses a line and steps it, as a table does."""
    try:
        command = parse(Fight(state, rules, context), line, replies)
    except Refused as refusal:
        return Refusal(str(refusal))
    return step(state, rules, command, context)


def recalled(before, rules, done):
    return spell(Fight(before, rules), done.command)


class Story:
    def __init__(self, rules, *lines, seed=1):
        self.state = Encounter("Test", rules, seed)
        self.rules = rulebook_of(self.state)
        self.log = ""  # of the last command
        self.do(*lines)

    def do(self, *lines):
        for line in lines:
            self._accept(line, take(self.state, self.rules, line))
        return self

    def _accept(self, line, outcome):
        assert isinstance(outcome, Done), f"{line}: {outcome}"
        self.line = recalled(self.state, self.rules, outcome) if outcome.recorded else line
        if (outcome.state.rules, outcome.state.custom) != (self.state.rules, self.state.custom):
            self.rules = rulebook_of(outcome.state)
        self.state, self.last = validated(outcome.state, self.rules), outcome
        self.log = "\n".join(event.text for event in outcome.log)

    def facts(self, kind):
        """Return the last command's facts of that kind."""
        return [fact for fact in self.last.facts if isinstance(fact, kind)]

    @property
    def outcomes(self):
        """Return the last command's actions as (actor, verb, target, result)."""
        return [tuple(action.values()) for action in reply(self.last, self.fight)["outcomes"]]

    @property
    def modifiers(self):
        """Return the modifiers of all the last command's rolls, as (amount, why)."""
        return [(term.amount, term.why) for roll in self.facts(DiceRoll) for term in roll.modifiers]

    @property
    def rerolls(self):
        """Return what granted each of the last command's rerolls, such as `Luck`."""
        rolls = self.facts(DiceRoll)
        return [reroll.partition(" reroll")[0] for roll in rolls for reroll in roll.rerolls]

    @property
    def fallen(self):
        """Return the names of those who fell in the last command."""
        return [fall.who.name for fall in self.facts(Fall)]

    @property
    def account(self):
        return " ".join(account(self.last.facts))

    @property
    def players_log(self):
        return " ".join(line.text for line in narrate(self.last.facts, Players(self.fight)))

    def refuses(self, line, pattern):
        outcome = take(self.state, self.rules, line)
        assert isinstance(outcome, Refusal), f"{line} was accepted"
        assert re.search(pattern, outcome.reason, re.IGNORECASE), outcome.reason
        return self

    def chance(self, line):
        return self.do(f"odds {line}").last.report["chance"]

    def on_screen(self, line, *replies):
        """Answers each question in turn, as the screen would. Returns the questions."""
        asked, answers = [], {}
        for typed in replies:
            question = self.question(line, answers)
            asked.append(question)
            answers[question.key] = typed
        self._accept(
            line, take(self.state, self.rules, line, answers, StepContext(interactive=True))
        )
        return asked

    def question(self, line, answers=None):
        outcome = take(self.state, self.rules, line, answers, StepContext(interactive=True))
        assert isinstance(outcome, Question), f"{line}: {outcome}"
        return outcome

    @property
    def fight(self):
        return Fight(self.state, self.rules)

    @property
    def json(self):
        return snapshot(self.fight)

    @property
    def active(self):
        return self.json["active"]

    @property
    def order(self):
        return [one["name"] for one in self.json["combatants"]]

    def __getitem__(self, name):
        """A combatant's JSON, with its values as attributes and its statuses as {name: amount}."""
        [one] = [one for one in self.json["combatants"] if one["name"] == name]
        statuses = {status["name"]: status["amount"] for status in one["statuses"]}
        return SimpleNamespace(**{**one["values"], **one, "statuses": statuses})
