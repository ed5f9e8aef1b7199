"""What each explorer adds to a notebook, and the kernel's time to make it."""

import json

import prfkit as pk
from tests.prfkit.widgets.explorers import EXPLORERS, output

from .arrays import sample
from .timing import medians, row, shown


def run():
    truth, _, scores = sample()
    large = {
        f"{name}, 1,000,000 scores": lambda make=make: make(pk.sweep(truth, scores))
        for name, make in [
            ("threshold", pk.widgets.threshold_explorer),
            ("cost", pk.widgets.cost_explorer),
        ]
    }
    for name, make in (EXPLORERS | large).items():
        size = len(json.dumps(output(make()), ensure_ascii=False).encode()) / 1000
        (seconds,) = medians(lambda make=make: output(make()), rounds=3)
        ours = f"{size:.0f} KB, made in {shown(seconds)}"
        row(f"Explorer: {name}", ours, target="under 150 KB", met=size < 150)
