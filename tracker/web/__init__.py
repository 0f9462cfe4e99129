"""The players' page. Its server is a process of its own, which only ever reads the save."""
