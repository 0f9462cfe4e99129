"""Each pane is a function from a fight, or a view of it, to lines."""
