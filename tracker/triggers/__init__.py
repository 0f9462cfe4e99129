"""Triggers: table commands that wait for a moment. They are kept as lines, and parsed to fire."""
