import base64
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import matplotlib as mpl
import nbformat
import pytest
from matplotlib import pyplot
from nbval.plugin import get_sanitize_patterns
from PIL import Image

import prfkit as pk
from course.publishing.build import run
from prfkit import plots
from prfkit.plots.descriptions import alternative_text
from prfkit.plots.picture import IN_THE_DARK, as_html

EGGS = pk.ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)
TINY = pk.sweep([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2])


def only_tag(html):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(html.removesuffix(IN_THE_DARK))
    ((name, attributes),) = tags
    assert name == "img"
    return attributes


def test_each_figure_describes_itself_in_the_readers_language(draw, language):
    text = alternative_text(draw())
    assert 20 < len(text) < 900
    assert not re.search(r"\bnan\b|_child|\n", text)
    assert bool(re.search("[a-z]{3}", text)) == (language == "en")


@pytest.mark.parametrize(
    ("figure", "arguments", "words"),
    [
        (plots.matrix, [EGGS], "Actually negative, Predicted positive: FP 5."),
        (plots.matrix, [EGGS, "tp-first"], "Predicted negative, Actually positive: FN 15."),
        (
            plots.tray,
            [EGGS, "recall"],
            "Predicted raw, Really boiled, FN False negative: 15, framed.",
        ),
        (plots.bars, [EGGS], "Accuracy 0.8, Precision 0.857, Recall 0.667."),
        (plots.intervals, [EGGS], "Precision: 0.857, from about 0.71 to 0.94."),
        (plots.examples, [[1, 0], [1, 1]], "Truth: 1, 0. Prediction: 1, 1. Outcome: TP, FP."),
        (plots.roc_curve, [TINY], "through about (0, 0), (0, 0.5), (0.5, 0.5), (0.5, 1), (1, 1)."),
        (plots.pr_curve, [TINY, 0.4], "Threshold 0.4: marked at about (1, 0.67)."),
        (plots.pr_curve, [TINY, 2], "Threshold 2: undefined, so not drawn."),
        (plots.pairs, [[1, 0, 0], [0.5, 0.7, 0.5]], "Score of the positive 0.5: 0, 0.5."),
    ],
)
def test_the_text_gives_the_numbers_that_are_drawn(figure, arguments, words):
    assert words in alternative_text(figure(*arguments))


@pytest.mark.parametrize(("figure", "area"), [(plots.roc_curve, "0.75"), (plots.pr_curve, "0.833")])
@pytest.mark.parametrize("areas", [True, False])
def test_the_area_can_be_kept_back(figure, area, areas):
    ax = figure(TINY, areas=areas)
    legend = " ".join(text.get_text() for text in ax.get_legend().get_texts())
    assert (area in legend, area in alternative_text(ax)) == (areas, areas)


def test_each_baseline_is_described_once():
    curves = [TINY, pk.sweep([1, 0, 0], [0.3, 0.2, 0.1])]
    texts = [alternative_text(figure(curves)) for figure in (plots.roc_curve, plots.pr_curve)]
    assert [text.count("No skill") for text in texts] == [1, 2]


def test_the_text_follows_what_is_on_the_users_axes():
    _figure, ax = pyplot.subplots()
    plots.roc_curve({"first": TINY}, ax=ax, areas=False)
    plots.roc_curve({"second": TINY}, ax=ax, areas=False).set_title("Mine")
    assert re.fullmatch("Mine. .*first: .*second: .*", alternative_text(ax))
    ax.clear()
    assert alternative_text(ax) == ""


def test_as_html_gives_an_opaque_picture_keeps_names_as_text_and_closes_the_figure():
    name = '"><b>R&D $x$'
    with mpl.rc_context({"figure.facecolor": "none", "savefig.transparent": True}):
        tag = only_tag(as_html(plots.bars({name: EGGS})))
    picture = Image.open(io.BytesIO(base64.b64decode(tag["src"].split(",")[1])))
    assert name in tag["alt"]
    assert (picture.mode, picture.convert("RGBA").getpixel((0, 0))) == ("P", (255,) * 4)
    assert pyplot.get_fignums() == []


def test_nbval_overlooks_the_picture_and_nothing_else():
    rules = (Path(__file__).parents[2] / "nbval_sanitize.cfg").read_text(encoding="utf-8")
    ((pattern, replacement),) = get_sanitize_patterns(rules)
    html = as_html(plots.matrix(EGGS))
    picture = only_tag(html)["src"].split(",")[1]
    assert re.sub(pattern, replacement, html) == html.replace(picture, "")


@pytest.mark.slow
def test_a_notebook_gets_each_figure_once_as_html_png_and_text():
    sources = [
        "import prfkit as pk\ncm = pk.ConfusionMatrix(tp=30, fp=5, fn=15, tn=50)",
        "ax = pk.plots.matrix(cm)",
        "from prfkit.plots.picture import as_html\nhtml = as_html(pk.plots.matrix(cm))",
        "import ipywidgets\n@ipywidgets.interact(tp=(0, 8))\ndef draw(tp):\n"
        "    pk.plots.matrix(pk.ConfusionMatrix(tp=tp, fp=1, fn=1, tn=1))",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    run(notebook, {})
    (plain,) = notebook.cells[1].outputs
    (widgets,) = notebook.metadata.widgets.values()
    (inside,) = [
        x for model in widgets["state"].values() for x in model["state"].get("outputs", [])
    ]
    for data, words in (plain["data"], "TP 30."), (inside["data"], "TP 4."):
        tag = only_tag(data["text/html"])
        assert tag["src"] == "data:image/png;base64," + data["image/png"]
        assert tag["alt"] == data["text/plain"]
        assert words in tag["alt"]
    assert notebook.cells[2].outputs == []
