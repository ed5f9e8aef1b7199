"""The same numbers on a 32-bit platform, such as Python in a browser."""

import numpy as np
import pytest

import prfkit as pk

DATA = pk.datasets.calibrated()


class Narrow(np.ndarray):
    """Adds up as NumPy does there: 32-bit integers give a 32-bit total unless told otherwise."""

    def sum(self, *arguments, **options):
        return super().sum(*arguments, **{"dtype": self._total_type()} | options)

    def cumsum(self, *arguments, **options):
        return super().cumsum(*arguments, **{"dtype": self._total_type()} | options)

    def _total_type(self):
        return np.int32 if self.dtype == np.int32 else None

    def __array_wrap__(self, array, _context=None, return_scalar=False):
        return array[()] if return_scalar else array.view(Narrow)


def narrowed(function):
    def call(*arguments, **options):
        result = function(*arguments, **options)
        is_native = result.dtype == np.int64 and "dtype" not in options
        return result.astype(np.int32).view(Narrow) if is_native else result

    return call


def results():
    truth, said, scores = DATA.y_true, DATA.y_pred, DATA.y_score
    curve, other = pk.sweep(truth, scores), np.roll(scores, 1) + scores
    m, c = pk.MulticlassMatrix.from_predictions(truth, said), pk.calibration_table(truth, scores)
    counts = [curve.tp, curve.fp, curve.fn, curve.tn, m.to_array(), c.counts, m[0].to_array()]
    assert {array.dtype for array in counts} == {np.dtype(np.int64)}
    values = [curve.roc_auc, curve.average_precision, *curve.mcc[:-1], m.average("mcc")]
    for area in ["roc_auc", "average_precision"]:
        values += [*curve.interval(area), *pk.difference(truth, scores, other, area).interval]
    return [*values, *pk.difference(truth, said, other > 1, "mcc").interval]


def test_no_count_rests_on_the_platforms_own_integer(monkeypatch):
    expected = results()
    for name in ["searchsorted", "flatnonzero", "bincount", "argsort", "arange"]:
        monkeypatch.setattr(np, name, narrowed(getattr(np, name)))
    assert results() == pytest.approx(expected)
    assert round(expected[0], 4) == 0.8366
