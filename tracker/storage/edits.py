"""Small changes to long values, so that the history does not hold each whole value twice."""

from __future__ import annotations

from typing import Any

from attrs import Factory, frozen

_SHORT_LIST, _FEW_SQUARES = 4, 8  # up to these sizes, a whole value is as short as an edit


@frozen
class Edit:
    """A change to a list or to a set of squares.

    In a list, `added` replaces `removed` at index `at`. Squares have no order, so `at` is unused.
    """

    path: tuple[str, ...]
    removed: list[Any] = Factory(list)
    added: list[Any] = Factory(list)
    at: int = 0

    def reversed(self) -> Edit:
        return Edit(self.path, self.added, self.removed, self.at)


def edits_between(path: tuple[str, ...], old: object, new: object) -> list[Edit]:
    """Return the edits that turn `old` into `new`, in order, or none if it is best stored whole."""
    if _holds_squares(path) and isinstance(old, str) and isinstance(new, str):
        was, now = set(old.split()), set(new.split())
        if len(was & now) > _FEW_SQUARES:
            return [Edit(path, sorted(was - now), sorted(now - was))]
    elif isinstance(old, list) and isinstance(new, list) and min(len(old), len(new)) > _SHORT_LIST:
        from difflib import SequenceMatcher  # only a long list pays for this import

        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)))
        return [
            Edit(path, old[old_start:old_end], new[new_start:new_end], new_start)
            for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes()
            if kind != "equal"
        ]
    return []


def edited(value: object, edit: Edit) -> object | None:
    """Return the value with the edit made, or None if the value is not as the edit expects."""
    if _holds_squares(edit.path) and isinstance(value, str):
        squares, removed, added = (
            set(value.split()),
            set(map(str, edit.removed)),
            set(map(str, edit.added)),
        )
        fits = removed <= squares and not added & squares
        return " ".join(squares - removed | added) if fits else None
    end = edit.at + len(edit.removed)
    if (
        isinstance(value, list)
        and 0 <= edit.at <= len(value)
        and value[edit.at : end] == edit.removed
    ):
        return [*value[: edit.at], *edit.added, *value[end:]]
    return None


def _holds_squares(path: tuple[str, ...]) -> bool:
    of_a_feature = path[:1] in (("features",), ("seen_features",)) and path[-1] == "squares"
    return of_a_feature or path in (("walls",), ("seen",), ("seen_walls",))
