"""The parts of `when MOMENT do COMMAND`, and how each is typed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.values import Choice
from tracker.engine.state.command import Argument
from tracker.engine.state.names import matches
from tracker.language.syntax import Readings, Syntax, syntax_for
from tracker.language.words import Word, join
from tracker.model.errors import Refused
from tracker.triggers import rehearsal
from tracker.triggers.describing import described, spell_about
from tracker.triggers.lines import as_typed, ids_in, is_token, token
from tracker.triggers.moments import MOMENTS
from tracker.triggers.rehearsal import Plan, plan
from tracker.triggers.subjects import GoalName, People, Subject, TriggerNumber

LIST, REMOVE = "list", "remove"
_TASKS = {LIST: "show the triggers that are set", REMOVE: "drop a trigger"}
_WHICH_TRIGGER = TriggerNumber("remove which?")


class MomentParam(Choice):
    def read(self, call: ActionCall, text: str) -> str:
        older = [name for name in self.options(call) if name in _TASKS or not MOMENTS[name].is_new]
        return super().read(call, text if len(meant := matches(text, older)) != 1 else meant[0])

    def detail(self, call: ActionCall, value: str) -> str:
        return _TASKS.get(value) or MOMENTS[value].summary

    def explain(self, value: str) -> str:
        return ""


MOMENT = MomentParam(
    "moment", [*MOMENTS, *_TASKS], default=LIST, offered=True, prompt="at what moment?"
)


def _subject(call: ActionCall) -> Subject | None:
    if moment := MOMENTS.get(call[MOMENT]):
        return moment.subject
    return _WHICH_TRIGGER if call[MOMENT] == REMOVE else None


class About(Param[tuple[str, ...]]):
    """The subject of the moment: which round, people, place, clock, goal or trigger."""

    def read(self, call: ActionCall, text: str) -> tuple[str, ...]:
        if subject := _subject(call):
            return (subject.read(call.fight, text),)
        raise Refused(f'"{text}" is too much for: when {call[MOMENT]}')

    def to_argument(self, value: tuple[str, ...]) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> tuple[str, ...]:
        parts = argument if isinstance(argument, tuple | list) and argument else [argument]
        return tuple(self._checked(call, str(part)) for part in parts)

    def _checked(self, call: ActionCall, part: str) -> str:
        if isinstance(_subject(call), People) and is_token(part):
            return token(call.fight.by_id(ids_in(part)[0]).id)
        if isinstance(_subject(call), GoalName) and part in map(token, call.fight.state.goals):
            return part
        return self.read(call, part)[0]

    def options(self, call: ActionCall) -> Sequence[tuple[str, ...]]:
        subject = _subject(call)
        return [(option,) for option in subject.options(call)] if subject else []

    def names(self, value: tuple[str, ...]) -> tuple[str, ...]:
        return value

    def explain(self, value: tuple[str, ...]) -> str:
        return ""

    def detail(self, call: ActionCall, value: tuple[str, ...]) -> str:
        if call[MOMENT] != REMOVE:
            return subject.detail(call.fight, value[0]) if (subject := _subject(call)) else ""
        state = call.fight.state
        return described(state, [*state.triggers.values()][int(value[0]) - 1])

    def prompt_in(self, call: ActionCall) -> str:
        subject = _subject(call)
        return subject.prompt if subject else ""


ABOUT = About("about", required=lambda call: _subject(call) is not None)


class PlanParam(Param[Plan]):
    is_command = True

    @property
    def placeholder(self) -> str:
        return "do COMMAND"

    def read(self, call: ActionCall, text: str) -> Plan:
        if call[MOMENT] not in MOMENTS:
            raise Refused(f'"{text}" is too much for: when {call[MOMENT]}')
        return plan(call.fight, text, MOMENTS[call[MOMENT]], call[ABOUT] or ())

    def to_argument(self, value: Plan) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Plan:
        return argument if isinstance(argument, Plan) else self.read(call, str(argument))

    def explain(self, value: Plan) -> str:
        return ""


DO = PlanParam(rehearsal.DO, required=lambda call: call[MOMENT] in MOMENTS, prompt="do what?")


@syntax_for(MomentParam)
class MomentSyntax(Syntax[MomentParam]):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        count = 2 if words[0].text.lower() == "every" and words[1:] and not _is_do(words[1]) else 1
        yield self.read(call, join(words[:count])), count

    def spell(self, call: ActionCall, value: str) -> str:
        return value


def _is_do(word: Word) -> bool:
    return word.raw.lower() == DO.name


@syntax_for(About)
class AboutSyntax(Syntax[About]):
    def read(self, call: ActionCall, word: Word) -> tuple[str, ...]:
        parts = word.parts if isinstance(_subject(call), People) and word.parts else [word.text]
        return tuple(dict.fromkeys(self.param.read(call, part)[0] for part in parts))

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        if not self.param.required(call):
            return
        count = next((index for index in range(1, len(words)) if _is_do(words[index])), len(words))
        try:
            value = self.read(call, join(words[:count]))
        except Refused:
            if 1 < count == len(words) and DO.required(call):
                raise Refused(_HOW) from None
            raise
        yield value, count

    def spell(self, call: ActionCall, value: tuple[str, ...]) -> str:
        return as_typed(call.fight.state, spell_about(MOMENTS.get(call[MOMENT]), value))


_HOW = 'Put "do" between the moment and its command, as in: when round 3 do add Wolf 11 x2'


@syntax_for(PlanParam)
class PlanSyntax(Syntax[PlanParam]):
    free_text = verbatim = True

    def read(self, call: ActionCall, word: Word) -> Plan:
        return self.param.read(call, word.raw)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        if not self.param.required(call):
            return
        if not _is_do(words[0]):
            raise Refused(_HOW)
        yield self.read(call, join(words[1:])) if words[1:] else None, len(words)

    def spell(self, call: ActionCall, value: Plan) -> str:
        return f"{DO.name} {as_typed(call.fight.state, value.line)}"

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return [DO.name] if self.param.required(call) else []
