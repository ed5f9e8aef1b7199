"""Third: keep the points and the instructor's own marks, in nbgrader's gradebook and grades.csv."""
