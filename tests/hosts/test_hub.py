"""The route of docs/hosting.md, on a real JupyterHub on loopback: make test-hub."""

import os
import shutil
import socket
import subprocess
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.jupyterlab import CHROMIUM, KERNEL_STATUS, QUIET, run_all
from tests.browser.test_answering import answer, question
from tests.hosts.conftest import ROOT, run

PROXY = "configurable-http-proxy@5.3.0"
LESSON = "notebooks/01_eggs.ipynb"
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{homes}/{{username}}"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"]
c.Spawner.http_timeout = c.Spawner.start_timeout = 240
"""
pytestmark = pytest.mark.skipif(
    not (CHROMIUM and shutil.which("npm")), reason="it needs Chromium, and Node for the hub's proxy"
)


def commit(repository):
    author = ["-c", "user.name=Course", "-c", "user.email=course@example.org"]
    run("git", "add", "--all", cwd=repository)
    run("git", *author, "commit", "--message=Lessons", cwd=repository)


@pytest.fixture
def hub(environment, tmp_path):
    programs = environment(ROOT, "jupyterhub==6.1.1", "nbgitpuller==1.3.0")
    run("npm", "install", "--prefix", tmp_path, PROXY)
    probes = [socket.create_server(("127.0.0.1", 0)) for _port in range(3)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    (tmp_path / "jupyterhub_config.py").write_text(CONFIG.format(*ports, homes=tmp_path), "utf-8")
    for student in "s1", "s2":  # keep every cell in the page, for the test to find
        settings = tmp_path / student / ".jupyter/lab/user-settings/@jupyterlab/notebook-extension"
        settings.mkdir(parents=True)
        (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}', "utf-8")
    path = os.pathsep.join([str(programs), str(tmp_path / "node_modules/.bin"), os.environ["PATH"]])
    log = tmp_path / "hub.log"
    with log.open("w", encoding="utf-8") as output:
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}}
        server = subprocess.Popen(
            [programs / "jupyterhub"], stderr=output, stdout=output, **options
        )
    try:
        deadline = time.monotonic() + 240
        while "JupyterHub is now running" not in (text := log.read_text(encoding="utf-8")):
            assert server.poll() is None and time.monotonic() < deadline, text
            time.sleep(0.5)
        yield f"http://127.0.0.1:{ports[0]}"
    finally:
        server.terminate()
        server.wait(120)


def follow(page, link, student):
    page.set_default_timeout(240_000)
    page.goto(link)
    if "/hub/login" in page.url:
        page.locator("#username_input").fill(student)
        page.locator("#login_submit").click()
    page.wait_for_url("**/lab/**")
    page.wait_for_function(f"{KERNEL_STATUS} === 'idle'")
    return page


def test_an_update_arrives_and_each_student_s_answers_stay(hub, tmp_path):
    course = tmp_path / "course"
    shutil.copytree(ROOT / "notebooks", course / "notebooks")
    run("git", "init", "--initial-branch=main", cwd=course)
    commit(course)
    query = {"repo": course, "branch": "main", "urlpath": f"lab/tree/course/{LESSON}"}
    link = f"{hub}/hub/user-redirect/git-pull?{urlencode(query)}"
    answers = {"s1": ("lunch = 30 / 35", "✓ Right"), "s2": ("lunch = 30 / 45", "the recall")}

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        browsers = {student: browser.new_context() for student in answers}
        for student, (line, reply) in answers.items():
            page = follow(browsers[student].new_page(), link, student)
            run_all(page)
            expect(answer(page, "01.precision", line)).to_contain_text(reply)
            page.evaluate("jupyterapp.shell.currentWidget.context.save()")
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()

        text = (course / LESSON).read_text(encoding="utf-8")
        (course / LESSON).write_text(text.replace("for a salad", "for a picnic"), encoding="utf-8")
        commit(course)

        for student, (line, reply) in answers.items():
            page = follow(browsers[student].new_page(), link, student)
            expect(page.locator(".jp-RenderedMarkdown", has_text="for a picnic")).to_have_count(1)
            expect(question(page, "01.precision")).to_contain_text(line)
            expect(question(page, "01.precision")).to_contain_text(reply)
            run_all(page)
            page.get_by_role("button", name="Say boiled").click()
            expect(page.locator(".prfkit-explorer [role=status]")).to_contain_text("Egg 2 of 100")
            page.close()
