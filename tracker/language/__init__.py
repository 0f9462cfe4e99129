"""Text as one front end of the step: a line to a Command and back, and completion."""
