"""Installed outside the checkout, prfkit serves the course and a lesson runs."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from jupyter_client.session import Session
from uv import find_uv_bin
from websocket import create_connection

from prfkit.cli.lab import LANGUAGE_SETTING

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parent.parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """A folder with a copy of the project, its wheel, and an empty environment."""
    place, uv = tmp_path_factory.mktemp("install"), find_uv_bin()
    project = place / "project"
    for name in ("prfkit", "notebooks"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "uv.lock", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    (project / "notebooks" / ".ipynb_checkpoints").mkdir(exist_ok=True)
    (project / "notebooks" / ".ipynb_checkpoints" / "01_eggs-checkpoint.ipynb").touch()
    run(uv, "build", "--out-dir", place, cwd=project)  # the wheel is made from the sdist
    # The locked versions are in uv's cache already. As constraints, they add no package.
    run(uv, "export", "--frozen", "--no-emit-project", "--no-hashes", "-o../pins.txt", cwd=project)
    run(uv, "venv", "--python", sys.executable, "env", cwd=place)
    return place


def install(place, source):
    options = ["--python", "env", "--constraints", "pins.txt", "--reinstall-package", "prfkit"]
    run(find_uv_bin(), "pip", "install", *options, source, cwd=place)


class Server:
    def __init__(self, address):
        self.address = urlsplit(address)

    def ask(self, path, data=None):
        request = Request(self.address._replace(path=path).geturl(), data)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)

    def run(self, cells):
        """Run cells in the kernel that a lesson gets, and give the messages that they send."""
        kernel = self.ask("/api/kernels", b'{"name": "python3"}')["id"]
        url = self.address._replace(scheme="ws", path=f"/api/kernels/{kernel}/channels").geturl()
        messages = []
        with closing(create_connection(url, timeout=120, http_no_proxy=["*"])) as channel:
            for cell in cells:
                request = Session().msg("execute_request", {"code": cell, "silent": False})
                channel.send(json.dumps(request | {"channel": "shell"}, default=str))
                while True:
                    frame = channel.recv()
                    if isinstance(frame, bytes):  # a widget's picture
                        continue
                    message = json.loads(frame)
                    messages.append(message)
                    is_answer = message["parent_header"].get("msg_id") == request["msg_id"]
                    if is_answer and message["content"].get("execution_state") == "idle":
                        break
        return messages


@contextmanager
def serving(place, home, *arguments):
    """`prfkit lab` for a user with a "python3" kernel of their own and no active environment."""
    decoy = home / "data" / "kernels" / "python3"
    decoy.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Mine", "language": "python"}
    (decoy / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("JUPYTER", "PYTHON"))}
    environment |= {
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "IPYTHONDIR": str(home / "ipython"),
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [place / "env" / SCRIPTS / "prfkit", "lab", *arguments]
    command += ["--", "--no-browser", "--ip=127.0.0.1", f"--port={port}"]
    log = home / "log.txt"
    with log.open("wb") as out:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=out, stderr=out)
    try:
        deadline = time.monotonic() + 120
        while not (found := re.search(r"(http://\S+token=\w+)\s", log.read_text("utf-8"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.2)
        yield Server(found[1])
    finally:
        process.terminate()
        process.wait(60)


def assert_lesson_runs(server, place, lesson):
    assert server.address.path == f"/lab/tree/{lesson}"
    cells = server.ask(f"/api/contents/{lesson}")["content"]["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    messages = server.run([*code, "import prfkit; print(prfkit.__file__)"])
    contents = [message["content"] for message in messages]
    assert [content for content in contents if "traceback" in content] == []
    assert any("image/png" in content.get("data", {}) for content in contents)
    package = [content["text"] for content in contents if "text" in content][-1]
    assert package.startswith(str(place / "env"))


def test_the_wheel_carries_the_notebooks_and_no_checkpoints(place):
    with zipfile.ZipFile(next(place.glob("*.whl"))) as wheel:
        carried = {name for name in wheel.namelist() if name.endswith(".ipynb")}
    source = place / "project"
    lessons = {f"prfkit/{path.relative_to(source).as_posix()}" for path in source.rglob("*.ipynb")}
    assert carried == {name for name in lessons if ".ipynb_checkpoints" not in name} != set()


def test_from_a_wheel(place, tmp_path):
    install(place, next(place.glob("*.whl")))
    with serving(place, tmp_path) as server:
        assert_lesson_runs(server, place, "01_eggs.ipynb")
    assert (tmp_path / "prfkit-notebooks" / "solutions" / "ja" / "01_eggs.ipynb").is_file()


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_from_a_git_url_in_japanese(place, tmp_path):
    project = place / "project"
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=project)
    install(place, f"git+{project.as_uri()}")
    own_setting = tmp_path / "config" / "lab" / "user-settings" / LANGUAGE_SETTING
    own_setting.parent.mkdir(parents=True)
    own_setting.write_text('{"locale": "en"}', encoding="utf-8")
    with serving(place, tmp_path, "私の 教材", "--lang", "ja") as server:
        assert_lesson_runs(server, place, "ja/01_eggs.ipynb")
        language = server.ask("/lab/api/settings/@jupyterlab/translation-extension:plugin")
        assert language["settings"]["locale"] == "ja_JP"
        assert "jupyterlab" in server.ask("/lab/api/translations/ja_JP")["data"]
    assert own_setting.read_text(encoding="utf-8") == '{"locale": "en"}'
