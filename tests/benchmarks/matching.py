"""Rankings, sets and boxes. Each peer is given its own format, made before the clock starts."""

from functools import partial

from sklearn.metrics import precision_recall_fscore_support

import prfkit as pk
from tests.prfkit import peers

from .timing import faster, medians, within


def searching(size):
    given = peers.searches(size, 100, shortest=100)
    theirs = partial(peers.trec, *peers.for_trec(*given), 10)
    return lambda: peers.measures(pk.rankings(*given), 10), theirs


def tagging(size):
    tables, sets = peers.tag_sets(size, 20)
    theirs = partial(precision_recall_fscore_support, *tables, average="micro")
    return partial(pk.match_sets, *sets), theirs


def detecting(size):
    given = peers.detections(size, 20, fewest=20)
    theirs = partial(peers.coco, *peers.for_coco(*given))
    return lambda: pk.match_boxes(*given).average_precision(interpolated=True), theirs


def run():
    for work, make, size, peer, target in [
        ("{:,} queries of 100 results", searching, 10_000, "pytrec_eval", 0.5),
        ("{:,} sets", tagging, 100_000, "scikit-learn", 1),
        ("{:,} pictures of 20 boxes", detecting, 5_000, "pycocotools", 1),
    ]:
        ours, theirs, tenth = medians(*make(size), make(size // 10)[0])
        faster(work.format(size), ours, peer, theirs, target)
        within(work.format(size), ours, "a tenth as many", tenth, 15)
