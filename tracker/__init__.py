"""A terminal combat tracker for tabletop GMs. Only the names in `__all__` are public."""

from tracker.api import OpenFight, new_fight, read_fight, simulate
from tracker.model.errors import TrackerError

__version__ = "1.1.0"
__all__ = ["OpenFight", "TrackerError", "__version__", "new_fight", "read_fight", "simulate"]
