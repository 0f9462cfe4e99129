"""The engine, which checks and resolves commands. It names no rule system and touches no file."""
