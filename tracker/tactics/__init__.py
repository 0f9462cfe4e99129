"""Playing a turn for someone, and whole fights. It knows the rules only by what they declare."""
