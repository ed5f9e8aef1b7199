import inspect
import math
import re
from operator import attrgetter
from pathlib import Path

import pytest

import prfkit as pk
from prfkit.counts import METRICS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)(.+?)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## (.+?)\n(.*?)(?=^## |\Z)", API))
OWNERS = {
    "One confusion matrix": pk.ConfusionMatrix(tp=1, fp=1, fn=1, tn=1),
    "Under scikit-learn's names": pk,
    "Every threshold": pk.sweep([0, 1], [0.2, 0.7]),
    "Two models": pk.difference([0, 1], [0, 1], [1, 1], "accuracy"),
    "Calibration": pk.calibration_table([0], [0.2]),
    "Many classes": pk.MulticlassMatrix([[1]]),
    "Ranked lists": pk.rankings([[1]], [{1}]),
    "Sets": pk.match_sets([{1}], [{1}]),
    "Boxes": pk.match_boxes([[]], [[]], [[]]),
    "Figures: `pk.plots`": pk.plots,
    "Explorers: `pk.widgets`": pk.widgets,
}


def entries(heading):
    """What the first column of a section's table lists: each name, with any parameters."""
    cells = "".join(re.findall(r"(?m)^\| (.+?) \|", SECTIONS[heading]))
    matches = (re.fullmatch(r"(\w+)(?:\((.*)\))?", x) for x in re.findall("`(.+?)`", cells))
    return dict(match.groups() for match in matches if match and match[1] != "sum")


def assert_signature(function, written):
    """The same parameters, order and defaults. The page says once that each figure takes `ax`."""
    documented = inspect.signature(eval(f"lambda {written}: 0", {"nan": math.nan})).parameters
    real = {x: p for x, p in inspect.signature(function).parameters.items() if x != "ax"}
    assert [(x, p.kind, repr(p.default)) for x, p in documented.items()] == [
        (x, p.kind, repr(p.default)) for x, p in real.items()
    ], function


@pytest.mark.parametrize("heading", [x for x, owner in OWNERS.items() if owner is not pk])
def test_each_table_of_the_api_page_lists_exactly_what_is_public(heading):
    owner, listed = OWNERS[heading], entries(heading)
    members = {x for x in dir(owner) if x[0] != "_" and not inspect.ismodule(getattr(owner, x))}
    public = getattr(owner, "__all__", members)
    makers = re.findall(rf"pk\.{type(owner).__name__}\.(\w+)\(", SECTIONS[heading])
    metrics = METRICS if "every metric of a matrix" in SECTIONS[heading] else []
    assert {*listed, *makers, *metrics} == set(public) - {"paired_gaps"}  # another name
    for name, written in listed.items():
        if callable(member := getattr(owner, name)):
            assert_signature(member, written)


def test_the_api_page_has_everything_in_pk():
    named = {*re.findall(r"\bpk\.(\w+)", API), *entries("Under scikit-learn's names")}
    assert named == set(pk.__all__)
    signatures = re.findall(r"\bpk\.([\w.]+)\(((?:y_true|matrices|rate),.*?)\)(?:`|\n)", API)
    assert len(signatures) >= 8
    for path, written in signatures:
        assert_signature(attrgetter(path)(pk), written)


def test_the_functions_under_scikit_learns_names_take_what_the_page_says():
    rows = re.findall(r"(?m)^\| (`.+?) \| (.+?) \|(.*)\|$", SECTIONS["Under scikit-learn's names"])
    assert len(rows) >= 6
    for names, first, by_keyword in ([re.findall(r"\w+", cell) for cell in row] for row in rows):
        for name in names:
            spec = inspect.getfullargspec(getattr(pk, name))
            assert spec.args == first
            assert set(spec.kwonlyargs) == {*by_keyword, "pos_label", "sample_weight"}
