"""The web edition in Chromium, served under a sub-path."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect, sync_playwright

from course.__main__ import main
from course.publishing.editions import lessons
from course.publishing.site import runtime
from course.publishing.site.lesson import model_answers
from tests.browser.jupyterlab import CHROMIUM, QUIET
from tests.browser.serving import serve_folder

AXE = Path(__file__).parents[1] / "javascript/node_modules/axe-core/axe.min.js"
PAGES = [
    f"{x}{name}.html"
    for x in ("", "ja/")
    for name in ("index", "glossary", *(y.stem for y in lessons()))
]
RECALL = "def my_recall(tp, fp, fn, tn):\n    "
needs_node = pytest.mark.skipif(
    not shutil.which("npm"), reason="Pyodide comes from npm: install Node"
)
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    folder = tmp_path_factory.mktemp("host") / "course"
    assert main(["site", "--out", str(folder)]) == 0
    with serve_folder(folder.parent) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser, f"{address}/course/", folder


@pytest.fixture
def page(site):
    """It fails the test on a script's error, a missing file, or a request to anywhere else."""
    browser, address, _folder = site
    context, faults = browser.new_context(base_url=address), []
    context.set_default_timeout(120_000)
    context.on("weberror", lambda error: faults.append(error.error.message))
    context.on("response", lambda x: x.status < 400 or faults.append(x.url))
    context.route(
        lambda url: not url.startswith(address), lambda x: [faults.append(x.request.url), x.abort()]
    )
    yield context.new_page()
    context.close()
    assert faults == []


def question(page, name):
    return page.locator(f'[id="{name}"]')


def answer(page, name, *typed):
    form = question(page, name)
    for box, text in zip(form.locator("input, textarea").all(), typed, strict=True):
        box.fill(text)
    form.locator(".check").click()
    expect(form).not_to_have_attribute("aria-busy", "true")
    return form.locator(".reply").inner_text()


def test_a_guess_is_a_click_and_needs_no_python(page):
    sizes = {}
    page.on("response", lambda response: sizes.update({response.url: len(response.body())}))
    page.goto("01_eggs.html")
    guess, exercise = question(page, "01.cautious"), question(page, "01.spam")
    expect(page.locator("details[open]")).to_have_count(0)
    guess.get_by_role("button", name="calling a raw egg boiled").click()
    expect(guess.locator(".reply")).to_contain_text("✗ That takes saying")
    expect(guess.locator("img")).to_be_visible()
    for letter, words in ("a", "Accuracy mixes"), ("c", "Name the outcome"), ("b", "✓ Right"):
        expect(exercise.locator("details[open]")).to_have_count(0)
        exercise.locator(f"[value={letter}]").click()
        expect(exercise.locator(".reply")).to_contain_text(words)
    expect(exercise.locator("details[open]")).to_have_count(1)
    page.get_by_role("button", name="Say boiled").click()
    expect(page.locator(".prfkit-explorer [role=status]")).to_contain_text("Egg 2 of 100")
    assert sum(sizes.values()) < 1_000_000 and not any("python/" in url for url in sizes)


def test_a_browser_whose_storage_is_full_still_replies(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("01_eggs.html")
    question(page, "01.spam").locator("[value=b]").click()
    expect(question(page, "01.spam").locator(".reply")).to_contain_text("✓ Right")


@needs_node
def test_numbers_and_functions_are_judged_and_kept(page):
    page.goto("01_eggs.html")
    question(page, "01.precision").locator(".check").click()
    expect(question(page, "01.precision").locator("progress")).to_be_visible()
    expect(question(page, "01.precision").locator(".reply")).to_contain_text("Type your answer")
    assert "the recall" in answer(page, "01.precision", "30 / 45")
    assert "top row" in answer(page, "01.precision", "0.5")
    assert "a power is written **" in answer(page, "01.precision", "0.9^2")
    assert "lunch = 0.86" in answer(page, "01.precision", "０．８６")
    expect(question(page, "01.precision").locator("img")).to_be_hidden()
    assert answer(page, "01.precision", "friend.precision").startswith("✓")
    expect(question(page, "01.precision").locator("img")).to_be_visible()
    assert "FN = 4" in answer(page, "01.bold_counts", "42", "60 - tp", "4", "37")

    assert "return tp.size" in answer(page, "01.recall_function", f"{RECALL}return tp.size")
    assert "never finished" in answer(page, "01.recall_function", "while True: pass")
    right = f"{RECALL}return tp / (tp + fn) if tp + fn else np.nan"
    assert answer(page, "01.recall_function", right).startswith("✓")

    question(page, "01.scanner").locator("input").fill("half done")
    question(page, "01.recall_function").scroll_into_view_if_needed()
    page.get_by_role("link", name="日本語").click()
    expect(page.locator(".tally")).to_have_text("9問中2問が正解です。")
    expect(question(page, "01.recall_function")).to_be_in_viewport()
    expect(question(page, "01.recall_function").locator("textarea")).to_have_value(right)
    expect(question(page, "01.scanner").locator("input")).to_have_value("half done")
    expect(question(page, "01.precision").locator("img")).to_be_visible()
    page.goto("index.html")
    expect(page.locator("main li").first).to_contain_text("2 of 9 right.")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear all").click()
    assert page.evaluate("({...localStorage})") == {"prfkit-answers-1": "{}"}


@needs_node
def test_progress_leaves_out_what_only_the_notebook_can_judge(page):
    page.goto("04_tradeoff.html")
    expect(question(page, "04.slider").get_by_role("link")).to_have_text("Download the notebook")
    expect(page.locator(".tally")).to_have_text("0 of 8 right.")


@needs_node
def test_every_model_answer_that_a_page_takes_is_right_in_the_browser(page, site):
    page.goto("01_eggs.html")
    ask = """async request => {
        const {runtime} = JSON.parse(document.getElementById("page").textContent);
        return (await import("./static/python.js")).ask(request, runtime, () => {});
    }"""
    verdicts = {}
    for source in lessons():
        html = (site[2] / f"{source.stem}.html").read_text(encoding="utf-8")
        for request in model_answers(source):
            if re.search(rf'id="{request["id"]}"[^>]*"place"', html):
                verdicts[request["id"]] = page.evaluate(ask, request)
    assert len(verdicts) >= 3 * len(lessons())
    assert {name: reply for name, reply in verdicts.items() if reply["status"] != "right"} == {}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_live_unspoiled_and_linked_and_fits_a_phone(page, site, name):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(name)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("details[open]").count() == 0
    prose = " ".join(page.locator(".block > :is(p, ul, ol, table)").all_inner_texts())
    assert re.findall(r"\$[^\d]|\\\w+|Shift\+Enter|Run All|\bcells?\b|セル", prose) == []
    if re.search(r"\d\d_", name):
        assert (
            page.locator(".prfkit-explorer").count() == ("08_" not in name)  # 08 has the upload
            and page.locator("form.question").count() >= 5
        )
    for link in page.locator("a").evaluate_all("links => links.map(link => link.href)"):
        target, part = urldefrag(link)
        path = site[2] / target.removeprefix(site[1])
        assert path.is_file(), link
        assert not part or f'id="{part}"' in path.read_text(encoding="utf-8"), link


def test_a_part_has_the_same_number_in_each_language(site):
    def outline(path):
        return re.findall(r'id="(part-\d+|\d\d\.\w+)"', path.read_text(encoding="utf-8"))

    for path in site[2].glob("*.html"):
        assert outline(path) == outline(site[2] / "ja" / path.name) != []


@pytest.mark.skipif(
    not AXE.exists(), reason="axe-core comes from npm: install Node, and `make lint`"
)
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious(page, name):
    """English on a laptop in the light, and Japanese on a phone in the dark."""
    if name.startswith("ja/"):
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 390, "height": 800})
    page.goto(name)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [x for x in found if x["impact"] in ("serious", "critical")]
    assert [(x["id"], x["nodes"][0]["html"][:200]) for x in serious] == []


def test_without_pyodide_the_build_says_so_and_questions_link_to_the_notebook(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "PYODIDE", runtime.PYODIDE._replace(command=["no-such-npm"]))
    assert main(["site", "--out", str(tmp_path / "site")]) == 0
    assert "no-such-npm is not installed" in capsys.readouterr().out
    html = (tmp_path / "site/01_eggs.html").read_text(encoding="utf-8")
    assert 'class="option"' in html and "<input name=" not in html
    assert html.count('href="01_eggs.ipynb"') > 5
    assert json.loads((tmp_path / "site/01_eggs.ipynb").read_text(encoding="utf-8"))["cells"]


def test_a_folder_of_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert main(["site", "--out", str(tmp_path)]) == 2
    assert "holds other files" in capsys.readouterr().err
