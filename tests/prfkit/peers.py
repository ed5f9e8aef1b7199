"""Seeded rankings, sets and boxes, and what the field's own libraries make of them."""

import contextlib
import io

import numpy as np
import pytrec_eval
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def searches(queries, longest, seed=0, shortest=1):
    """Each query has documents of its own, as in a large collection."""
    random = np.random.default_rng(seed)

    def documents(fewest, most):
        for query, n in enumerate(random.integers(fewest, most + 1, queries)):
            yield [f"{query}-{x}" for x in random.permutation(2 * longest)[:n].tolist()]

    return [*documents(shortest, longest)], [*map(set, documents(1, 11))]


def for_trec(retrieved, relevant):
    judged = {str(q): dict.fromkeys(items, 1) for q, items in enumerate(relevant)}
    run = {str(q): {x: -float(n) for n, x in enumerate(xs)} for q, xs in enumerate(retrieved)}
    return judged, run


def trec(judged, run, k):
    names = [f"P_{k}", f"recall_{k}", f"ndcg_cut_{k}", "recip_rank", "map"]
    found = pytrec_eval.RelevanceEvaluator(judged, set(names)).evaluate(run)
    return [[found[query][name] for query in run] for name in names]


def measures(r, k):
    return [r.precision(k), r.recall(k), r.ndcg(k), r.reciprocal_rank, r.average_precision]


def tag_sets(examples, labels, seed=0):
    """As scikit-learn's two tables of 0 and 1, and as two lists of sets."""
    random = np.random.default_rng(seed)
    true = random.random((examples, labels)) < 0.2
    tables = true, true ^ (random.random(true.shape) < 0.1)
    return tables, [[set(np.flatnonzero(row).tolist()) for row in table] for table in tables]


def detections(pictures, most, seed=0, fewest=0):
    """Crowded pictures on a grid of whole pixels, so that IoUs tie and land on the limit."""
    random = np.random.default_rng(seed)
    truth, predicted, scores = [], [], []
    for true, said in random.integers(fewest, most + 1, (pictures, 2)):
        corner = random.integers(0, 2 * most, (max(true, 1), 2))
        boxes = np.hstack([corner, corner + random.integers(0, 12, corner.shape)])
        moved = boxes[random.integers(0, len(boxes), said)] + random.integers(-1, 2, (said, 4))
        truth.append(boxes[:true])
        predicted.append(np.sort(moved.reshape(said, 2, 2), axis=1).reshape(said, 4))
        scores.append(random.random(said))
    return truth, predicted, scores


def for_coco(truth, predicted, scores):
    def dataset(pictures, scores):
        boxes = [
            {"image_id": n, "bbox": [x, y, right - x, bottom - y], "score": score}
            for n, (each, own) in enumerate(zip(pictures, scores, strict=True))
            for (x, y, right, bottom), score in zip(np.asarray(each).tolist(), own, strict=True)
        ]
        for n, box in enumerate(boxes, 1):
            box |= {"id": n, "category_id": 1, "iscrowd": 0, "area": 1}
        coco, images = COCO(), [{"id": n} for n in range(len(pictures))]
        coco.dataset = {"images": images, "annotations": boxes, "categories": [{"id": 1}]}
        coco.createIndex()
        return coco

    with contextlib.redirect_stdout(io.StringIO()):
        return dataset(truth, [[1] * len(x) for x in truth]), dataset(predicted, scores)


def coco(truth, predicted, min_iou=0.5):
    """AP and recall, at one IoU, for one range of areas and one limit on the boxes."""
    judge = COCOeval(truth, predicted, "bbox")
    judge.params.iouThrs, judge.params.maxDets = [min_iou], [100]
    judge.params.areaRng = [[0, 1e10]]
    with contextlib.redirect_stdout(io.StringIO()):
        judge.evaluate()
        judge.accumulate()
    return judge.eval["precision"].mean(), judge.eval["recall"].item()
