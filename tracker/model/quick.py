"""Helpers for what each step does most often. The usual ones took a quarter of its time."""

from __future__ import annotations

from collections.abc import Callable
from operator import is_
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def altered(instance: T, **fields: Any) -> T:
    """As `attrs.evolve`, for a class that has no slots, validators or converters."""
    twin = object.__new__(type(instance))
    values = twin.__dict__
    values.update(instance.__dict__)
    values.update(fields)
    if len(values) != len(instance.__dict__):
        raise TypeError(f"{type(instance).__name__} lacks one of {list(fields)}")
    return twin


class lazy(Generic[T]):
    """As `functools.cached_property`, without the lock that it takes before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        instance.__dict__[self._name] = value = self._compute(instance)
        return value


class LastResult(Generic[T]):
    """Remembers a function's last result, for as long as it is given the very same objects.

    Parts of the state are never changed in place, and most are shared from one step to the next.
    """

    def __init__(self, compute: Callable[..., T]) -> None:
        self._compute = compute
        self._last: tuple[tuple[object, ...], T] | None = None

    def __call__(self, *parts: object) -> T:
        last = self._last
        if last is None or not all(map(is_, parts, last[0])):
            self._last = last = parts, self._compute(*parts)
        return last[1]
