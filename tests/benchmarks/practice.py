"""Drawing a practice question, with the reading of questions/practice.json."""

import prfkit as pk
from prfkit.exercises import families

from .timing import medians, row, shown


def run():
    every = list(families.families().values())
    seconds = {True: [], False: []}
    for place, family in enumerate(every):
        seeds = iter(range(place, 100 * len(every), len(every)))  # a seed picks the family too
        lessons = f"{every[0].id[:2]}-{every[-1].id[:2]}"

        def show(lessons=lessons, seeds=seeds):
            pk.practice(lessons, next(seeds))._markdown(is_shown=True)

        seconds[bool(family.data["figure"])] += medians(show)
    slowest = max(seconds[False])
    row("A practice question, slowest family", shown(slowest), "", "", "10 ms", slowest < 0.01)
    row("The same, with a picture", shown(max(seconds[True])))
