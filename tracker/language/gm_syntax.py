"""How the parameters of the GM's own commands are typed."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Any

from tracker import dice
from tracker.engine.actions.call import ActionCall
from tracker.engine.gm.counting import ClockCount
from tracker.engine.gm.field import Area, FeatureName, LocationParam
from tracker.engine.gm.health import HpChangeParam
from tracker.engine.gm.people import Newcomer, NewcomerParam
from tracker.engine.gm.scene import Verbatim
from tracker.engine.gm.statuses import Deadline, StatusName, Until
from tracker.engine.mechanics.roster import place_names
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.names import existing, new_name
from tracker.language.syntax import AmountSyntax, Readings, Syntax, WordsSyntax, syntax_for
from tracker.language.words import Word, join, quote, split
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import closest

_LIKE_A_SQUARE = re.compile(r"[-+−]?[0-9][^,]*,.*|[-+−]?[0-9.]+")

_MISTYPED_SQUARE = re.compile(r"[(\[]?[-+−]?[0-9]+[ ;:/x.,]+[-+−]?[0-9]+[)\]]?")
_ENDS_IN_A_SQUARE = re.compile(r'[^"]* [-+−]?[0-9]+, *[-+−]?[0-9]+')
_COPIES = re.compile(r"[x×]([0-9]{1,9})", re.IGNORECASE)
# A word like this was surely meant as HP, so a slip in it is refused and not added to the name.
_MEANT_AS_HP = re.compile(
    r"[-+−]?[0-9]+([.,][0-9]+|x[0-9]*|d|d[0-9%].*|[-+*].*)?|d[0-9]+[-+*].*", re.IGNORECASE
)


@syntax_for(NewcomerParam)
class NewcomerSyntax(Syntax[NewcomerParam]):
    free_text = runs_on = True

    def read(self, call: ActionCall, word: Word) -> Any:
        return next(self.readings(call, split(word.text) or [word]))[0]

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        copies, values, name = 1, dict[str, object](), [words[0]]
        for word in words[1:]:
            if match := _COPIES.fullmatch(word.raw):
                copies = int(match[1])
            elif word.raw in ("pc", "PC", "hidden"):
                values[word.raw.lower()] = True
            else:
                name.append(word)
        if not copies:
            raise Refused('"x0" would add nobody')
        if start := _where_hp_starts(name):
            name, values["hp"] = name[:start], join(name[start:]).text
        yield Newcomer(new_name(join(name).text), copies, values), len(words)

    def spell(self, call: ActionCall, value: Newcomer) -> str:
        words = [quote(value.name)]
        if "hp" in value.values:
            words.append(str(value.values["hp"]))
        words += [key for key in value.values if key != "hp"]
        return " ".join([*words, f"x{value.copies}"] if value.copies > 1 else words)


def _where_hp_starts(words: list[Word]) -> int | None:
    for start in range(max(1, len(words) - 20), len(words)):
        try:
            dice.parse(join(words[start:]).raw)
        except dice.DiceError:
            continue
        if words[start].raw[0] in "-−":
            raise Refused(f'Nobody can start with "{join(words[start:]).raw}" HP')
        return start
    if len(words) > 1 and _MEANT_AS_HP.fullmatch(words[-1].raw):
        read_dice(words[-1].raw)
    after_number = len(words) > 2 and words[-2].raw.isdecimal()
    if after_number and (likely := closest(words[-1].raw, ("hidden", "pc"), cutoff=0.75)):
        raise Refused(f'"{words[-1].raw}" follows the HP; did you mean {likely}?')
    return None


@syntax_for(LocationParam)
class LocationSyntax(Syntax[LocationParam]):
    def read(self, call: ActionCall, word: Word) -> Square | str:
        known = existing(word.text, place_names(call.fight))
        if _LIKE_A_SQUARE.fullmatch(word.raw) or (
            _MISTYPED_SQUARE.fullmatch(word.raw) and not known
        ):
            return Square.read(word.text)
        if _ENDS_IN_A_SQUARE.fullmatch(word.raw) and not known:
            raise Refused(f'"{word.text}" is both a place and a square; give one at a time')
        return self.param.read(call, word.text)

    def claims(self, call: ActionCall, words: Sequence[Word], people: Collection[str]) -> bool:
        """Return whether the words are a place: any are, unless they may begin with a name."""
        whole = join(words)
        if (
            whole.quoted
            or _LIKE_A_SQUARE.fullmatch(whole.raw)
            or existing(whole.text, self.param.options(call))
        ):
            return True
        first_words = (part for name in people for part in (name, *name.split()))
        return not (
            _ENDS_IN_A_SQUARE.fullmatch(whole.raw) or closest(words[0].text, first_words, 0.7)
        )

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        yield self.read(call, join(words)), len(words)

    def spell(self, call: ActionCall, value: Square | str) -> str:
        spelt = super().spell(call, value)
        mistakable = isinstance(value, str) and (
            _LIKE_A_SQUARE.fullmatch(spelt) or _MISTYPED_SQUARE.fullmatch(spelt)
        )
        return f'"{spelt}"' if mistakable else spelt


@syntax_for(Area)
class AreaSyntax(Syntax[Area]):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        yield self.read(call, join(words)), len(words)

    def spell(self, call: ActionCall, value: frozenset[Square]) -> str:
        return self.param.label(value)


@syntax_for(FeatureName)
class FeatureNameSyntax(WordsSyntax):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        count = 1
        while count < len(words) and (words[count].quoted or "," not in words[count].raw):
            count += 1
        if "," in words[0].raw and _LIKE_A_SQUARE.fullmatch(words[0].raw):
            raise Refused(f'A feature needs a name before "{words[0].raw}"')
        yield self.read(call, join(words[:count])), count


@syntax_for(StatusName)
class StatusNameSyntax(WordsSyntax):
    runs_on = True

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Read the name up to a word that begins like a number, so a mistyped number is refused."""
        count = 1
        while count < len(words) and words[count].raw[0] not in "0123456789+-−":
            count += 1
        yield self.read(call, join(words[:count])), count


@syntax_for(HpChangeParam)
class ChangeSyntax(AmountSyntax):
    pass


@syntax_for(ClockCount)
class ClockCountSyntax(Syntax[ClockCount]):
    numeric = True


@syntax_for(Until)
class UntilSyntax(Syntax[Until]):
    def spell(self, call: ActionCall, value: Deadline) -> str:
        return f"{value.at}:{quote(value.who.name)}" if value.who else value.at

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        names = [quote(who.name) for who in call.fight.order]
        return ["round", *(f"{when}:{name}" for when in ("start", "end") for name in names)]


@syntax_for(Verbatim)
class VerbatimSyntax(WordsSyntax):
    verbatim = True
