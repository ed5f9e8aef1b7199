"""The lessons on the kernel that Colab has had, and in Notebook 7: make test-hosts."""

import os

import nbformat
import pytest
from playwright.sync_api import expect

from course.publishing.editions import editions
from course.publishing.syllabus import Course
from prfkit.widgets.script import WIDGET_VIEW
from tests.browser.jupyterlab import CHROMIUM, serve
from tests.hosts.conftest import ROOT, run

KERNEL = ["ipykernel==6.17.1", "ipywidgets==7.7.1", "ipython==7.34.0", "jupyter-client==7.4.9"]
BESIDE_IT = ["numpy==2.0.2", "matplotlib==3.10.0", "scikit-learn==1.6.1", "nbclient"]


@pytest.fixture(scope="module")
def programs(environment):
    programs = environment(*KERNEL, *BESIDE_IT)
    run(programs / "pip", "install", ROOT)
    return programs


def test_installing_leaves_the_kernel_and_its_libraries_alone(programs):
    installed = run(programs / "pip", "freeze").lower().replace("_", "-").split()
    assert {*KERNEL, *BESIDE_IT[:3]} - set(installed) == set()


@pytest.mark.parametrize(
    "edition",
    [x for x in editions(Course()) if x.solved and x.language == "ja" and not x.is_contents],
    ids=lambda edition: edition.source.stem,
)
def test_a_lesson_runs_there_and_its_answers_are_right(programs, edition, tmp_path):
    nbformat.write(edition.unrun(), path := tmp_path / "lesson.ipynb")
    variables = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    run(programs / "jupyter", "execute", "--inplace", path, env=variables)
    code = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    # An error while displaying is an output, and does not stop the notebook.
    assert [x for x in outputs if x.output_type == "error" or x.get("name") == "stderr"] == []
    shown = [output.get("data", {}) for output in outputs]
    if any("widgets.upload(" in cell.source for cell in code):
        assert any("TP 13" in x["text/plain"] for x in shown if WIDGET_VIEW in x)
    else:
        assert any("prfkit-explorer" in x.get("text/html", "") for x in shown)
    first, *rows = code[-1].outputs[-1].data["text/plain"].splitlines()
    assert {row[0] for row in rows} == {"✓"}, first


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_a_lesson_in_notebook_7(tmp_path):
    with serve(tmp_path) as lab:
        page = lab.browser.new_page(viewport={"width": 1280, "height": 8000})
        page.set_default_timeout(120_000)
        page.goto(f"{lab.address}/notebooks/solutions/01_eggs.ipynb?token={lab.token}")
        page.locator(".jp-NotebookKernelLogo img").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_have_count(
            1, timeout=120_000
        )
        expect(page.locator(".jp-OutputArea").last).to_contain_text("10 of 10", timeout=120_000)
        page.get_by_role("button", name="Say boiled").click()
        expect(page.locator(".prfkit-explorer [role=status]")).to_contain_text("Egg 2 of 100")
