import os
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

import prfkit as pk
from prfkit.exercises import checking, record

collect_ignore = ["benchmarks"]
SLOW_FOLDERS = {Path(__file__).with_name(name) for name in ("browser", "hosts", "releases")}
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test` runs what is not slow and `make test-slow` the rest, so no test is left out."""
    for item in items:
        path = item.path
        is_quick_lesson = path.parent.name == "solutions" or path.name.startswith("01_")
        is_slow_lesson = path.suffix == ".ipynb" and not is_quick_lesson
        if is_slow_lesson or not SLOW_FOLDERS.isdisjoint(path.parents):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.getenv("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _start_afresh():
    yield
    pk.set_language("en")
    record.unsaved.clear()
    record._tell.cache_clear()
    checking.latest.id, checking.latest.shown_at = "", 0


@pytest.fixture(params=["en", "ja"])
def language(request):
    pk.set_language(request.param)
    return request.param


@pytest.fixture
def no_missing_glyphs(caplog, recwarn):
    """matplotlib sometimes warns of a missing glyph, and sometimes only logs it."""
    yield
    logged = [r.getMessage() for r in caplog.get_records("call") if r.name.startswith("matplotlib")]
    assert logged + [str(warning.message) for warning in recwarn] == []
