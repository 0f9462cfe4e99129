"""The players' page. It runs in a process of its own, and only ever reads the save."""
