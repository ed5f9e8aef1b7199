"""How a class did on the lessons, from what their files stored. No student's code is run."""
