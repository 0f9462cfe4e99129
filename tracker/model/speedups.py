"""Copying and caching for the hottest paths. docs/speed.md has the measurement behind them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from operator import is_
from typing import TYPE_CHECKING, Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


def altered(instance: T, **fields: Any) -> T:
    """Return a changed copy, as `attrs.evolve` does, but without running `__init__`.

    The class must have no slots, validators or converters.
    """
    copied, values = object.__new__(type(instance)), instance.__dict__ | fields
    if len(values) != len(instance.__dict__):
        raise TypeError(f"{type(instance).__name__} lacks one of {list(fields)}")
    object.__setattr__(copied, "__dict__", values)
    return copied


class LazyDict(dict[K, T]):
    """A dict that computes the value of a key the first time that the key is looked up."""

    def __init__(self, compute: Callable[[K], T]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> T:
        self[key] = value = self._compute(key)
        return value


if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property:
        """Python 3.11's own takes a lock at each first use, which later versions have dropped."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name = compute, compute.__name__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            instance.__dict__[self._name] = value = self._compute(instance)
            return value


class LastResult(Generic[T]):
    """A cache of a function's last result, valid while the arguments are the very same objects.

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
