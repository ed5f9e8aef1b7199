"""Copy the lessons into a student's folder, and serve that folder with JupyterLab."""

import json
import os
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..text import LANGUAGES, _, get_language
from .trust import sign_shipped

FIRST_LESSON = "01_eggs.ipynb"
OWN_COURSE = "questions/course.json"  # only an instructor's own choice of lessons has it
USUAL_FOLDER = "prfkit-notebooks"
LANGUAGE_SETTING = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
NEWS_SETTING = "@jupyterlab/apputils-extension/notification.jupyterlab-settings"


def lessons() -> Path:
    """The notebooks: inside the package when it came from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / FIRST_LESSON).is_file():
            return folder
    raise ValueError(_("This copy of prfkit has no notebooks. Install it again."))


def own_folder() -> Path:
    """The copy of the course that the student is standing in, or else the usual place for one."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        # ja/ and solutions/ hold a first lesson too, but only a whole copy holds both.
        is_copy = all((folder / part / FIRST_LESSON).is_file() for part in ("", "solutions"))
        if is_copy or is_own_course(folder) or folder.name == USUAL_FOLDER:
            return folder
    unzipped = [path.parents[1] for path in Path().glob(f"*/{OWN_COURSE}")]
    return unzipped[0] if len(unzipped) == 1 else Path(USUAL_FOLDER)


def is_own_course(folder: Path) -> bool:
    return (folder / OWN_COURSE).is_file()


def serve(folder: Path, jupyter_args: Sequence[str] = ()) -> None:
    """Run JupyterLab on the first lesson, in the current language, until it is stopped."""
    from jupyterlab.labapp import LabApp

    sign_shipped(folder)
    first = "contents.ipynb" if is_own_course(folder) else FIRST_LESSON
    first = f"{get_language()}/{first}" if (folder / get_language() / first).exists() else first
    with tempfile.TemporaryDirectory(prefix="prfkit-") as name:
        scratch = Path(name)
        _use_this_python(scratch)
        options = {
            "ServerApp.root_dir": folder.resolve(),
            "ServerApp.allow_root": True,  # a container often has no other user
            "LabApp.default_url": f"/lab/tree/{first}",
            "LabApp.workspaces_dir": scratch / "workspaces",  # not the tabs of other projects
        }
        if get_language() != "en":
            options["LabApp.user_settings_dir"] = _translated_settings(scratch / "settings")
        given = {argument.partition("=")[0] for argument in jupyter_args}
        ours = [f"--{key}={value}" for key, value in options.items() if f"--{key}" not in given]
        LabApp.launch_instance([*ours, *jupyter_args])


def _use_this_python(scratch: Path) -> None:
    """Put this Python ahead of any "python3" kernel of the user's, which may lack prfkit."""
    from ipykernel.kernelspec import write_kernel_spec

    # A reopened lesson has not imported prfkit yet, and its NameError needs the note most.
    notes = "--IPKernelApp.extra_extensions=prfkit.exercises.tracebacks"
    write_kernel_spec(scratch / "kernels" / "python3", extra_arguments=[notes])
    for variable, first in {"JUPYTER_PATH": scratch, "PATH": sysconfig.get_path("scripts")}.items():
        os.environ[variable] = os.pathsep.join(filter(None, [str(first), os.getenv(variable)]))


def _translated_settings(copy: Path) -> Path:
    """A copy of the user's JupyterLab settings, with the menus in the reader's language."""
    from jupyterlab.commands import get_user_settings_dir

    own = Path(get_user_settings_dir())
    settings = {NEWS_SETTING: b'{"fetchNews": "false"}'}  # a copy would ask at every start
    for path in own.glob("**/*.jupyterlab-settings"):
        settings[path.relative_to(own).as_posix()] = path.read_bytes()
    settings[LANGUAGE_SETTING] = json.dumps({"locale": LANGUAGES[get_language()].locale}).encode()
    for name, content in settings.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(content)
    return copy
