"""The typed keys by which rules name values, so that a misspelt name is an error and not a None.

`who[LUCK]` and `fight[house.DIAGONALS]` have the type that their key was declared with.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import StrEnum
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from attrs import Factory, frozen

from tracker.engine.state.kinds import WHOLE, Catalogue, Kind, merged
from tracker.model.errors import Refused
from tracker.model.state import Feature, Value, Values
from tracker.model.text import hint

T = TypeVar("T")
K = TypeVar("K")


class Source(StrEnum):
    """Where a rule comes from."""

    GAME = "game"
    BASE = "base rules"
    HOUSE = "house"
    TABLE = "your table"


class Key:
    """The name of something that a status can modify, such as all checks."""

    generation = 0  # As with verbs, a beginning means the oldest key that it fits.

    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        # Keys compare by name, since a table's rules file has only the name to go by.
        return isinstance(other, Key) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class Setting(Key, Generic[T]):
    """A value that the GM can set with NAME=VALUE."""

    def __init__(
        self,
        name: str,
        kind: Kind[T],
        default: T,
        summary: str = "",
        *,
        total: bool = False,
        generation: int = 0,
    ) -> None:
        """Declare a setting. NAME=+N adds N to a `total`; on any other, + is only a sign."""
        super().__init__(name)
        self.kind, self.default, self.summary, self.total = kind, default, summary, total
        self.generation = generation


class HouseRule(Setting[T]):
    """A setting that is changed with `house`, and read as `fight[KEY]`."""


class SceneSetting(Setting[T]):
    """A setting that is changed with `scene`, and read as `fight[KEY]`."""


class MissionSetting(SceneSetting[T]):
    """A scene's setting that the next scene keeps."""


class Stat(Key, Generic[T]):
    """A combatant's value, which is changed with `set` and read as `who[KEY]`."""

    def __init__(
        self,
        name: str,
        kind: Kind[T],
        default: T | Callable[[Any], T],
        *,
        lasting: bool = True,
        until_a_rest: bool = False,
        secret: bool = False,
        total: bool = False,
        generation: int = 0,
    ) -> None:
        """Declare a stat.

        A default that is a function takes the fighter. A `lasting` value is carried into the
        library and the next fight. One that holds `until_a_rest` is kept by a saved party. On a
        `total`, NAME=+N adds N. Not even the GM's screen shows a `secret` unasked.
        """
        super().__init__(name)
        self.kind, self.default, self.lasting, self.total = kind, default, lasting, total
        self.until_a_rest, self.secret, self.generation = until_a_rest, secret, generation


def numbers(*names: str) -> tuple[Stat[int], ...]:
    return tuple(Stat(name, WHOLE, 0) for name in names)


MEMOS_OF_ONE_SCENE: set[str] = set()


class BaseMemo(Generic[T]):
    """A value that the rules note for their own use. It is saved only if it is not the default."""

    def __init__(self, name: str, default: T) -> None:
        self.name, self.default = name, default

    def read(self, memos: Values) -> T:
        """Return the memo's value, or the default if a hand-edited save has the wrong type."""
        value = memos.get(self.name, self.default)
        fits = self.default is None or isinstance(value, type(self.default))
        return value if fits else self.default  # type: ignore[return-value]

    def written(self, memos: Values, value: T) -> Values:
        return merged(memos, {self.name: None if value == self.default else cast("Value", value)})


class Memo(BaseMemo[T]):
    """A memo about one combatant, read as `who[KEY]`."""

    def __init__(self, name: str, default: T, *, lasting: bool = True) -> None:
        """Declare a memo. One that is not `lasting` is forgotten at the next scene."""
        super().__init__(name, default)
        if not lasting:
            MEMOS_OF_ONE_SCENE.add(name)


class TurnMemo(BaseMemo[T]):
    """A memo about one combatant that is cleared as their next turn begins: `who[KEY]`."""


class FightMemo(BaseMemo[T]):
    """A memo about the whole fight, read as `fight[KEY]`."""

    def about(self, *subjects: str) -> FightMemo[T]:
        """Return a separate copy of this memo for the subjects, such as one side or one pair."""
        return FightMemo(" ".join([self.name, *subjects]), self.default)


class FeatureMemo(BaseMemo[T]):
    """A memo about a feature, read as `KEY.of(feature)`."""

    def of(self, feature: Feature) -> T:
        return self.read(feature.marks)


@frozen(eq=False)
class StatusRule:
    """A status that the rules know: `who.has(PRONE)`."""

    name: str
    summary: str = ""
    modifiers: Mapping[Key, int] = Factory(dict)  # each times the status's amount, if it has one
    out: bool = False  # its bearer cannot act
    gone: bool = False  # its bearer has left the field, and is out of everyone's reach
    tied: bool = False  # it ends when the fighter in its `other` falls or leaves
    is_a_grip: bool = False  # a wall between its bearer and its `other` ends it
    good: bool = False
    cleared_with: tuple[str, ...] = ()  # derived statuses whose clearing clears this one
    source: Source = Source.GAME
    damage: str = ""  # dice, dealt as each of the bearer's turns begins
    heal: str = ""  # dice, healed at the same moment
    gained: str = ""  # how gaining it is told, if not as `is NAME`
    ended: str = ""  # how its end is told, if not as `is no longer NAME`
    bookkeeping: bool = False  # It is no part of the story.
    outlasts_a_rest: bool = False
    generation: int = 0  # A table's own status replaces a newer one of its name, and adds to none.

    def is_news(self, *, gained: bool) -> bool:
        """Say whether gaining or losing this status belongs in the story.

        A good status ends too often for that to be told, unless it has an `ended` phrase.
        """
        return not self.bookkeeping and (gained or not self.good or bool(self.ended))


class FeatureKind(NamedTuple):
    """A kind of thing on the field: `fight.features(AIRLOCK)`."""

    name: str
    glyph: str = ""  # with none, the map does not show it
    layer: int = 0  # a higher one is drawn over a lower
    look: Literal["floor", "terrain", "object", "danger"] = "object"
    public: bool = False  # the players may see it
    drawable: bool = False  # the `feature` command puts it on the field
    stops: Literal["nothing", "sight", "everything"] = "nothing"  # while it is closed
    open_glyph: str = ""
    marks: str = ""  # its characters in a sketch; the first is its key in the map editor


def declared_in(module: ModuleType, kind: type[K]) -> tuple[K, ...]:
    """Return every key of this kind in a module, in the order written."""
    return tuple(value for value in vars(module).values() if isinstance(value, kind))


Settable = Setting[Any] | Stat[Any]


def by_name(*settings: K) -> dict[str, K]:
    """Return the settings by name. If two share a name, the first wins."""
    named: dict[str, K] = {}
    for setting in settings:
        named.setdefault(str(setting), setting)
    return named


def read_settings(
    given: Mapping[str, object], known: Mapping[str, Settable], rules: Catalogue
) -> dict[str, Value | None]:
    """Parse each given value by its setting's kind. A result of None stands for the default."""
    for key in given:
        if key.endswith(("+", "-")):
            raise Refused(f"There is nothing yet for {key}= to change; give {key[:-1]}=N")
        if key not in known:
            raise Refused(f'There is no key "{key}"{hint(key, known, most=40)}')
    return {
        key: None if known[key].kind.is_unset_by(raw) else known[key].kind.read(raw, key, rules)
        for key, raw in given.items()
    }
