"""Doing just what a question's last hint says gives a right answer, with no other one answered."""

import re

import pytest
from matplotlib import pyplot

import prfkit as pk
from course.publishing import lesson
from course.publishing.syllabus import Course

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
WEIGHTED = "LogisticRegression(class_weight={0: 1, 1: 5}).fit(X_train, y_train)"
# Each is the last hint's words, typed as Python.
FOLLOWED = {
    "01.precision": "30 / (30 + 5)",
    "01.recall": "30 / (30 + 15)",
    "01.shop": "15 / (15 + 50)",
    "01.precision_formula": "lambda tp, fp, fn, tn: tp / (tp + fp)",
    "01.recall_function": "lambda tp, fp, fn, tn: np.nan if tp + fn == 0 else tp / (tp + fn)",
    "01.bold_counts": "[60 - (fp := 30 * 60 / 100), fp, 45 - (60 - fp), 55 - fp]",
    "01.scanner": "(88 - 55) / 40",
    "02.warm_up": "(5 - 1) / 25",
    "02.counts": "[((y_true == t) & (y_pred == p)).sum() for p in (1, 0) for t in (1, 0)]",
    "02.precision_function": "lambda y, said: np.nan if (flagged := (said == 1).sum()) == 0 "
    "else ((y == 1) & (said == 1)).sum() / flagged",
    "02.colleague": "40 - 0.45 * 40",
    "02.sensitivity_function": "lambda counts: (lambda tn, fp, fn, tp: "
    "np.nan if tp + fn == 0 else tp / (tp + fn))(*counts.ravel())",
    "02.report": "280 - 0.85 * 280",
    "03.warm_up": "21 / (12 + 21)",
    "03.balanced_function": "lambda tp, fp, fn, tn: np.nan if tp + fn == 0 or tn + fp == 0 "
    "else (tn / (tn + fp) + tp / (tp + fn)) / 2",
    "03.half_false": "0.9 / 0.1 + 1",
    "03.baseline_function": "lambda y: max(prevalence := y.mean(), 1 - prevalence)",
    "03.gate": "0.8 * 200 / (0.8 * 200 + 0.05 * 9800)",
    "03.retest": "0.9 * 90 / (0.9 * 90 + 0.1 * 990)",
    "04.warm_up": "1 / (1 + 24)",
    "04.price": "(40 - 0) / (10 - 5)",
    "04.precision_at": "lambda y, score, cut: np.nan if (flagged := score >= cut).sum() == 0 "
    "else (flagged & (y == 1)).sum() / flagged.sum()",
    "04.promise": "78 / 200",
    "04.no_miss_function": "lambda y, score: np.nan if y.sum() == 0 "
    "else y[score >= score[y == 1].min()].mean()",
    "05.warm_up": "len([0.9, 0.6, 0.2]) / len([0.9, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2])",
    "05.search": "12 / (12 + ((20 - 12) + (50 - 12)) / 2)",
    "05.tie": "next(b for b in np.arange(1.5, 3, 1 / 2) if case_2.fbeta(b) >= case_1.fbeta(b))",
    "05.fbeta_function": "lambda tp, fp, fn, beta: np.nan "
    "if tp + (mistakes := (beta**2 * fn + fp) / (beta**2 + 1)) == 0 else tp / (tp + mistakes)",
    "05.photos": "90 / (90 + (4 * 6 + 30) / 5)",
    "06.warm_up": "2 * 30 / (2 * 30 + 170 + 0)",
    "06.pairs": "4 + 4 + 3 + 2",
    "06.auc_function": "lambda ps, ns: np.nan if len(ps) * len(ns) == 0 "
    "else sum((p > n) + 0.5 * (p == n) for p in ps for n in ns) / (len(ps) * len(ns))",
    "06.eggs_auc": "pk.roc_auc_score(eggs.y_true, eggs.y_score)",
    "06.best_f1_function": "lambda y, score: (lambda p, r, thresholds: "
    "thresholds[np.nanargmax(2 * p * r / (p + r))])(*metrics.precision_recall_curve(y, score))",
    "06.ap_function": "lambda y, score: np.nan if y.sum() == 0 "
    "else ((tp := np.cumsum((ranked := y[np.argsort(-score)]) == 1)) "
    "/ (tp + np.cumsum(ranked == 0)))[ranked == 1].mean()",
    "06.payments": "0.8 * 100 / (0.8 * 100 + 0.02 * 49900)",
    "07.warm_up": "(3 + 2 + 1 + 1 / 2) / (3 * 3)",
    "07.cost_function": "lambda y, said, fp_cost, fn_cost: "
    "fp_cost * ((y == 0) & (said == 1)).sum() + fn_cost * ((y == 1) & (said == 0)).sum()",
    "07.cheapest_function": "lambda y, score, a, b: (thresholds := np.unique(score))[np.argmin("
    "[a * ((score >= t) > y).sum() + b * ((score >= t) < y).sum() for t in thresholds])]",
    "07.break_even": "lambda fp_cost, fn_cost: np.nan if fp_cost + fn_cost == 0 "
    "else fp_cost / (fp_cost + fn_cost)",
    "07.frost": "40 / (40 + 460)",
    "07.weights_on_test": "(lambda tn, fp, fn, tp: 1 * fp + 5 * fn)"
    f"(*metrics.confusion_matrix(y_test, score({WEIGHTED}, X_test) >= 0.5).ravel())",
    "08.warm_up": "15 + 4 * 8",
    "08.crosstab": 'pd.crosstab((parts := pd.read_csv(notes_path))["actual"], parts["predicted"])',
    "08.false_positives": 'lambda x: x[(x["actual"] == "ok") & (x["predicted"] == "defect")]',
    "08.cross_validation": "[pk.recall_score(kind, said, pos_label=0) for said in "
    "(nearest.fit(sizes, kind).predict(sizes), cross_val_predict(nearest, sizes, kind))]",
    "08.smoke_alarm": 'pk.ConfusionMatrix(tp=27, fp=4, fn=3, tn=396).interval("recall")[0]',
    "08.pooled_recall": "lambda tps, fns: np.nan if (positives := tps.sum() + fns.sum()) == 0 "
    "else tps.sum() / positives",
    "09.warm_up": "2 * 36 / (2 * 36 + (45 - 36) + 19)",
    "09.coins": "(((heads := rng.binomial(18, 0.5, size=100000)) >= 14) | (heads <= 4)).mean()",
    "09.mcnemar": "lambda y, a, b: 1 if (n := (a != b).sum()) == 0 "
    "else binomtest(((a == y) & (b != y)).sum(), n).pvalue",
    "09.redraw": "lambda y, a, b, rows: pk.f1_score(y[rows], a[rows]) "
    "- pk.f1_score(y[rows], b[rows])",
    "09.payments": "pk.examples_needed(0.8, margin=0.04) * 50",
    "10.warm_up": "3 / (3 + 14)",
    "10.one_bin": "lambda rained, p, low, high: rained[chosen].mean() "
    "if (chosen := (p > low) & (p <= high)).sum() != 0 else np.nan",
    "10.brier_function": "lambda rained, forecast: ((forecast - rained) ** 2).mean()",
    "10.rebalance": "[lambda X, y: LogisticRegression(class_weight='balanced').fit(X, y), "
    "lambda X, y: LogisticRegression().fit("
    "np.repeat(X, times := np.where(y == 1, 14, 1), axis=0), np.repeat(y, times))]",
    "10.desert": "(8 * 0.92**2 + 92 * (1 - 0.92)**2) / 100",
    "11.warm_up": "17 / (14 + 17)",
    "11.noodles": "[counts[::2, 1].sum(), counts[1, ::2].sum(), counts[::2, ::2].sum()]",
    "11.each_class": "lambda counts: np.diag(counts) / counts.sum(axis=0)",
    "11.teacher": "np.mean([90 / 100, 30 / 40, 2 / 10])",
    "11.commonest": "lambda y, said: "
    "max(pairs := list(zip(y[y != said], said[y != said])), key=pairs.count)",
    "11.town_birds": "lambda counts, shares: sum(np.diag(counts) / counts.sum(axis=1) * shares)",
    "12.warm_up": "96 / (96 + 88)",
    "12.one_group": "lambda y, said, groups, name: np.nan "
    "if (ill := (groups == name) & (y == 1)).sum() == 0 else (ill & (said == 1)).sum() / ill.sum()",
    "12.weighted": "lambda y, said, weights: np.nan if (flagged := weights[said == 1].sum()) == 0 "
    "else weights[(said == 1) & (y == 1)].sum() / flagged",
    "12.posts": "240 / (240 + 5 * 40)",
    "13.warm_up": "148 / 200",
    "13.pencil": "(80 - 24) / 80",
    "13.shared": "lambda train, test: np.nan if len(test) == 0 else np.isin(test, train).mean()",
    "13.repair": "lambda X, y, part: cross_val_predict("
    "make_pipeline(SelectKBest(k=25), LogisticRegression()), X, y, cv=GroupKFold(), groups=part)",
    "14.warm_up": "(0.9 * 100 + 0.2 * 400) / 500",
    "14.kappa": "lambda a, b: np.nan "
    "if (chance := a.mean() * b.mean() + (1 - a.mean()) * (1 - b.mean())) == 1 "
    "else ((a == b).mean() - chance) / (1 - chance)",
    "14.twenty_messages": "[1, 6]",
    "14.undo": "lambda measured, r, s: np.nan if r + s <= 1 else (measured + s - 1) / (r + s - 1)",
    "14.audit": "150 / (150 + 5 * 20)",
    "15.warm_up": "14 / 16",
    "15.recall_at": "lambda got, wanted, k: np.nan if len(wanted) == 0 "
    "else len(set(got[:k]) & set(wanted)) / len(wanted)",
    "15.reciprocal_rank": "lambda got, wanted: "
    "next((1 / rank for rank, item in enumerate(got, 1) if item in wanted), 0)",
    "15.average_precision": "lambda got, wanted: sum(found / rank for found, rank in "
    "enumerate(np.flatnonzero(np.isin(got, wanted)) + 1, 1)) / len(wanted)",
    "15.chatbot": "(90 + 54) / 200",
    "16.warm_up": "2 * 9 / (2 * 9 + 3 + 7)",
    "16.set_f1": "lambda a, b: np.nan if (both := 2 * len({*a} & {*b})) + "
    "(wrong := len({*b} - {*a}) + len({*a} - {*b})) == 0 else both / (both + wrong)",
    "16.no_tags": "(50 - 2) / 50",
    "16.people": "pk.match_sets(people, [[x for x, kind in xs] for xs in found_names]).recall",
    "16.word_f1": "lambda *texts: (lambda a, b: 2 * (a & b).total() / (a.total() + b.total()))"
    "(*(__import__('collections').Counter(x.lower().split()) for x in texts))",
    "16.invoice": "[5, 5 + 2 - 5, 8 - 5]",
    "17.warm_up": "(1 / 1 + 2 / 3) / 2",
    "17.iou": "lambda a, b: (both := max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, "
    "min(a[3], b[3]) - max(a[1], b[1]))) / (sum((x[2] - x[0]) * (x[3] - x[1]) for x in (a, b))"
    " - both)",
    "17.count_hits": "lambda ious, least: len([taken.append(best) for taken in [[]] for row in ious"
    " if row.put(taken, 0) or row[best := row.argmax()] >= least])",
    "17.dice": "lambda a, b: np.nan if (n := a.sum() + b.sum()) == 0 else 2 * (a & b).sum() / n",
    "17.car_park": "(4 + 1) / 9",
}


@pytest.mark.filterwarnings("always")
@pytest.mark.parametrize("source", Course().lessons, ids=lambda path: path.stem)
@pytest.mark.slow
def test_following_each_last_hint_is_right(source, monkeypatch):
    read, variables, check = lesson.read(source), {}, pk.check
    items = {item.id: item.data for item in read.asked if item.data["kind"] != "choice"}
    replies = {}

    def follow(name, _blank, **_options):
        if name in items:
            replies[name] = check(name, eval(FOLLOWED[name], dict(variables)))

    monkeypatch.setattr(pk, "check", follow)
    for cell in read.cells("en", solved=False):
        if cell.cell_type == "code" and not re.match(r"ax = |pk\.widgets", cell.source):
            exec(cell.source, variables)
            pyplot.close("all")
    assert {name: reply.status for name, reply in replies.items()} == dict.fromkeys(items, "right")
    for name, data in items.items():  # so that a hint cannot change and leave this behind
        told = re.sub("[,_](?=[0-9]{3})", "", f"{data['prompt']['en']} {data['hints'][-1]['en']}")
        given = {*re.findall(NUMBER, told), "0", "1", "2", "100"}
        assert set(re.findall(NUMBER, FOLLOWED[name])) <= given, name
