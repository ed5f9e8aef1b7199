import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent


def packages(path):
    *conda, pip = yaml.safe_load((ROOT / path).read_text(encoding="utf-8"))["dependencies"]
    return conda + pip["pip"]


def test_binder_has_the_root_environment_without_the_local_install():
    assert [*packages("binder/environment.yml"), "-e ."] == packages("environment.yml")
    assert os.access(ROOT / "binder" / "postBuild", os.X_OK)


def test_conda_has_what_the_package_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = {name.replace("matplotlib-base", "matplotlib") for name in packages("environment.yml")}
    assert listed - {"python=3.12", "pip", "-e ."} == set(project["dependencies"])


def test_repo2docker_uses_the_binder_folder_and_its_python(tmp_path):
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    for name in ("environment.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    command = [sys.executable, "-m", "repo2docker", "--no-build", "--user-id", "1000"]
    command += ["--user-name", "jovyan", tmp_path]
    dockerfile = subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=300
    ).stdout
    assert '--file "binder/environment.yml"' in dockerfile
    assert "RUN ./binder/postBuild" in dockerfile
    assert "py-2d3-2e12" in dockerfile  # "py-3.12", as repo2docker escapes its base's file name
