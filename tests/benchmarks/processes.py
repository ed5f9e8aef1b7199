"""Whole processes: the import, `prfkit report`, and each lesson's kernel."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from nbformat import v4

from course.publishing import build, editions
from course.publishing.syllabus import Course

from .arrays import sample
from .timing import PEAK_MB, faster, medians, under, within

REPORT = "import sys; from prfkit.cli import main; assert not main(['report', sys.argv[1]])"
PEER = """
import sys, pandas
from sklearn import metrics as m
rows = pandas.read_csv(sys.argv[1])
print(m.confusion_matrix(rows.y_true, rows.y_pred))
print(m.precision_recall_fscore_support(rows.y_true, rows.y_pred))
for metric in (m.accuracy_score, m.balanced_accuracy_score, m.matthews_corrcoef):
    print(metric(rows.y_true, rows.y_pred))
for metric in (m.roc_auc_score, m.average_precision_score):
    print(metric(rows.y_true, rows.y_score))
p, r, thresholds = m.precision_recall_curve(rows.y_true, rows.y_score)
print(thresholds[(2 * p * r / (p + r + 1e-300)).argmax()])
"""


def python(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)


def run():
    ours, numpy = medians(
        partial(python, "import prfkit"), partial(python, "import numpy"), rounds=30
    )
    within("`import prfkit`", ours, "`import numpy`", numpy, 1.3)

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "million.csv"
        columns = zip(["y_true", "y_pred", "y_score"], sample(), strict=True)
        pd.DataFrame(dict(columns)).to_csv(path, index=False)
        ours, peer = medians(partial(python, REPORT, path), partial(python, PEER, path))
        faster("`prfkit report`, 1,000,000 rows", ours, "pandas and scikit-learn", peer, 3)
        peak = python(f"{REPORT}; print({PEAK_MB})", path).splitlines()[-1]
        under("`prfkit report`, peak memory", float(peak), 400)

        said, labels = Path(scratch) / "said.csv", Path(scratch) / "labels.csv"
        rows = pd.read_csv(path, nrows=500_000).rename("case-{:07}".format).rename_axis("id")
        rows.drop(columns="y_true").to_csv(said)
        rows.y_true.sample(frac=1, random_state=0).to_csv(labels)
        joining = REPORT.replace("[1]]", "[1], '--truth-from', sys.argv[2], '--id', 'id']")
        peak = python(f"{joining}; print({PEAK_MB})", said, labels).splitlines()[-1]
        under("`prfkit report --truth-from`, 500,000 rows each", float(peak), 300)

        photos = Path(scratch) / "photos.csv"
        pd.read_csv(path).assign(part=lambda rows: rows.index // 10).to_csv(photos, index=False)
        by_unit = partial(python, REPORT.replace("[1]]", "[1], '--unit', 'part']"), photos)
        ours, plain = medians(by_unit, partial(python, REPORT, path), rounds=3)
        within("`prfkit report --unit`, 100,000 units", ours, "the plain report", plain, 5)

        wide = Path(scratch) / "wide.csv"
        rows = pd.read_csv(path, nrows=500)
        others = pd.DataFrame(0.1234, rows.index, [f"feature {n}" for n in range(7000)])
        rows.join(others).to_csv(wide, index=False)
        ours, long = medians(partial(python, REPORT, wide), partial(python, REPORT, path), rounds=3)
        scale = wide.stat().st_size / path.stat().st_size
        within("`prfkit report`, 7,000 columns", ours, "as many bytes in 3", long * scale, 1)

    for edition in editions.editions(Course()):
        if edition.solved and edition.language == "ja" and not edition.is_contents:
            notebook = edition.unrun()
            notebook.cells.append(v4.new_code_cell(f"print({PEAK_MB})"))
            build.run(notebook, {})
            peak = notebook.cells[-1].outputs[0].text
            under(f"Kernel of lesson {edition.source.stem[:2]}", float(peak), 2000)
