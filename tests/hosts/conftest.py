"""Other places where the lessons run. Each test installs its own."""

import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=800, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Make a Python environment with these packages, and give its folder of programs."""

    def make(*packages):
        folder = tmp_path_factory.mktemp("environment")
        run(find_uv_bin(), "venv", "--seed", "--python", sys.executable, folder)
        run(
            find_uv_bin(),
            "pip",
            "install",
            "--python",
            folder,
            "--refresh-package=prfkit",
            *packages,
        )
        return folder / "bin"

    return make
