"""Second: make each notebook whole again, and run it against the hidden tests."""
