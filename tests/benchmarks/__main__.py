"""`make bench`: measure each row beside its alternative, and print a Markdown table."""

import argparse

from . import arrays, browser, explorers, grading, matching, practice, processes, quiz, site
from .timing import faster, megabytes, within


def grade_a_class():
    found = grading.measure(200)
    ours, theirs = found["ours_seconds"], found["nbgrader_seconds"]
    faster("Grading 200 submissions", ours, "`nbgrader autograde`, from 20", theirs, 8)
    few = f"{found['small_submissions']} submissions"
    within(
        "Grading, peak memory", found["full_peak_mb"], few, found["small_peak_mb"], 1.2, megabytes
    )


PARTS = {
    part.__name__.split(".")[-1]: part.run
    for part in (arrays, matching, explorers, browser, practice, processes, site, quiz)
}

parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
parser.add_argument("--only", choices=[*PARTS, "grading"], help="one part alone")
parser.add_argument("--slow", action="store_true", help="also grade 200 submissions")
options = parser.parse_args()

print("| Work | prfkit | Beside | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |")
for name, run in (PARTS | {"grading": grade_a_class}).items():
    if name == options.only or (not options.only and (options.slow or name != "grading")):
        run()
