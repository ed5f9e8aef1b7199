"""A deck for each lesson, from its source and its stored outputs, shown by reveal.js."""
