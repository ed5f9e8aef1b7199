"""Practice in real JupyterLab, over days, and the record that it keeps."""

import csv
import json
import re
from contextlib import ExitStack

import nbformat
import pytest
from playwright.sync_api import expect

from course.__main__ import main
from course.publishing.sources import METADATA
from prfkit.exercises import families
from tests.browser.jupyterlab import CHROMIUM, KERNEL_STATUS, run_all, serve, write_notebook
from tests.browser.test_answering import answer, question
from tests.student import Student

RECORD = "prfkit-answers.json"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        yield served


@pytest.fixture
def lab(served):
    (served.folder / RECORD).unlink(missing_ok=True)
    return served


class InJupyterLab(Student, ExitStack):
    def __init__(self, lab, name, lessons="01"):
        Student.__init__(self, lessons)
        ExitStack.__init__(self)
        self.lab, self.name, self.errors = lab, name, []

    def open(self):
        self.close()
        folder = "" if self.language == "en" else f"{self.language}/"
        self.page = self.enter_context(self.lab.notebook(folder + self.name))
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.cell = self.page.locator(".jp-CodeCell", has_text="pk.practice(")
        self.area = self.cell.locator(".prfkit-live:not(.jupyter-widgets-disconnected)")
        self.form, self.ideas = self.area.locator("form"), self.area.locator(".widget-html").last
        self.reply = self.form.get_by_role("status")

    @property
    def id(self):
        return self.form.get_attribute("data-id")

    def choose(self, letter):
        self.form.locator(f'[value="{letter}"]').check()
        self.button("Check").dblclick()

    def wait_for_other_than(self, before):
        expect(self.form).to_have_attribute("data-id", re.compile(rf"^(?!{before}$)."))

    def runs(self, how=None):
        before = self.form.count() and self.id
        self.cell.locator(".cm-line").last.click()
        how(self.page) if how else self.page.keyboard.press("Control+Enter")
        self.wait_for_other_than(before)
        self.rules.question_is_new = True

    def saves(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def comes_back(self):
        self.saves()
        self.open()
        self.runs()

    def restarts(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
        expect(self.cell.locator(".prfkit-still")).to_be_visible()
        self.runs()

    def ways_back(self):
        return [
            self.saves,
            self.restarts,
            lambda: self.runs(run_all),
            lambda: [self.changes_language(), self.comes_back()],
        ]


def progress(page):
    cell = page.locator(".jp-CodeCell", has_text="pk.progress(")
    cell.locator(".cm-line").last.click()
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_every_family_is_answered_wrongly_and_rightly_until_all_are_held(lab):
    lessons = f"01-{max(families.families())[:2]}"
    write_notebook(lab.folder / "all.ipynb", f'import prfkit as pk\npk.practice("{lessons}")')
    with InJupyterLab(lab, "all.ipynb", lessons) as student:
        student.open(), student.runs(), student.practises_to_the_end()
    assert student.errors == []


def test_a_random_walk_ends_with_the_standing_that_the_rules_give(lab):
    for folder in lab.folder, lab.folder / "ja":
        cells = nbformat.read(folder / "01_eggs.ipynb", 4).cells[-5:]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), folder / "e.ipynb")
    with InJupyterLab(lab, "e.ipynb") as student:
        student.open(), student.runs(), student.wanders(seed=1, steps=48)
    assert student.errors == []


def test_lesson_01_is_worked_to_the_end_and_stays_so(lab, tmp_path):
    typed = {
        "fourth_egg": 'guess = "a"',
        "cautious": 'guess = "b"',
        "precision": "lunch = 0.86",
        "recall": "found = 30 / 45",
        "shop": "surprised = 0.23",
        "precision_formula": "mine = lambda tp, fp, fn, tn: tp / (tp + fp)",
        "recall_function": "mine = lambda tp, fp, fn, tn: tp / (tp + fn) if tp + fn else np.nan",
        "spam": 'answer = "b"',
        "bold_counts": "tp, fp, fn, tn = 42, 18, 3, 37",
        "scanner": "answer = 33 / 40",
    }
    with InJupyterLab(lab, "01_eggs.ipynb") as student:
        student.open(), student.runs(run_all)
        expect(answer(student.page, "01.precision", "lunch = 30 / 45")).to_contain_text("recall")
        for name, line in typed.items():
            question(student.page, f"01.{name}").locator(".cm-line").first.click()
            student.page.keyboard.press("Control+a")
            given = line.partition(" =")[0]
            student.page.keyboard.insert_text(f'{line}\npk.check("01.{name}", ({given}))')
            student.page.keyboard.press("Control+Enter")
            reply = question(student.page, f"01.{name}").locator(".jp-OutputArea")
            expect(reply).to_contain_text("✗" if name == "fourth_egg" else "✓")
        student.practises_to_the_end()
        student.saves(), student.open()
        expect(student.cell).not_to_contain_text("model not found", use_inner_text=True)
        for how in None, run_all:
            student.runs(how), student.sees_the_standing_of_the_rules()
            expect(progress(student.page)).to_contain_text(
                re.compile("9 of 10 right.*5 of 5 ideas")
            )
        student.area.get_by_role("link", name="Go on to lesson 02").click()
        expect(student.page.locator(".jp-mod-current")).to_contain_text("02_confusion_matrix")

    assert main(["progress", str(lab.folder / RECORD), "--out", str(tmp_path)]) == 0
    (row,) = csv.DictReader((tmp_path / "progress.csv").read_text("utf-8-sig").splitlines())
    assert [row[x] for x in ("tried", "01.fourth_egg", "01.precision")] == [
        "10",
        "guessed",
        "right",
    ]
    assert (
        "You divided by the eggs that really were boiled" in (tmp_path / "summary.html").read_text()
    )


def test_run_all_does_not_judge_a_typed_answer_against_a_new_question(lab):
    cells = 'import prfkit as pk\npk.practice("01")', 'answer = -7654\npk.check("practice", answer)'
    write_notebook(lab.folder / "two.ipynb", *cells)
    with InJupyterLab(lab, "two.ipynb") as student:
        student.open(), student.runs(run_all)
        expect(question(student.page, "practice").last).to_contain_text("was not judged")
        assert not (lab.folder / RECORD).exists()
        student.page.wait_for_timeout(2100)  # time to read
        student.page.locator(".cm-line", has_text="answer = ").click()
        student.page.keyboard.press("Control+a")
        right = student.item["right"]
        student.page.keyboard.insert_text(f'pk.check("practice", {right!r})')
        student.page.keyboard.press("Control+Enter")
        expect(student.page.locator(".jp-OutputArea").nth(-1)).to_contain_text("✓")
        stored = json.loads((lab.folder / RECORD).read_bytes())["answers"]
        assert [*stored] == [student.id]


def test_the_solved_edition_writes_no_record(lab):
    with lab.notebook("solutions/ja/01_eggs.ipynb") as page:
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        run_all(page)
        expect(page.locator(".jp-OutputArea").last).to_contain_text("10問中10問")
    assert not [*lab.folder.rglob(RECORD)]


def test_a_question_shows_its_table_and_its_picture(lab):
    ids = [x.id for x in families.of_lessons(4, families.families())]
    code = f"import prfkit as pk\npk.practice(4, {ids.index('04.move_the_threshold')})"
    write_notebook(lab.folder / "picture.ipynb", code)
    with InJupyterLab(lab, "picture.ipynb") as student:
        student.open(), student.runs()
        expect(student.area.locator("tr")).to_have_count(3)
        assert student.area.locator("img").evaluate("picture => picture.naturalWidth") > 300
        assert "prfkit-figure" not in student.area.inner_text()
