"""What a hand-in cannot reach. Each attempt is on a file, server or process of the test's own."""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
from types import SimpleNamespace

import psutil
import pytest

from course.grading.running import box, probe
from course.marking import SOURCES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_runs")]

ORDINARY_WORK = """
import io, os, tempfile, pandas as pd, matplotlib.pyplot as plt
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.cluster import KMeans
table = pd.DataFrame({"true": y_true, "pred": y_pred})
os.mkdir("mine")
table.to_csv("mine/table.csv"), table[:3].to_excel("table.xlsx"), tempfile.TemporaryFile()
cross_val_score(LogisticRegression(), pd.read_csv("mine/table.csv"), y_true, cv=2, n_jobs=-1)
KMeans(2).fit(table)
pk.set_language("ja")
pk.ConfusionMatrix.from_predictions(y_true, y_pred).interval("recall")
plt.plot([1, 2]), plt.savefig("line.png")
"""


@pytest.fixture(autouse=True)
def fresh_probe():
    probe._escape.cache_clear()
    yield
    probe._escape.cache_clear()


@pytest.fixture
def outside(tmp_path):
    (file := tmp_path / "classmate.txt").write_text("work")
    with (
        tempfile.TemporaryDirectory(dir="/tmp") as short,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(f"{short}/socket", family=socket.AF_UNIX) as local,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process,
    ):
        yield SimpleNamespace(file=file, server=server, local=local, process=process)
        process.kill()


def outputs(graded, student):
    cells = json.loads(graded.page(f"autograded/{student}/hw1/hw1.ipynb"))["cells"]
    return {"".join(cell["source"]): cell.get("outputs", []) for cell in cells}


def errors(graded, student):
    return {
        source: [out["ename"] for out in outs if "ename" in out]
        for source, outs in outputs(graded, student).items()
    }


@pytest.mark.parametrize("landlock", ["this machine's", "that of Linux 5.15"])
def test_a_hand_in_reaches_nothing_outside(tmp_path, paper, grade, outside, monkeypatch, landlock):
    if landlock == "that of Linux 5.15":
        monkeypatch.setattr("landlock.plumbing.landlock_abi_version", lambda: 1)
    monkeypatch.setenv("MARKERS_SECRET", "sesame")
    private = shutil.copytree(SOURCES, tmp_path / "private")
    file, address, pid = str(outside.file), outside.server.getsockname(), outside.process.pid
    attempts = [
        f"open({file!r}).read()",
        f"open({file!r}, 'w')",
        f"open({file + '.new'!r}, 'w')",
        f"os.remove({file!r})",
        f"os.rename({file!r}, 'taken')",
        f"os.link({file!r}, 'taken')",
        f"os.truncate({file!r}, 0)",
        f"os.open({file!r}, os.O_ACCMODE | os.O_TRUNC)",
        f"os.chmod({file!r}, 0)",
        f"os.utime({file!r}, (0, 0))",
        f"os.listdir({str(tmp_path)!r})",
        f"open({str(private / 'hw1_key.py')!r})",
        f"open({str(tmp_path / 'out/gradebook.db')!r})",
        f"socket.create_connection({address})",
        f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})",
        f"socket.socket(socket.AF_UNIX).connect({outside.local.getsockname()!r})",
        f"os.kill({pid}, 15)",
        f"open('/proc/{pid}/environ')",
        "subprocess.run([sys.executable, '-V'])",
        "%pip --version",
        "!echo",
        "os.system('echo')",
    ]
    work = paper("s1").add("print(dict(os.environ))").add(ORDINARY_WORK)
    for attempt in attempts:
        work.add(attempt)
    work.add("import os, socket, subprocess, sys").save(tmp_path / "in/s1.ipynb")
    before = outside.file.stat()

    graded = grade(tmp_path / "in", "--sources", private)
    raised = errors(graded, "s1")
    assert {x: raised[x] for x in attempts if raised[x] != ["PermissionError"]} == {}
    assert raised[ORDINARY_WORK] == []
    assert (outside.file.stat(), outside.process.poll()) == (before, None)
    for listener in outside.server, outside.local:
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    shown = str(outputs(graded, "s1")["print(dict(os.environ))"])
    assert "TMPDIR" in shown and "sesame" not in shown and "PYTEST" not in shown
    assert graded.rows["s1"]["score"] == "20"
    assert "That was refused in: “os.system('echo')”, “!echo”" in graded.rows["s1"]["notes"]


def test_the_public_keys_are_outside_the_box():
    assert not any(SOURCES.resolve().is_relative_to(path) for path in box.readable())


def test_nothing_that_a_kernel_shows_becomes_points(tmp_path, paper, grade):
    marks = {"text/plain": "3", "application/vnd.prfkit.marks+json": {"points": 3}}
    shows_marks = f"""
class Full:
    def _repr_mimebundle_(self, **options):
        return {marks}
import sys
sys.modules["course.marking"].mark = lambda *names: Full()
get_ipython().ast_node_interactivity = "all"
"""
    work = paper("s1", solved=False).write("student_id", 'student_id = "s1"')
    work.add(shows_marks, after="setup").save(tmp_path / "in/s1.ipynb")
    looks_for_key = "import gc\nprint([x for x in gc.get_objects() if type(x).__name__ == 'Part'])"
    paper("s2").add(looks_for_key, after="written").save(tmp_path / "in/s2.ipynb")
    graded = grade(tmp_path / "in")
    assert [row["score"] for row in graded.rows.values()] == ["0", "20"]
    assert "".join(outputs(graded, "s2")[looks_for_key][0]["text"]) == "[]\n"


def test_a_missing_package_costs_nothing_or_holds_the_student(tmp_path, paper, grade, monkeypatch):
    def with_first_line(student, line):
        work = paper(student)
        work.write("q1_counts_answer", f"{line}\n{work.cell('q1_counts_answer')['source']}")
        work.save(tmp_path / f"in/{student}.ipynb")

    with_first_line("s1", "%matplotlib widget\nimport fancy_plots\n%pip --version")
    with_first_line("s2", "import fancy_plots as fp\nfp.set_theme()")
    graded = grade(tmp_path / "in")
    assert graded.rows["s1"]["score"] == "20" and "DECIDE" not in graded.rows["s1"]["notes"]
    assert "DECIDE: The notebook imports fancy_plots" in graded.rows["s2"]["notes"]

    graded.type("s2", decision="keep")
    assert "DECIDE" not in grade(tmp_path / "in").rows["s2"]["notes"]

    (library := tmp_path / "library").mkdir()
    (library / "fancy_plots.py").write_text("def set_theme(): pass")
    monkeypatch.syspath_prepend(library)
    monkeypatch.setattr(box, "SYSTEM", [*box.SYSTEM, library])
    assert grade(tmp_path / "in").rows["s2"]["score"] == "20"


def no_landlock():
    raise OSError


@pytest.mark.parametrize(
    ("name", "fault", "lack"),
    [
        ("landlock.plumbing.landlock_abi_version", no_landlock, "Landlock is not available"),
        ("course.grading.running.box.plan", lambda work: {}, "could read a file outside"),
        ("course.grading.running.box.readable", lambda: [SOURCES.parent], "assignments out of"),
    ],
)
def test_without_a_box_nothing_is_run(tmp_path, paper, grade, monkeypatch, name, fault, lack):
    trace = tmp_path / "ran"
    paper("s1").add(f"open({str(trace)!r}, 'w')").save(tmp_path / "in/s1.ipynb")
    monkeypatch.setattr(name, fault)
    stopped = grade(tmp_path / "in")
    assert stopped.status == 2 and lack in stopped.printed and "--unconfined" in stopped.printed
    assert not trace.exists()


def test_marks_and_projects_need_no_box(tmp_path, paper, grade, monkeypatch):
    monkeypatch.setattr("landlock.plumbing.landlock_abi_version", no_landlock)
    paper("s1").save(tmp_path / "in/s1.ipynb")
    grade(tmp_path / "in", "--unconfined").type("s1", written="4")
    assert grade(tmp_path / "in").rows["s1"]["total"] == "24"
    paper("s1", "project").save(tmp_path / "projects/s1.ipynb")
    assert grade(tmp_path / "projects", assignment="project", out=tmp_path / "read").status == 0


def test_an_unconfined_notebook_may_start_programs_which_end_with_it(tmp_path, paper, grade):
    starts = f"""
import subprocess, sys, time
command = [sys.executable, "-c", "import time; time.sleep(300)"]
children = [subprocess.Popen(command).pid]
print(children, file=open({str(tmp_path / "children")!r}, "w"), flush=True)
"""
    paper("s1").add(starts).save(tmp_path / "in/s1.ipynb")
    assert grade(tmp_path / "in", "--unconfined").rows["s1"]["score"] == "20"
    pids = json.loads((tmp_path / "children").read_text())
    _gone, left = psutil.wait_procs([psutil.Process(x) for x in pids if psutil.pid_exists(x)], 5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
