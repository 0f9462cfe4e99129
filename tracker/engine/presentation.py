"""How a rule system shows itself: on the screen, in the help and in the manual."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import FeatureMemo, Stat
from tracker.model.state import Feature, Square

Row = tuple[str, str]  # a label and its text, on the sheet or in the field pane


class Column(NamedTuple):
    """A column of the roster."""

    title: str
    cell: Callable[[Fighter], str]


class Presentation:
    """The texts and columns that a rule system shows.

    A system overrides only the defaults that differ. No method changes a fight.
    """

    credit = ""
    rulings: Sequence[str] = ()  # our house rulings that are not a number or a switch
    columns: Sequence[Column] = ()
    hp_as_boxes = False
    uses_hold = False
    # Building a character asks for each choice in turn, and then for the numbers in one line.
    choices: Sequence[Stat[Any]] = ()
    numbers: Sequence[Stat[Any]] = ()
    spelt_out: Sequence[Stat[Any]] = ()  # values that its sheet shows, so they need no listing

    public_memos: Sequence[FeatureMemo[Any]] = ()  # what the players may know of a feature
    heroes_values: Sequence[Stat[Any]] = ()  # what the players follow of their own, beside HP
    preparations: Collection[str] = ()  # a foe's actions and statuses of these names stay secret

    def order_title(self, fight: Fight) -> str:
        return "Initiative"

    def quick_moves(self, fight: Fight) -> Mapping[str, str]:
        """Return verbs by a letter each, if there are no turns and any hero may move."""
        return {}

    def numbers_after(self, chosen: Mapping[str, object]) -> Sequence[Stat[Any]]:
        """Return the numbers to ask for, once these of the `choices` are made."""
        return self.numbers

    def explain(self, fight: Fight, stat: Stat[Any], option: str) -> str:
        """Return what it means to pick this option for one of the stats in `choices`."""
        return ""

    def left_this_turn(self, who: Fighter) -> str:
        return ""

    def headline(self, fight: Fight) -> Iterable[str]:
        return ()

    def describe(self, who: Fighter) -> str:
        """Return a few words about the fighter for the top of the sheet."""
        return ""

    def sheet(self, who: Fighter) -> Iterable[Row]:
        return ()

    def players_sheet(self, who: Fighter) -> Iterable[Row]:
        """Return the rows for a hero's own player, who has no roster beside them."""
        return self.sheet(who)

    def small_print(self, who: Fighter) -> Iterable[Row]:
        """Return the rows that only the full sheet has room for. Only the GM sees them."""
        return ()

    def facing(self, actor: Fighter, target: Fighter) -> str:
        """Return what the sheet tells the actor about the target, such as the distance."""
        return ""

    def field_rows(self, fight: Fight) -> Iterable[Row]:
        """Return the rows of the field pane. The players see them too."""
        return ()

    def endangered(self, fight: Fight, feature: Feature) -> Collection[Square]:
        """Return the squares that the feature is about to hurt, for the map to mark."""
        return ()

    def unused_words(self, fight: Fight) -> Iterable[str]:
        """Return this ruleset's own words that a screen should not offer in this fight."""
        return ()

    def unused_verbs(self, fight: Fight) -> Iterable[str]:
        """Return this ruleset's actions that nobody in this fight has, such as a class's own."""
        return ()

    def named_lines(self, who: Fighter) -> Mapping[str, str]:
        """Return the fighter's own commands that the palette finds by name, such as spells."""
        return {}

    def difficulty(self, fight: Fight) -> str:
        """Return the game's own rating of the fight, to show beside a forecast."""
        return ""

    def feature_state(self, feature: Feature) -> str:
        return ""
