"""The errors whose message is meant for the GM."""

from __future__ import annotations

from tracker.model.text import clean


class TrackerError(Exception):
    """An error that the GM can put right. Its `str()` is a sentence that is safe to print."""

    def __init__(self, *reasons: str) -> None:
        self.reasons = tuple(clean(reason).removesuffix(".") for reason in reasons)
        message = "; ".join(self.reasons)
        super().__init__(message if message.endswith("?") else f"{message}.")


class Refused(TrackerError):
    """A command that cannot be carried out. Nothing has changed."""


class BadAnswer(Refused):
    """An invalid typed roll or choice. No other command should be tried in its place."""


class FileFault(TrackerError):
    """A file that cannot be read, written or understood."""


class Damaged(FileFault):
    """A save file that is corrupt or cut short, and may have a last good copy."""
