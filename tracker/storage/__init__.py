"""Saves, the library, imports and config, as plain data. This package knows no rule system."""
