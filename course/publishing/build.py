"""Build each lesson's notebooks and its questions from its source, run them and store them."""

import base64
import json
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from prfkit.cli import trust
from prfkit.plots.picture import with_palette

from . import editions, families, lesson, sources
from .editions import Edition

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def build(prefix: str = "", *, check: bool = False) -> int:
    """Build, or only check, the lessons whose names start with `prefix`. Gives the exit status.

    The families are quick to build, so they always are; "practice" builds them alone.
    """
    wanted = editions.editions(prefix)
    if not wanted and prefix != "practice":
        raise ValueError(f"No lesson starts with {prefix!r}. Give its number, such as 01.")
    files = {path: text for x in wanted for path, text in questions(x.source).items()}
    files[editions.NOTEBOOKS / "questions" / "practice.json"] = families.stored()
    for path in families.paths(lesson=prefix[:2] if prefix[:2].isdigit() else "[0-9][0-9]"):
        families.source_of(path).try_picture()
    if check and (stale := [x.path for x in wanted if not is_current(x)]):
        return _complain(stale)  # plain already, with nothing run
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        files |= zip([x.path for x in wanted], pool.map(built, wanted), strict=True)
    changed = [path for path, text in files.items() if not _holds(path, text)]
    if check:
        return _complain(changed)
    for path in changed:
        _write(path, files[path])
        print(f"{os.path.relpath(path)}  {path.stat().st_size // 1000} KB")
    trust.record(editions.NOTEBOOKS)
    return 0


def questions(source: Path) -> dict[Path, str]:
    """The file of a lesson's questions, and what it must hold. The contents page has none."""
    if source == editions.CONTENTS:
        return {}
    data = json.dumps(lesson.read(source).data(), ensure_ascii=False, indent=1)
    return {editions.NOTEBOOKS / "questions" / f"{source.name[:2]}.json": f"{data}\n"}


def is_current(edition: Edition) -> bool:
    """Whether the stored cells and questions are the source's. Only a run tells of the outputs."""

    def outline(notebook: NotebookNode) -> list[tuple[object, ...]]:
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    return (
        edition.path.exists()
        and outline(nbformat.read(edition.path, as_version=4)) == outline(edition.unrun())
        and all(_holds(*file) for file in questions(edition.source).items())
    )


def built(edition: Edition) -> str:
    """The notebook, run, as it is stored."""
    notebook = edition.unrun()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for item in lesson.read(edition.source).asked if edition.solved else []:
        item.try_picture()  # a reply would only leave it out
    if code:
        with suppress(CellExecutionError):  # told below, with its line
            run(notebook, questions(edition.source))
    notebook.metadata = nbformat.from_dict(sources.METADATA)
    for cell in code:
        if fault := _fault(cell, edition.solved):
            raise _at(cell, edition.source, fault)
        cell.outputs = _stored(cell.outputs)
    return str(nbformat.writes(notebook)) + "\n"


def run(notebook: NotebookNode, beside: dict[Path, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for path, text in beside.items():
            _write(Path(scratch) / path.relative_to(editions.NOTEBOOKS), text)
        client = NotebookClient(notebook, timeout=300, record_timing=False, force_raise_errors=True)
        client.skip_cells_with_tag = editions.PRACTICE_TAG
        if os.name == "posix":  # parallel kernels can pick the same TCP port
            client.km = client.create_kernel_manager()
            client.km.transport, client.km.ip = "ipc", f"{scratch}/kernel"
        client.execute(cwd=scratch)


def _fault(cell: NotebookNode, solved: bool) -> str:
    for output in cell.outputs:
        if output.output_type == "error":
            return f"Python said “{output.ename}: {output.evalue}”. Mend this cell, or its picture."
        if output.get("name") == "stderr":
            return f"This cell gives a warning. Mend its cause:\n{output.text}"
        reply = output.get("data", {}).get("text/plain", "")
        if "pk.check(" in cell.source and reply[:1] in ("✓", "✗", "✎"):
            if solved and reply[0] != "✓":
                return f"The solved answer gets “{reply}”. Make it agree with ::: right."
            if not solved and reply[0] != "✎":
                return f"Unanswered, this gets “{reply}”. Leave ... in a line marked # student."
    return ""


def _at(cell: NotebookNode, source: Path, fix: str) -> ValueError:
    """At the cell's question, or else at its first line that the source holds just once."""
    text, read = sources.Text.read(source), lesson.read(source)
    for item in read.asked:
        if f'"{item.id}"' in cell.source:
            return item.opening.mistake(fix)
    lines = [x.removesuffix(editions.ANSWER_MARK) for x in cell.source.splitlines() if x.strip()]
    return text.mistake(fix, at=next((x for x in lines if text.markdown.count(x) == 1), lines[0]))


def _stored(outputs: list[NotebookNode]) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream" and kept and kept[-1].output_type == "stream":
            kept[-1].text += output.text  # where prints are split is luck
            continue
        data = output.get("data", {})
        data.pop(WIDGET_VIEW, None)  # without a kernel it would show "model not found"
        png = data.pop("image/png", "")
        if png not in data.get("text/html", ""):  # a figure's HTML holds its picture already
            data["image/png"] = with_palette(base64.b64decode(png))
        kept.append(output)
    return kept


def _holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8") == text


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def _complain(stale: list[Path]) -> int:
    for path in stale:
        print(f"{os.path.relpath(path)} is out of date: run `make notebooks`.")
    return 1 if stale else 0
