"""A fight while a step works on it: its people, typed keys, events and questions."""
