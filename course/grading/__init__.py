"""Grade a class. A hand-in travels intake → running → gradebook → returning, as `run` shows."""
