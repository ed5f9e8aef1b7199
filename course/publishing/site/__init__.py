"""The web edition: a static site made from the lessons' sources and their stored outputs."""
