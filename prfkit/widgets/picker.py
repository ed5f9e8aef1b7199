"""A file button. ipywidgets' own sends one message, and Jupyter hangs up on any over 10 MiB."""

import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from ..files.formats import require_small
from ..text import _
from ..text.cells import printable
from .script import bundle

PIECE = 2_000_000  # bytes


class Picker(AnyWidget):
    """Calls `on_start` with a chosen file's name, then `on_file` with its path or `on_fault`."""

    _esm = f"{bundle('picker.js')} export default picker;"
    label = Unicode().tag(sync=True)
    waiting = Unicode().tag(sync=True)  # a kernel that has died tells the button nothing

    def __init__(
        self,
        on_start: Callable[[str], None],
        on_file: Callable[[Path], None],
        on_fault: Callable[[str], None],
    ) -> None:
        waiting = _("Waiting for Python. If nothing happens, run this cell again.")
        super().__init__(label=_("Upload a file"), waiting=waiting)
        self._on_start, self._on_file, self._on_fault = on_start, on_file, on_fault
        self._folder = tempfile.TemporaryDirectory(prefix="prfkit-")
        self._path = Path(self._folder.name) / "upload"
        self._id, self._size = None, 0
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], pieces: Sequence[Any]) -> None:
        if "name" not in message and message["id"] != self._id:
            return  # of a file that another has replaced
        is_asking = False
        try:
            is_asking = self._start(message) if "name" in message else self._append(pieces)
            if not is_asking:
                self._on_file(self._path)
        except OSError as error:
            problem = _("The server could not store the file ({reason}).", reason=error.strerror)
            self._on_fault(problem)
        except ValueError as error:
            self._on_fault(str(error))
        finally:
            if not is_asking:
                self._id = None
                self.send({"id": message["id"], "done": True})

    def _start(self, message: dict[str, Any]) -> bool:
        self._id, self._size, name = message["id"], message["size"], printable(message["name"])
        self._on_start(name)
        require_small(self._size, name)
        self._path.unlink(missing_ok=True)
        # Messages will name the file, but a name that a browser sent must not leave the folder.
        self._path = self._path.with_name(re.sub(r"[^\w .()-]", "_", name[-60:]).strip(". ") or "_")
        self._path.write_bytes(b"")
        return self._ask()

    def _append(self, pieces: Sequence[Any]) -> bool:
        if not pieces or not len(pieces[0]):
            raise ValueError(_("The browser could not read the whole file. Choose it again."))
        with self._path.open("ab") as file:
            file.write(pieces[0])
        return self._ask()

    def _ask(self) -> bool:
        """Ask for the next piece, if there is one."""
        start = self._path.stat().st_size
        if start < self._size:
            self.send({"id": self._id, "start": start, "stop": start + PIECE})
        return start < self._size
