"""The parts of `when MOMENT do COMMAND`, and how each is typed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import WHO as PEOPLE
from tracker.engine.actions.params.people import group_meant
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics.morale import side_names
from tracker.engine.mechanics.roster import place_names
from tracker.engine.state.command import Argument
from tracker.engine.state.fight import Fight
from tracker.engine.state.kinds import Number
from tracker.engine.state.names import existing, new_name, pick
from tracker.language.syntax import Readings, Syntax, syntax_for
from tracker.language.words import Word, join, split
from tracker.model.errors import Refused
from tracker.triggers import rehearsal
from tracker.triggers.lines import ABOUT_PEOPLE, as_typed, described, ids_in, spell_about, token
from tracker.triggers.rehearsal import Plan, plan

# Each choice, with what it means and what it then asks for.
_MOMENTS = {
    "round": ("a round begins", "which round?"),
    "every round": ("each round begins", ""),
    "turn": ("someone's turn begins, each time", "whose turn?"),
    "down": ("someone falls", "who falls? A side or Goblin* means the first of them"),
    "half": ("someone is at half HP or less", "who? A side or Goblin* means the first of them"),
    "enters": ("a player character enters a place or a module", "which place?"),
    "clock": ("a clock runs out", "which clock?"),
    "list": ("show the triggers that are set", ""),
    "remove": ("drop a trigger", "remove which?"),
}


class MomentParam(Choice):
    def detail(self, call: ActionCall, value: str) -> str:
        return _MOMENTS[value][0]

    def explain(self, value: str) -> str:
        return ""


MOMENT = MomentParam("moment", _MOMENTS, default="list", offered=True, prompt="at what moment?")


def places(fight: Fight) -> list[str]:
    rooms = (one.name for one in fight.features() if one.squares and _is_floor(fight, one.kind))
    return list(dict.fromkeys([*place_names(fight), *rooms]))


def _is_floor(fight: Fight, kind: str) -> bool:
    return kind in fight.rules.feature_kinds and fight.rules.feature_kinds[kind].look == "floor"


def _clocks(fight: Fight) -> list[str]:
    """Those that there are, and those that a trigger will start."""
    lines = (split(one.do) for one in fight.state.triggers.values() if one.do.startswith("clock "))
    return list(
        dict.fromkeys([*fight.state.clocks, *(words[1].text for words in lines if words[1:])])
    )


class About(Param[tuple[str, ...]]):
    """Which round, person, place, clock or trigger: it depends on the moment."""

    def read(self, call: ActionCall, text: str) -> tuple[str, ...]:
        fight, state = call.fight, call.fight.state
        match call[MOMENT]:
            case "round":
                if (
                    number := Number(low=1).read_text(text, "The round", fight.rules)
                ) <= state.round:
                    raise Refused(f"Round {number} has already begun")
                return (str(number),)
            case "remove":
                if not state.triggers:
                    raise Refused("No trigger is set")
                return (
                    str(
                        Number(1, len(state.triggers)).read_text(
                            text, "The trigger's number", fight.rules
                        )
                    ),
                )
            case "enters":
                return (existing(text, places(fight)) or new_name(text),)
            case "clock":
                return (pick(text, _clocks(fight), "No clock is called"),)
            case moment if moment in ABOUT_PEOPLE:
                return (group_meant(fight, text) or token(fight.named(text).id),)
        raise Refused(f'"{text}" is too much for: when {call[MOMENT]}')

    def to_argument(self, value: tuple[str, ...]) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> tuple[str, ...]:
        parts = map(
            str, argument if isinstance(argument, tuple | list) and argument else [argument]
        )
        by_id = call[MOMENT] in ABOUT_PEOPLE
        return tuple(
            token(call.fight.by_id(ids[0]).id)
            if by_id and (ids := ids_in(one))
            else self.read(call, one)[0]
            for one in parts
        )

    def options(self, call: ActionCall) -> Sequence[tuple[str, ...]]:
        fight, state = call.fight, call.fight.state
        people = [who.name for [who] in PEOPLE.options(call)]
        offered = {
            "round": map(str, range(state.round + 1, state.round + 6)),
            "remove": map(str, range(1, len(state.triggers) + 1)),
            "enters": places(fight),
            "clock": _clocks(fight),
        }
        return [(one,) for one in offered.get(call[MOMENT], [*people, *side_names(fight)])]

    def names(self, value: tuple[str, ...]) -> tuple[str, ...]:
        return value

    def explain(self, value: tuple[str, ...]) -> str:
        return ""

    def detail(self, call: ActionCall, value: tuple[str, ...]) -> str:
        state = call.fight.state
        return (
            described(state, [*state.triggers.values()][int(value[0]) - 1])
            if call[MOMENT] == "remove"
            else ""
        )

    def prompt_in(self, call: ActionCall) -> str:
        return _MOMENTS[call[MOMENT]][1]


ABOUT = About("about", required=lambda call: bool(_MOMENTS[call[MOMENT]][1]))


class Do(Param[Plan]):
    is_command = True

    @property
    def placeholder(self) -> str:
        return "do COMMAND"

    def read(self, call: ActionCall, text: str) -> Plan:
        return plan(call.fight, text, call[MOMENT], call[ABOUT] or ())

    def to_argument(self, value: Plan) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Plan:
        return argument if isinstance(argument, Plan) else self.read(call, str(argument))

    def explain(self, value: Plan) -> str:
        return ""


DO = Do(
    rehearsal.DO, required=lambda call: call[MOMENT] not in ("list", "remove"), prompt="do what?"
)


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
        parts = word.parts if call[MOMENT] in ABOUT_PEOPLE and word.parts else [word.text]
        return tuple(dict.fromkeys(self.param.read(call, part)[0] for part in parts))

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        if not self.param.required(call):
            return
        count = next((at for at in range(1, len(words)) if _is_do(words[at])), len(words))
        try:
            value = self.read(call, join(words[:count]))
        except Refused:
            if 1 < count == len(words) and DO.required(call):
                raise Refused(_HOW) from None
            raise
        yield value, count

    def spell(self, call: ActionCall, value: tuple[str, ...]) -> str:
        return as_typed(call.fight.state, spell_about(value))


_HOW = 'Put "do" between the moment and its command, as in: when round 3 do add Wolf 11 x2'


@syntax_for(Do)
class DoSyntax(Syntax[Do]):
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
