"""Every deck, opened as a file in Chromium with no network."""

import io
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from course.__main__ import main
from course.publishing.syllabus import Course
from tests.browser.jupyterlab import CHROMIUM, QUIET

DECKS = [
    f"{folder}{name}.html"
    for folder in ("", "ja/")
    for name in [*(x.stem for x in Course().lessons), "lecture"]
]
# What is wrong with each slide, as it is shown. Sizes of type are on a sheet 1280 wide.
FAULTS = """() => Reveal.getSlides().flatMap((slide, n) => {
  Reveal.slide(n);
  const box = (selector) => slide.querySelector(selector)?.getBoundingClientRect();
  const [line, exhibit, heading] = [".wording", ".exhibit", "h1, h2"].map(box);
  const outside = (x) =>
    x.left < -1 || x.top < -1 || x.right > innerWidth + 1 || x.bottom > innerHeight + 1;
  const meet = (a, b) => a && b &&
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const words = slide.querySelector(".wording"), shown = slide.querySelector(".exhibit");
  const faults = {
    "off the screen": [...slide.querySelectorAll(".sheet *:not(svg *)")]
      .some((x) => outside(x.getBoundingClientRect())),
    "off the sheet": line.bottom > box(".body").bottom + 1 || words.scrollWidth > words.clientWidth,
    overlapping: meet(line, exhibit) || meet(line, heading) || meet(exhibit, heading),
    "small type": parseFloat(getComputedStyle(words).fontSize) < 28,
    "small exhibit": shown && !(exhibit.width / Reveal.getScale() / shown.offsetWidth >= 0.9),
    "raw Markdown": /\\*\\*|\\$\\$/.test([...words.querySelectorAll("p, li")]
      .flatMap((x) => [...x.childNodes].map((node) => node.nodeValue)).join("")),
    "small labels": [...slide.querySelectorAll(".prfkit-explorer *:not(style, .spoken)")]
      .some((x) => x.firstChild?.nodeValue?.trim() &&
        parseFloat(getComputedStyle(x).fontSize) * shown.style.scale < 20),
    "a still explorer": slide.querySelector(".prfkit-picture"),
  };
  return Object.keys(faults).filter((x) => faults[x]).map((x) => `slide ${n + 1}: ${x}`);
})"""


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    if not (CHROMIUM and shutil.which("npm")):
        pytest.skip("Install Chromium, and Node for reveal.js")
    folder = tmp_path_factory.mktemp("slides")
    assert main(["slides", "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def context(decks):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser.new_context(offline=True, viewport={"width": 1280, "height": 720})


@pytest.fixture
def show(decks, context):
    """It fails the test on a script's error, or on a request for anything but the deck."""
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))

    def opened(name, selector=""):
        address = (decks / name).as_uri()
        page.on("request", lambda x: x.url.startswith((address, "data:")) or faults.append(x.url))
        page.goto(address)
        page.wait_for_function("Reveal.isReady()")
        if selector:
            turn = "x => Reveal.slide(Reveal.getIndices(x.closest('section')).h)"
            page.locator(selector).first.evaluate(turn)
        return page

    yield opened
    page.close()
    assert faults == []


def place(page):
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_both_screens_with_no_network(show, name):
    page = show(name)
    assert page.evaluate(FAULTS) == []
    page.set_viewport_size({"width": 1024, "height": 768})
    page.wait_for_function("Reveal.getScale() === 0.8")
    assert page.evaluate(FAULTS) == []


def test_a_slide_that_overflows_is_caught(show):
    page = show("lecture.html")
    page.locator(".wording p").nth(1).evaluate("x => x.append(' and more'.repeat(300))")
    assert "slide 2: off the screen" in page.evaluate(FAULTS)


def test_the_answer_to_a_poll_is_the_next_step(show):
    page = show("01_eggs.html", ".options")
    assert page.locator(".present .options li").count() == 3
    assert page.locator(".present .verdict").count() == 0
    page.keyboard.press("ArrowRight")
    assert page.locator(".present .verdict").inner_text() == "b a false negative"


def test_an_explorer_keeps_its_keys_until_escape(show):
    page = show("04_tradeoff.html", ".prfkit-explorer")
    slider, start = page.locator(".present input[type=range]"), place(page)
    before = int(slider.input_value())
    slider.press("ArrowRight")
    assert (int(slider.input_value()), place(page)) == (before + 1, start)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert place(page) == start + 1


def test_the_game_keeps_its_keys_but_a_remote_turns_the_page(show):
    page = show("01_eggs.html", ".prfkit-explorer")
    start = place(page)
    page.locator(".present button").first.click()
    for key in "Space", "ArrowRight", "ArrowLeft", "ArrowLeft":
        page.keyboard.press(key)
        assert place(page) == start
    page.keyboard.press("PageDown")
    assert place(page) == start + 1


@pytest.mark.parametrize("width", [1024, 1920])
def test_a_dragged_threshold_lands_under_the_pointer(show, width):
    page = show("04_tradeoff.html", ".prfkit-explorer")
    page.set_viewport_size({"width": width, "height": 1080})
    page.wait_for_function(f"Reveal.getScale() === {width / 1280}")
    tick = page.locator(".present svg.draggable").first.locator("text", has_text="0.8").first
    box = tick.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] - 40)
    slider = page.locator(".present input[type=range]")
    assert float(slider.get_attribute("aria-valuetext")) == pytest.approx(0.8, abs=0.011)


def test_the_notes_open_from_a_file(show):
    page = show("01_eggs.html", ".options")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    popup.value.get_by_text("A wrong guess is fine").wait_for()
    popup.value.close()


def test_it_prints_one_slide_a_page(show):
    page = show("ja/lecture.html")
    count = page.evaluate("Reveal.getTotalSlides()")
    page.add_init_script("print = () => { window.isAsked = true }")
    page.locator(".keys a").click()
    page.wait_for_function("window.isAsked")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == count


def test_an_explorer_prints_above_its_line(show):
    page = show("04_tradeoff.html", ".prfkit-explorer")
    number, heights = place(page), {}
    page.add_init_script("print = () => { window.isAsked = true }")
    page.goto(page.url.partition("#")[0] + "?print-pdf")
    page.wait_for_function("window.isAsked")

    def note(text, moved, at, *_font):
        heights[text.strip()] = at[5] * moved[3] + moved[5]

    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages[number]
    printed.extract_text(visitor_text=note)
    line = next(y for text, y in heights.items() if text.startswith("Drag the threshold"))
    assert min(y for text, y in heights.items() if "0.667" in text or "0.857" in text) > line + 20
