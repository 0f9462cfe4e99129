"""A fight as frozen data, with no rules in it."""
