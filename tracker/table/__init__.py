"""One open fight: submitting a line, undo and redo, autosave, and views of it."""
