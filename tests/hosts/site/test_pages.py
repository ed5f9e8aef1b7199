"""The pages as a book: links, a phone, search, the glossary, and what the build leaves."""

import re
import zipfile
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from course.__main__ import main
from course.publishing.site import runtime
from course.publishing.slides import writing
from course.publishing.syllabus import Course

AXE = Path(__file__).parents[2] / "javascript/node_modules/axe-core/axe.min.js"
NAMES = "index", "glossary", "search", "teachers", *(x.stem for x in Course().lessons)
PAGES = [f"{folder}{name}.html" for folder in ("", "ja/") for name in NAMES]
OPEN_ALL = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
TOO_WIDE = """[...document.querySelectorAll("html, table, pre, .formula")]
    .filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.innerText.slice(0, 80))"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_live_unspoiled_and_linked_and_fits_a_phone(page, site, name):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(name)
    assert page.locator("details[open]").count() == 0
    prose = " ".join(page.locator(":is(.block, .prompt) > :is(p, ul, ol, table)").all_inner_texts())
    assert (
        re.findall(r"\$[^\d]|\\\w+|Shift\+Enter|Run All|\bcells?\b|(?<![ァ-ー])セル", prose) == []
    )
    assert page.locator(".prfkit-picture").count() == 0  # each explorer has come to life
    assert page.locator("form.question").count() >= 5 * bool(re.search(r"\d\d_", name))
    page.evaluate(OPEN_ALL)
    assert page.evaluate(TOO_WIDE) == []
    assert_links_lead_somewhere(page, site)


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_a_teacher_reaches_the_worksheet_and_each_page_of_the_guide(page, site, folder):
    page.goto(f"{folder}teachers.html")
    sheets = page.eval_on_selector_all("a[href$='.pdf']", "x => x.map(y => y.href)")
    assert [page.request.get(x).body()[:4] for x in sheets] == [b"%PDF"] * 2
    page.locator(".main-button").click()
    expect(page.locator(".guide h2", has_text="Hand out").first).to_be_visible()
    for path in (site.folder / folder).glob("guide-*.html"):
        page.goto(f"{folder}{path.name}")
        assert_links_lead_somewhere(page, site, "https://docs.astral.sh/")


def assert_links_lead_somewhere(page, site, *outside):
    addresses = "x => x.map(y => y.href || y.src || y.content || y.textContent)"
    for link in page.eval_on_selector_all("a, img, [data-address], [property$=image]", addresses):
        if not link.startswith(("https://example.org/a/b", "https://mybinder.org/", *outside)):
            target, part = urldefrag(link)
            path = site.folder / target.removeprefix(site.address).split("?")[0]
            assert path.is_file(), link
            assert not part or f'id="{part}"' in path.read_text(encoding="utf-8"), link


def test_a_part_has_the_same_number_in_each_language(site):
    def outline(path):
        return re.findall(r'id="(part-\d+|section-\d+|\d\d\.\w+)"', path.read_text("utf-8"))

    for name in (f"{source.stem}.html" for source in Course().lessons):
        assert outline(site.folder / name) == outline(site.folder / "ja" / name) != []


@pytest.mark.skipif(not AXE.exists(), reason="axe-core comes from npm: run `make lint`")
@pytest.mark.parametrize("name", PAGES)
def test_axe_finds_nothing_serious_in_either_theme(page, name):
    """English on a laptop, and Japanese on a phone."""
    page.set_viewport_size({"width": 390 if name.startswith("ja/") else 1280, "height": 800})
    page.goto(f"{name}?q=F1")
    page.evaluate("document.querySelectorAll('.option:first-child').forEach(x => x.click())")
    page.evaluate(OPEN_ALL)
    page.add_script_tag(path=AXE)
    for theme, rules in (
        ("light", {}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=theme)
        found = page.evaluate("x => axe.run({resultTypes: ['violations'], ...x})", rules)
        serious = [x for x in found["violations"] if x["impact"] in ("serious", "critical")]
        assert [(theme, x["id"], x["nodes"][0]["html"][:200]) for x in serious] == []


@pytest.mark.parametrize(
    ("folder", "words", "lesson"),
    [("", "Brier scores", "10_"), ("ja/", "混同行列", "02_"), ("ja/", "ＲＯＣ　曲線", "06_")],
)
def test_search_finds_where_a_word_is_taught(page, folder, words, lesson):
    page.goto(f"{folder}search.html")
    page.locator("input").fill(words)
    page.locator(f".results a[href^='{lesson}']").first.click()
    page.go_back()
    expect(page.locator(".results mark").first).to_be_visible()
    page.locator("input").fill("<b>( zzz")
    expect(page.locator(".results li")).to_have_count(0)


def test_the_glossary_is_in_order_and_leads_to_the_lesson(page):
    page.goto("glossary.html")
    names = page.eval_on_selector_all("dt", "x => x.map(y => y.firstChild.data.trim())")
    assert names == sorted(names, key=str.casefold) and "overfitting" in names
    page.locator("#precision a").click()
    expect(page.locator("h2:target")).to_have_text("The lunch box")


def test_the_egg_game_is_in_the_first_screen_of_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto("index.html")
    expect(page.get_by_role("button", name="Say boiled")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Say boiled").click()
    expect(page.locator(".prfkit-explorer [role=status]")).to_contain_text("Egg 2 of 100")


def test_no_two_eggs_overlap_in_the_threshold_explorer(page):
    for width in 390, 460, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto("04_tradeoff.html")
        places = page.eval_on_selector_all(
            "g:has(> .shell)", "x => x.map(y => y.getAttribute('transform'))"
        )
        eggs = [[*map(float, re.findall(r"[\d.]+", place))] for place in places]
        assert len(eggs) == 100
        for n, (x, y, size) in enumerate(eggs):
            assert all(abs(x - a) > 1.5 * size or abs(y - b) > 1.9 * size for a, b, _ in eggs[:n])


def test_the_install_line_names_a_wheel_that_holds_the_questions(page, site):
    page.goto("ja/01_eggs.html")
    wheel = page.locator(".install").inner_text().removeprefix(f"%pip install {site.address}")
    with zipfile.ZipFile(site.folder / wheel) as archive:
        assert {"prfkit/__init__.py", "prfkit/notebooks/questions/01.json"} < {*archive.namelist()}
    binder = page.get_by_role("link", name="Binder").get_attribute("href")
    assert "example.org" in binder and binder.endswith("notebooks%2Fja%2F01_eggs.ipynb")


def test_without_pyodide_the_build_says_so_or_stops(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "PYODIDE", runtime.PYODIDE._replace(command=["no-such-npm"]))
    monkeypatch.setattr(writing, "REVEAL", writing.REVEAL._replace(command=["no-such-npm"]))
    assert main(["site", "--out", str(tmp_path / "site"), "--strict"]) == 2
    assert "no-such-npm is not installed" in capsys.readouterr().err
    assert main(["site", "--out", str(tmp_path / "site")]) == 0
    assert "no-such-npm is not installed" in capsys.readouterr().out
    html = (tmp_path / "site/01_eggs.html").read_text(encoding="utf-8")
    assert 'class="option"' in html and "<input" in html and "<textarea" not in html
    assert "does not count here" in html and "slides/" not in html


def test_a_folder_of_other_files_or_a_bad_address_is_refused(tmp_path, capsys):
    assert main(["site", "--out", str(tmp_path), "--address", "example.org"]) == 2
    assert "starts with https://" in capsys.readouterr().err
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert main(["site", "--out", str(tmp_path)]) == 2
    assert "index.html: prfkit did not write this" in capsys.readouterr().err
