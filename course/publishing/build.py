"""Build each lesson's notebooks and its questions from its source, run them and store them."""

import base64
import json
import multiprocessing
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from prfkit.cli import trust
from prfkit.exercises import bank
from prfkit.exercises.families import FORMAT as PRACTICE_FORMAT
from prfkit.plots.picture import with_palette
from prfkit.widgets.script import WIDGET_VIEW

from . import editions, families, output, sources, used
from .editions import Edition
from .site.runtime import write_wheel
from .syllabus import LESSONS, NOTEBOOKS, Course

DATA_GOES = "Put the file beside the lesson's source, and give its whole name in quotes."

Files = dict[Path, bytes]  # by their paths in the folder of notebooks


def build(course: Course, prefix: str = "", *, check: bool = False) -> int:
    """Build, or only check, the lessons whose names start with `prefix`. Gives the exit status.

    The families are quick to build, so they always are; "practice" builds them alone.
    """
    wanted, out = editions.editions(course, prefix), course.notebooks
    if not wanted and prefix != "practice":
        raise ValueError(f"No lesson starts with {prefix!r}. Give its number, such as 01.")
    if check and (stale := [x.path for x in wanted if not is_current(x)]):
        return _complain(stale)  # plain already, with nothing run
    files = files_of(course, wanted)
    changed = [name for name, content in files.items() if not output.holds(out / name, content)]
    if check:
        return _complain([out / name for name in changed])
    if out != NOTEBOOKS:
        with output.replacing(out, "build") as draft:
            write(files, draft)
            wheel = write_wheel(draft)
        print(f"Wrote the course and {wheel} to {out}. To open it: prfkit lab {out}")
        return 0
    for name in changed:
        if (path := out / name).exists() and not trust.is_shipped(path, out):  # worked in
            copy = out.with_name(".prfkit-kept") / trust.checksum(path.read_bytes())[:8] / name
            output.write(copy, path.read_bytes())
            print(f"{os.path.relpath(path)} was changed by hand. A copy is in {copy}.")
        output.write(path, files[name])
        print(f"{os.path.relpath(out / name)}  {len(files[name]) // 1000} KB")
    trust.record(out)
    return 0


@contextmanager
def freshly_built(course: Course) -> Iterator[Course]:
    """For what is made from stored outputs. This course's own notebooks are kept built."""
    if not course.is_own:
        yield course
        return
    with tempfile.TemporaryDirectory() as scratch:
        course = replace(course, notebooks=Path(scratch))
        write(files_of(course, editions.editions(course)), course.notebooks)
        yield course


def files_of(course: Course, wanted: list[Edition]) -> Files:
    each = {name: family.data for name, family in course.families().items()}
    files = _data("practice", format=PRACTICE_FORMAT, settings=course.settings, families=each)
    if course.is_own:
        files |= _data("course", format=bank.COURSE_FORMAT, lessons=course.numbers)
    for source in {x.source for x in wanted} or course.lessons:
        for path in course.family_paths(source):
            if not course.is_own or path.parent != families.PRACTICE:
                families.source_of(path).try_picture()
    for edition in wanted:
        edition.unrun()  # a slip in any source is told before the long wait
        files |= beside(edition)
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1), initializer=_end_with_parent) as pool:
        for edition, text in zip(wanted, pool.map(built, wanted), strict=True):
            files[edition.path.relative_to(course.notebooks)] = text.encode()
    return files


def _end_with_parent() -> None:
    """If the build is killed, a worker would wait for ever. Its kernel then ends by itself."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        output.write(folder / name, content)


def beside(edition: Edition) -> Files:
    """What a notebook needs in order to run: its questions, and the data that it names."""
    named = used.files(edition.source)
    files = {Path(edition.folder, name): path.read_bytes() for name, path in named.items()}
    if not edition.is_contents:
        files |= _data(edition.lesson.number, **edition.lesson.data())
    return files


def _data(name: str, **data: object) -> Files:
    text = json.dumps(data, ensure_ascii=False, indent=1)
    return {Path("questions", f"{name}.json"): f"{text}\n".encode()}


def is_current(edition: Edition) -> bool:
    """Whether the stored cells and questions are the source's. Only a run tells of the outputs."""

    def outline(notebook: NotebookNode) -> list[tuple[object, ...]]:
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    return (
        edition.path.exists()
        and outline(nbformat.read(edition.path, as_version=4)) == outline(edition.unrun())
        and _are_in(edition.course.notebooks, beside(edition))
    )


def built(edition: Edition) -> str:
    """The notebook, run, as it is stored."""
    notebook = edition.unrun()
    code, files = _code(notebook), beside(edition)
    if edition.course.is_own and (before := _run_before(edition, code, files)):
        for cell, run_before in zip(code, before, strict=True):
            cell.outputs, cell.execution_count = run_before.outputs, run_before.execution_count
    elif code:
        for item in edition.lesson.asked if edition.solved else []:
            item.try_picture()  # a reply would only leave it out
        with suppress(CellExecutionError):  # told below, with its line
            run(notebook, files, edition.folder)
        for cell in code:
            if fault := _fault(cell, edition.solved):
                raise _at(cell, edition, fault)
            cell.outputs = _stored(cell.outputs)
        if edition.course.is_own:
            shutil.rmtree((kept := _kept(edition, files)).parent, ignore_errors=True)
            with suppress(OSError):  # it only saves time
                output.write(kept, nbformat.writes(notebook).encode())
    notebook.metadata = nbformat.from_dict(sources.METADATA)
    return str(nbformat.writes(notebook)) + "\n"


def _run_before(edition: Edition, code: list[NotebookNode], files: Files) -> list[NotebookNode]:
    """The same cells, run on the same questions and data, by this course or the last build."""
    path = replace(edition, source=LESSONS / edition.source.name, course=Course()).path
    is_same = trust.is_shipped(path, NOTEBOOKS) and _are_in(NOTEBOOKS, files)
    for stored in filter(Path.exists, [path] * is_same + [_kept(edition, files)]):
        cells = _code(nbformat.read(stored, as_version=4))
        if [x.source for x in cells] == [x.source for x in code]:
            return cells
    return []


def _kept(edition: Edition, files: Files) -> Path:
    """Named after all that its outputs depend on beside its code, so that it is never stale."""
    digest = trust.checksum(repr([files, trust.SHIPPED.read_bytes()]).encode())
    return edition.course.folder / ".built" / edition.folder / edition.source.stem / digest


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _are_in(folder: Path, files: Files) -> bool:
    return all(output.holds(folder / name, content) for name, content in files.items())


def run(notebook: NotebookNode, files: Files, within: str = ".") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write(files, Path(scratch))
        (folder := Path(scratch, within)).mkdir(parents=True, exist_ok=True)
        client = NotebookClient(notebook, timeout=300, record_timing=False, force_raise_errors=True)
        client.skip_cells_with_tag = editions.PRACTICE_TAG
        if os.name == "posix":  # parallel kernels can pick the same TCP port
            client.km = client.create_kernel_manager()
            client.km.transport, client.km.ip = "ipc", f"{scratch}/kernel"
        client.execute(cwd=str(folder))


def _fault(cell: NotebookNode, solved: bool) -> str:
    for shown in cell.outputs:
        if shown.get("ename") == "FileNotFoundError":
            return f"{shown.evalue}. {DATA_GOES}"
        if shown.output_type == "error":
            return f"Python said “{shown.ename}: {shown.evalue}”. Mend this cell, or its picture."
        if shown.get("name") == "stderr":
            return f"This cell gives a warning. Mend its cause:\n{shown.text}"
        reply = shown.get("data", {}).get("text/plain", "")
        if "pk.check(" in cell.source and reply[:1] in ("✓", "✗", "✎"):
            if solved and reply[0] != "✓":
                return f"The solved answer gets “{reply}”. Make it agree with ::: right."
            if not solved and reply[0] != "✎":
                return f"Unanswered, this gets “{reply}”. Leave ... in a line marked # student."
    return ""


def _at(cell: NotebookNode, edition: Edition, fix: str) -> ValueError:
    """At the cell's question, or else at its first line that the source holds just once."""
    text = sources.Text.read(edition.source)
    for item in edition.lesson.asked:
        if f'"{item.id}"' in cell.source:
            return item.opening.mistake(fix)
    lines = [x.removesuffix(editions.ANSWER_MARK) for x in cell.source.splitlines() if x.strip()]
    return text.mistake(fix, at=next((x for x in lines if text.markdown.count(x) == 1), lines[0]))


def _stored(outputs: list[NotebookNode]) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for shown in outputs:
        if shown.output_type == "stream" and kept and kept[-1].output_type == "stream":
            kept[-1].text += shown.text  # where prints are split is luck
            continue
        data = shown.get("data", {})
        if data.get("text/plain", "").startswith("<Axes:"):  # a figure's cell that has no `ax =`
            continue
        data.pop(WIDGET_VIEW, None)  # without a kernel it would show "model not found"
        png = data.pop("image/png", "")
        if png not in data.get("text/html", ""):  # a figure's HTML holds its picture already
            data["image/png"] = with_palette(base64.b64decode(png))
        kept.append(shown)
    return kept


def _complain(stale: list[Path]) -> int:
    for path in stale:
        print(f"{os.path.relpath(path)} is out of date: build it again.")
    return 1 if stale else 0
