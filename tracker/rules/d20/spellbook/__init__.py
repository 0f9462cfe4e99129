"""Spells as data: what an entry may say, and the entries that ship."""
