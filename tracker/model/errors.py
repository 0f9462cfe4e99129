"""The errors whose message is meant for the GM."""

from __future__ import annotations

from tracker.model.text import clean


class TrackerError(Exception):
    """Something the GM can put right; `str()` is a sentence that is safe to print."""

    def __init__(self, *reasons: str) -> None:
        self.reasons = tuple(clean(reason).removesuffix(".") for reason in reasons)
        said = "; ".join(self.reasons)
        super().__init__(said if said.endswith("?") else f"{said}.")


class Refused(TrackerError):
    """A command that cannot be carried out. Nothing has changed."""


class BadAnswer(Refused):
    """A typed roll or choice that will not do. No other command should be tried in its place."""


class FileFault(TrackerError):
    """A file that cannot be read, written or understood."""


class Damaged(FileFault):
    """A save that is not whole, and may have a last good copy."""
