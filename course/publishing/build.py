"""Build each lesson's four notebooks from its source, run them and store them."""

import base64
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from prfkit.cli import trust
from prfkit.plots.picture import with_palette

from . import sources
from .editions import NOTEBOOKS, Edition, editions

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def is_current(edition: Edition) -> bool:
    """Whether the stored cells are the source's. nbval checks their outputs."""

    def outline(notebook: NotebookNode) -> list[tuple[object, ...]]:
        return [(cell.id, cell.cell_type, cell.source) for cell in notebook.cells]

    if not edition.path.exists():
        return False
    return outline(nbformat.read(edition.path, as_version=4)) == outline(edition.unrun())


def store(edition: Edition) -> Path:
    notebook, path = edition.unrun(), edition.path
    if code := [cell for cell in notebook.cells if cell.cell_type == "code"]:
        run(notebook)
    notebook.metadata = nbformat.from_dict(sources.METADATA)
    for cell in code:
        cell.outputs = _stored(cell.outputs, path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return path


def run(notebook: NotebookNode) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, timeout=300, record_timing=False)
        if os.name == "posix":  # parallel kernels can pick the same TCP port
            client.km = client.create_kernel_manager()
            client.km.transport, client.km.ip = "ipc", f"{scratch}/kernel"
        client.execute(cwd=scratch)


def build(prefix: str = "", *, check: bool = False) -> int:
    """Build, or only check, the lessons whose names start with `prefix`. Gives the exit status."""
    wanted = editions(prefix)
    if not wanted:
        raise ValueError(f"No lesson starts with {prefix!r}. Give its number, such as 01.")
    if check:
        stale = [edition.path for edition in wanted if not is_current(edition)]
        for path in stale:
            print(f"{os.path.relpath(path)} is out of date: run `make notebooks`.")
        return 1 if stale else 0
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for path in pool.map(store, wanted):
            print(f"{os.path.relpath(path)}  {path.stat().st_size // 1000} KB", flush=True)
    trust.record(NOTEBOOKS)
    return 0


def _stored(outputs: list[NotebookNode], path: Path) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream":
            if output.name == "stderr":
                raise ValueError(f"{path.name} gives a warning. Mend its cause:\n{output.text}")
            if kept and kept[-1].output_type == "stream":  # where prints are split is luck
                kept[-1].text += output.text
                continue
        data = output.get("data", {})
        data.pop(WIDGET_VIEW, None)  # without a kernel it would show "model not found"
        png = data.pop("image/png", "")
        if png not in data.get("text/html", ""):  # a figure's HTML holds its picture already
            data["image/png"] = with_palette(base64.b64decode(png))
        kept.append(output)
    return kept
