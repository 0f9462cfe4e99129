"""What every rule system shares: turns, durations, harm, morale, items and geometry."""
