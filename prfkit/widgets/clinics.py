"""The explorer of groups: a threshold for each of two clinics, and three gaps between them."""

from .. import datasets, plots
from ..curves import sweep
from ..text import _
from .controls import Slider, written
from .explorer import Explorer, panels
from .tables import columns_of, metrics_line

RATES = ("recall", "false_positive_rate", "precision")
THRESHOLDS = [step / 100 for step in range(5, 96)]
SEPARATION, OPENING = 2.12, 0.555  # at which recall is 0.8, and the false positive rate 0.1


def group_explorer() -> Explorer:
    """One simulated test at two clinics, where 30% and 5% of the patients are ill."""
    data = datasets.simulated(SEPARATION)
    curve = sweep(data.y_true, data.y_score)
    prevalences = {_("Town (30% ill)"): 0.3, _("Village (5% ill)"): 0.05}
    steps = {x: written(x) for x in sorted([*THRESHOLDS, OPENING])}
    first = {name: curve.at(OPENING).at_prevalence(x) for name, x in prevalences.items()}
    return Explorer(
        "clinics",
        _("Group explorer"),
        {
            "town": Slider(_("The town's threshold"), OPENING, steps),
            "village": Slider(_("The village's threshold"), OPENING, steps),
        },
        data={
            "names": list(prevalences),
            "counts": [
                columns_of(curve.at(step).at_prevalence(share) for step in steps)
                for share in prevalences.values()
            ],
        },
        words={"gap": _("Gap")},
        shares=RATES,
        text=[f"{name}: {metrics_line(cm, RATES)}" for name, cm in first.items()],
        still=lambda: plots.bars(first, RATES, ax=panels(7.6, 3.2, "A")[0]),
    )
