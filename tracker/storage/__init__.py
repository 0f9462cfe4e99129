"""Saves, the library, imports and config as plain data. Knows no rule system."""
