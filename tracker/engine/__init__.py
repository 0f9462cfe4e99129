"""Reads a command, checks it and resolves it. Names no rule system and touches no file."""
