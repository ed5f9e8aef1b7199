"""Sources become notebooks and handouts."""
