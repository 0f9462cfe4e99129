"""Helpers for what each step does most often. The usual ones took a quarter of its time."""

from __future__ import annotations

from collections.abc import Callable
from operator import is_
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


def altered(instance: T, **fields: Any) -> T:
    """As `attrs.evolve`, for a class that has no slots, validators or converters."""
    twin, values = object.__new__(type(instance)), instance.__dict__ | fields
    if len(values) != len(instance.__dict__):
        raise TypeError(f"{type(instance).__name__} lacks one of {list(fields)}")
    object.__setattr__(twin, "__dict__", values)
    return twin


class lazy(Generic[T]):
    """As `functools.cached_property`, without the lock that it takes before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        instance.__dict__[self._name] = value = self._compute(instance)
        return value


class LazyDict(dict[K, T]):
    """Works out the value of a key the first time that it is looked up."""

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> T:
        self[key] = value = self._compute(key)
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
