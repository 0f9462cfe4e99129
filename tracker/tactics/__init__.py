"""Automatic play of a turn or a whole fight, using only what the rules declare."""
