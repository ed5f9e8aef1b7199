import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import CHROMIUM, run_all, serve

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with serve(tmp_path_factory.mktemp("lab")) as served:
        yield served


def live_picture(page):
    picture = page.locator("img.widget-image")
    picture.scroll_into_view_if_needed()
    return picture


def test_the_egg_game_by_mouse_and_keyboard(lab):
    with lab.notebook("01_eggs.ipynb") as page:
        stored = page.locator(".jp-CodeCell", has_text="egg_game").locator(".jp-OutputArea img")
        expect(stored).to_have_count(1)
        run_all(page)
        picture, status = live_picture(page), page.locator(".widget-html [role=status]")
        before = picture.screenshot()
        page.get_by_role("button", name="Say boiled").click()
        expect(status).to_contain_text("Egg 2 of 100")
        expect(status).to_contain_text("You said: boiled")
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        expect(status).to_contain_text("You said: raw")
        assert picture.screenshot() != before
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_the_threshold_answers_keys_and_follows_a_drag(lab):
    with lab.notebook("ja/04_tradeoff.ipynb") as page:
        run_all(page)
        picture, status = live_picture(page), page.locator(".widget-html [role=status]")
        handle, before = page.locator(".noUi-handle"), picture.screenshot()
        handle.focus()
        page.keyboard.press("ArrowLeft")
        expect(status).to_contain_text("しきい値 0.49")
        handle.hover()
        page.mouse.down()
        track = page.locator(".noUi-base").bounding_box()
        page.mouse.move(track["x"] - 30, track["y"], steps=10)
        expect(status).to_contain_text("TP 45 · FP 55 · FN 0 · TN 0")  # the button is still down
        page.mouse.up()
        assert picture.screenshot() != before
