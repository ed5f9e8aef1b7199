"""Drawn questions for a class: on paper, in Moodle and in Canvas."""
