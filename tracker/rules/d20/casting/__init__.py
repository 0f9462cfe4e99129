"""Casting a spell: whom it catches, what it does to them, and what is left on the map."""
