"""A fight as plain data for the screen, scripts, the players and the recap."""
