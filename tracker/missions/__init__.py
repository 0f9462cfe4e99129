"""Missions: each side's goals, who has won, and the orders that NPCs follow."""
