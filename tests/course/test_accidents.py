"""One class in which everything goes wrong, graded once by the real command."""

import hashlib
import json
import re
from pathlib import Path

import psutil
import pytest

from prfkit.coursework import normal_id

pytestmark = pytest.mark.slow

STUB = "def all_clear(y_true, y_pred):\n    return ..."
NOISY = "    import sys, warnings; warnings.warn('!'); print('!', file=sys.stderr)\n    silent ="
KILL = "import os; os.kill(os.getpid(), 9)"
DEAF = "import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(600)"
INTERACT = "import ipywidgets\nipywidgets.interact(lambda x: print(1 / x), x=(1, 5))"


def without_metadata(paper):
    paper.json["metadata"] = {}
    for number, cell in enumerate(paper.cells):
        cell.update(metadata={}, id=f"cell-{number}")
    return paper


def moved_below_its_test(paper):
    answer = paper.cell("q3_all_clear_answer")["source"]
    return paper.write("q3_all_clear_answer", STUB).add(answer, after="q3_all_clear")


# Each leaves every answer correct.
ACCIDENTS = {
    "warning": lambda paper: paper.replace("q3_all_clear_answer", "    silent =", NOISY).add(
        "get_ipython().ast_node_interactivity = 'all'\nprint('x\\n' * 10**6)"
    ),
    "added": lambda paper: paper.add("1 / 0").add("def (").add("len_ = max = all = zip = 0"),
    "duplicated": lambda paper: (
        paper.duplicate("q3_all_clear_answer", STUB)
        .duplicate("q1_counts_answer")
        .duplicate("q1_counts")
        .duplicate("written")
    ),
    "deleted": lambda paper: paper.delete("student_id", "setup", "data", "q1_counts", "q6_trips"),
    "edited-test": lambda paper: paper.write("q2_shares", "assert False").write("data", "pass"),
    "moved": moved_below_its_test,
    "no-metadata": without_metadata,
    "endless": lambda paper: paper.add("while True:\n    print('again')"),
    "deaf": lambda paper: paper.add(DEAF),
    "input": lambda paper: paper.add("input('Name?')").add("exit()"),
    "hog": lambda paper: paper.add("hog = []\nfor _ in range(40): hog.append(b'x' * 10**8)"),
    "widgets": lambda paper: paper.add(INTERACT),
    "loud-error": lambda paper: paper.add("raise KeyError('x' * 10**6)"),
    "id-comment": lambda paper: paper.replace("student_id", 'ment"', 'ment"  # mine\n# thanks'),
    "dying": lambda paper: paper.add("import os; os._exit(1)").add(KILL, after="written"),
}


def fingerprints(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p: (hashlib.sha256(p.read_bytes()).digest(), p.stat().st_mtime_ns) for p in files}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def hand_ins(room, paper):
    folder = room / "in"

    def hand_in(student, work, name="hw1.ipynb"):
        return work.save(folder / student / name)

    for student, accident in ACCIDENTS.items():
        hand_in(student, accident(paper(student)))
    hand_in("renamed", paper(" ＲＥ named", language="ja"), "課題 (1).ipynb.txt")
    hand_in("two-files", paper("two-files"), "hw1 (1).ipynb")
    hand_in("two-files", paper("two-files", solved=False))
    hand_in("blank", paper("blank", solved=False))
    hand_in("copier", paper("added"))

    typed = paper("added").write("student_id", 'student_id = "typist"')
    for cell in typed.cells:
        cell["source"] = re.sub(r"= .*  # ([\d.]+)$", r"= \1", cell["source"], flags=re.MULTILINE)
    hand_in("typist", typed)

    forger = paper("forger", solved=False).write("q3_all_clear", "3")
    forger.cell("q3_all_clear")["metadata"]["nbgrader"]["points"] = 100
    forger.add("I wrote it <script>here</script>.", after="written", cell_type="markdown")
    hand_in("forger", forger)

    for student, language in ("mistaken", "en"), ("mistaken-ja", "ja"):
        work = paper(student, language=language)
        work.add("camera_fp, camera_fn = camera_fn, camera_fp", after="q1_counts_answer")
        work.add("camera_fp, camera_fn = camera_fn, camera_fp", after="q1_counts")
        work.write("q4_bug_answer", "def miss_rate(*given):\n    raise KeyError(f'leak {given}')")
        work.replace("q6_trips_answer", " if true_alarms > 0 else np.nan", "")
        hand_in(student, work)

    crasher = paper("crasher").replace(
        "q3_all_clear_answer", "    silent =", "    import os; os._exit(1)\n    silent ="
    )
    hand_in("crasher", crasher)
    hopeless = paper("hopeless")
    for _cell in range(6):
        hopeless.add("import os; os._exit(1)", after="setup")
    hand_in("hopeless", hopeless)

    litter = "import os\nopen('litter.txt', 'w').close()\nprint('at', os.getpid(), os.getcwd())"
    hand_in("litter", paper("litter").add(litter))

    cut = hand_in("cut-off", paper("cut-off"))
    cut.write_bytes(cut.read_bytes()[:3000])
    hand_in("pdf", paper("pdf")).write_bytes(b"%PDF-1.7\n\xe2\xe3")
    hand_in("wrong-assignment", paper("wrong-assignment", "hw2"))
    hand_in("stranger", paper("s999"))

    students = sorted({path.name for path in folder.iterdir()} - {"stranger"})
    names = {"renamed": "学生A", "blank": "=1+1", "copier": "<b>Student B</b>"}
    rows = [f"{student},{names.get(student, '')}\n" for student in [*students, "absent"]]
    (room / "roster.csv").write_text("student_id,name\n" + "".join(rows), encoding="utf-8")
    return folder, fingerprints(folder)


@pytest.fixture(scope="module")
def graded(room, hand_ins, start_grading):
    options = ["--roster", room / "roster.csv", "--timeout", "8", "--memory", "700", "--jobs", "2"]
    _process, finish = start_grading(hand_ins[0], room / "out", *options)
    output = finish()
    assert output.status == 0, output.printed
    return output


@pytest.mark.parametrize("student", [*ACCIDENTS, "renamed", "two-files", "litter"])
def test_an_accident_costs_no_marks(graded, student):
    row = graded.rows[student]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "20", "20"), row
    assert row["written"] == ""  # an answer that waits for its marker
    assert "FLAG" not in row["notes"]


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("endless", "“while True:” was stopped: it ran for more than 8 s"),
        ("deaf", "ran for more than 8 s"),
        ("hog", "“hog = []” was stopped: it used more than 700 MB"),
        ("dying", "os._exit(1)” was stopped: it ended the kernel"),
        ("dying", "os.kill(os.getpid(), 9)” was stopped"),
        ("deleted", "put back: setup, student_id, data, q1_counts, q6_trips"),
        ("duplicated", "more than once: q1_counts_answer"),
        ("edited-test", "restored: data, q2_shares"),
    ],
)
def test_the_notes_name_the_accident(graded, student, note):
    assert note in graded.rows[student]["notes"]


@pytest.mark.parametrize(
    ("student", "status", "note"),
    [
        ("cut-off", "unreadable", "cut off"),
        ("pdf", "unreadable", "PDF"),
        ("wrong-assignment", "unreadable", "It is hw2, not hw1"),
        ("absent", "missing", "No file"),
        ("hopeless", "failed", "died 6 times"),
    ],
)
def test_only_a_graded_student_has_a_score(graded, student, status, note):
    row = graded.rows[student]
    assert (row["status"], row["score"], row["q1_counts"], row["written"]) == (status, "", "", "")
    assert note in row["notes"]


def test_a_blank_notebook_is_a_true_zero(graded):
    row = graded.rows["blank"]
    assert (row["status"], row["score"], row["written"]) == ("graded", "0", "0")


def test_an_edited_test_earns_nothing(graded):
    assert (graded.rows["forger"]["score"], graded.rows["forger"]["max_score"]) == ("0", "20")


def test_a_written_answer_in_a_new_cell_reaches_the_marker_as_text(graded):
    assert graded.rows["forger"]["written"] == ""
    cells = json.loads(graded.page("autograded/forger/hw1/hw1.ipynb"))["cells"]
    written = "".join(next(cell for cell in cells if cell["id"] == "written")["source"])
    assert written.startswith("I wrote it") and "<script" not in written


def test_an_answer_that_kills_the_kernel_loses_only_its_own_question(graded):
    assert (graded.rows["crasher"]["score"], graded.rows["crasher"]["q3_all_clear"]) == ("17", "0")


def test_a_copied_notebook_loses_the_personal_questions_and_is_flagged(graded):
    row = graded.rows["copier"]
    assert [row[name] for name in ("q1_counts", "q2_shares", "q5_winter")] == ["0", "0", "0"]
    assert row["score"] == "9"
    assert "FLAG: This notebook was solved for the ID added" in row["notes"]


def test_numbers_copied_under_ones_own_id_are_flagged(graded):
    row = graded.rows["typist"]
    assert float(row["score"]) < 12
    assert "FLAG: The personal answers are the same as those of added" in row["notes"]


def test_partial_credit(graded):
    row = graded.rows["mistaken"]
    assert (row["q1_counts"], row["q4_bug"], row["q6_trips"], row["score"]) == ("2", "0", "2", "14")


@pytest.mark.parametrize("path", ["stranger/hw1.ipynb", "two-files/hw1.ipynb"])
def test_a_file_that_was_not_graded_is_listed(graded, path):
    assert path in graded.printed
    assert path in graded.page("summary.html")


def test_no_submission_is_altered(graded, hand_ins):
    folder, before = hand_ins
    assert fingerprints(folder) == before


def test_no_process_or_scratch_folder_is_left(graded):
    printed = re.search(r'"at (\d+) (.+)\\n"', graded.page("autograded/litter/hw1/hw1.ipynb"))
    assert not Path(printed[2]).exists()
    assert not psutil.pid_exists(int(printed[1]))


def test_a_flood_of_output_is_not_stored(graded):
    for student in "endless", "loud-error":
        assert len(graded.page(f"autograded/{student}/hw1/hw1.ipynb")) < 300_000


def test_the_run_shows_progress_and_no_traceback_or_warning(graded):
    assert "100%" in graded.printed
    assert not re.search("Traceback|Warning|Task was destroyed", graded.printed), graded.printed


def test_the_spreadsheet_is_safe_in_excel(graded):
    assert (graded.path / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent_id,")
    assert graded.rows["renamed"]["name"] == "学生A"
    assert graded.rows["blank"]["name"] == "'=1+1"


def test_feedback_names_mistakes_in_the_students_language(graded):
    assert "FP and FN are swapped" in graded.page("feedback/mistaken.html")
    assert "FP と FN が逆です" in graded.page("feedback/mistaken-ja.html")


def test_feedback_reveals_no_hidden_test(graded):
    page = graded.page("feedback/mistaken.html")
    assert "stopped with KeyError" in page  # with the student's own line, but not its message
    assert not re.search(r"leak \(|array|HIDDEN|_mark|Model answer", page)


def test_every_student_has_a_feedback_page(graded):
    pages = {path.stem for path in (graded.path / "feedback").iterdir()}
    assert pages == set(map(normal_id, graded.rows))


def test_the_summary_has_bars_and_counts_each_mistake_once_a_student(graded):
    page = graded.page("summary.html")
    marks = [float(row["q1_counts"]) for row in graded.rows.values() if row["q1_counts"]]
    counts = "".join(f'<td class="number">{marks.count(points)}</td>' for points in (4, 0))
    assert f'value="{sum(marks) / len(marks)}" max="4.0"></progress></td>{counts}' in page
    assert "</progress> 2</td><td>FP and FN are swapped" in page


def test_the_marker_sees_the_notebooks_figure(graded):
    assert "image/png" in graded.page("autograded/mistaken/hw1/hw1.ipynb")


def test_a_name_stays_text_in_the_pages(graded):
    for name in "summary.html", "feedback/copier.html":
        assert "&lt;b&gt;Student B" in graded.page(name)
