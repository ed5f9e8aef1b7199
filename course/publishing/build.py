"""Build each lesson's four notebooks from its source, run them and store them."""

import base64
import os
import posixpath
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from prfkit.plots.picture import with_palette
from prfkit.text import LANGUAGES, Phrase

from . import sources

LESSONS = Path(__file__).parents[1] / "lessons"
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Edition:
    source: Path
    language: str
    solved: bool

    @property
    def folder(self) -> str:
        language = "" if self.language == "en" else self.language
        return posixpath.join("solutions" * self.solved, language) or "."

    @property
    def path(self) -> Path:
        return NOTEBOOKS / self.folder / f"{self.source.stem}.ipynb"

    def unrun(self) -> NotebookNode:
        notebook = sources.edition(self.source, self.language, solved=self.solved)
        title, rest = notebook.cells[0].source.split("\n", 1)
        notebook.cells[0].source = f"{title}\n\n{self._links()}\n{rest}"
        return notebook

    def is_current(self) -> bool:
        """Whether the stored cells are the source's. nbval checks their outputs."""

        def outline(notebook: NotebookNode) -> list[tuple[object, ...]]:
            return [(cell.id, cell.cell_type, cell.source) for cell in notebook.cells]

        if not self.path.exists():
            return False
        return outline(nbformat.read(self.path, as_version=4)) == outline(self.unrun())

    def build(self) -> Path:
        notebook = self.unrun()
        run(notebook)
        notebook.metadata = nbformat.from_dict(sources.METADATA)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = _stored(cell.outputs, self.path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        return self.path

    def _links(self) -> str:
        others = {
            language.name: replace(self, language=code)
            for code, language in LANGUAGES.items()
            if code != self.language
        }
        switch = Phrase("Without solutions") if self.solved else Phrase("With solutions")
        others[switch[self.language]] = replace(self, solved=not self.solved)
        return " · ".join(
            f"[{text}]({posixpath.relpath(other.folder, self.folder)}/{other.path.name})"
            for text, other in others.items()
        )


def run(notebook: NotebookNode) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, timeout=300, record_timing=False)
        if os.name == "posix":  # parallel kernels can pick the same TCP port
            client.km = client.create_kernel_manager()
            client.km.transport, client.km.ip = "ipc", f"{scratch}/kernel"
        client.execute(cwd=scratch)


def editions(prefix: str = "") -> list[Edition]:
    return [
        Edition(source, language, solved)
        for source in sorted(LESSONS.glob(f"{prefix}*.md"))
        for language in LANGUAGES
        for solved in (False, True)
    ]


def build(prefix: str = "", *, check: bool = False) -> int:
    """Build, or only check, the lessons whose names start with `prefix`. Gives the exit status."""
    wanted = editions(prefix)
    if not wanted:
        raise ValueError(f"No lesson starts with {prefix!r}. Give its number, such as 01.")
    if check:
        stale = [edition.path for edition in wanted if not edition.is_current()]
        for path in stale:
            print(f"{path.relative_to(NOTEBOOKS.parent)} is out of date: run `make notebooks`.")
        return 1 if stale else 0
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for path in pool.map(Edition.build, wanted):
            print(f"{path.relative_to(NOTEBOOKS.parent)}  {path.stat().st_size // 1000} KB")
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
