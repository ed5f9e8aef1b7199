"""Right ways to each assignment's numbers that owe nothing to prfkit or to the keys.

Each takes the notebook's given variables, and `step`: what happens to a value on the way.
"""

import numpy as np
from scipy import stats


def four_counts(y_true, flagged):
    tn, fp, fn, tp = np.bincount(2 * y_true + flagged, minlength=4).tolist()
    return tp, fp, fn, tn


def hw1(given, step):
    tp, fp, fn, tn = four_counts(given["y_true"], given["y_pred"])
    recall, specificity = step(tp / (tp + fn)), step(tn / (tn + fp))
    found, false_alarms = step(40 * recall), step(1960 * (1 - specificity))
    return {
        "camera_tp": step(tp),
        "camera_fp": step(fp),
        "camera_fn": step(fn),
        "camera_tn": step(tn),
        "alarms_with_bear": step(tp / (tp + fp)),
        "bears_with_alarm": recall,
        "right_calls": 1 - step((fp + fn) / (tp + fp + fn + tn)),
        "right_calls_if_silent": 1 - step(given["y_true"].mean()),
        "winter_misses": round(40 - found),
        "winter_false_alarms": round(false_alarms),
        "winter_precision": step(found / (found + false_alarms)),
    }


def hw2(given, step):
    def at(hundredths):
        return four_counts(given["y_true"], np.rint(100 * given["y_score"]) >= hundredths)

    answers = {}
    for name, hundredths in ("high", 70), ("low", 30):
        tp, fp, fn, _tn = at(hundredths)
        precision, recall = step(tp / (tp + fp)), step(tp / (tp + fn))
        answers |= {f"{name}_precision": precision, f"{name}_recall": recall}
    for name, weight in ("even", 1), ("security", 9), ("sales", 0.25):
        answers[f"f_{name}"] = (1 + weight) * precision * recall / (weight * precision + recall)
    setting = next(x for x in range(95, 0, -5) if at(x)[0] >= 4 * at(x)[2])
    return answers | {
        "contract_threshold": step(setting / 100),
        "contract_false_alarms": at(setting)[1],
    }


def hw3(given, step):
    places = np.flatnonzero(given["street"].y_true) + 1
    tp, fn = (sum(x[cell] for x in given["districts"].values()) for cell in ("tp", "fn"))
    n, p, z = tp + fn, step(tp / (tp + fn)), 1.96
    reach = z * step((p * (1 - p) / n + z**2 / (4 * n**2)) ** 0.5)
    answers = {
        "street_auc": 1 - step((sum(places) - 10) / 24),
        "street_ap": sum(step((found + 1) / place) for found, place in enumerate(places)) / 4,
        "city_recall": p,
        "city_recall_low": (p + step(z**2 / (2 * n)) - reach) / (1 + z**2 / n),
    }

    def costs(model, thresholds):
        flagged, leaks = model.y_score >= np.c_[thresholds], model.y_true == "leak"
        return 2 * flagged[:, ~leaks].sum(axis=1) + 17 * (~flagged[:, leaks]).sum(axis=1)

    grid, options = np.arange(100, 0, -1) / 100, []
    for name, model in given["validation"].items():
        cost = costs(model, grid)
        options.append((cost.min(), name, grid[cost.argmin()]))
        answers[f"cost_{name.lower()}"] = step(cost.min())
        answers[f"threshold_{name.lower()}"] = step(grid[cost.argmin()])
    _cost, name, threshold = min(options)
    tested, *baselines = costs(given["test"][name], [threshold, 0, 2])
    return answers | {
        "chosen_model": name.lower(),
        "test_cost": tested,
        "baseline_cost": min(baselines),
    }


def hw4(given, step):
    y_true, new_pred, new_prob = given["y_true"], given["new_pred"], given["new_prob"]
    differ = new_pred != given["old_pred"]
    wins, losses = (np.sum(differ & (x == y_true)) for x in (new_pred, given["old_pred"]))
    tp, fp, fn, tn = four_counts(y_true, new_pred)
    found, false_alarms = 50 * step(tp / (tp + fn)), 950 * (1 - step(tn / (tn + fp)))
    faults = given["faults"]
    precisions, recalls = (list(map(step, faults.diagonal() / faults.sum(axis=x))) for x in (0, 1))
    is_red = given["colour"] == "red"
    return {
        "only_new_right": wins,
        "only_old_right": losses,
        "trial_p_value": 2 * step(stats.binom.cdf(losses, wins + losses, 0.5)),
        "sure_promised": step(np.mean([p for p in new_prob if p >= 0.9])),
        "sure_bad": step(y_true[new_prob >= 0.9].mean()),
        "trial_brier": step(np.mean(np.where(y_true, 1 - new_prob, new_prob) ** 2)),
        "scab_calls_right": precisions[1],
        "kinds_f1": sum(step(2 * p * r / (p + r)) for p, r in zip(precisions, recalls, strict=True))
        / 3,
        "apples_f1": step(faults.trace() / faults.sum()),
        "red_recall": step(new_pred[is_red & (y_true == 1)].mean()),
        "green_recall": step(new_pred[~is_red & (y_true == 1)].mean()),
        "belt_precision": found / (found + false_alarms),
    }
