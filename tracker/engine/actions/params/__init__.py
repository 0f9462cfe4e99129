"""The kinds of argument that an action takes."""
