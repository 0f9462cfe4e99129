"""The text front end of the engine: a line to a Command and back, and completion."""
