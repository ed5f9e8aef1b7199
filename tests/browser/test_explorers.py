"""The explorers on a plain page, where no kernel can help them."""

import itertools
import math
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import prfkit as pk
from prfkit.text import _
from prfkit.text.names import count, number
from prfkit.widgets.explorer import counts_line, metrics_line, panels
from prfkit.widgets.script import script
from tests.browser.jupyterlab import CHROMIUM, QUIET
from tests.prfkit.widgets.explorers import CASES, CURVE, EXPLORERS, SAID, TRAY, TRUTH, output

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def opened(browser):
    @contextmanager
    def opened(*explorers, width=860, draws_still=False, **options):
        if not draws_still:  # it is slow, the script replaces it, and test_widgets.py checks it
            for explorer in explorers:
                explorer._still = lambda: panels(1, 1, "A")[0]
        page, faults = browser.new_page(viewport={"width": width, "height": 720}, **options), []
        page.on("pageerror", faults.append)
        page.on("request", faults.append)
        page.on("console", lambda message: faults.append(message.text))  # such as NaN in a path
        bundles = list(map(output, explorers))
        page.set_content("".join(bundle["text/html"] for bundle in bundles))
        for status, bundle in zip(page.get_by_role("status").all(), bundles, strict=True):
            assert status.text_content().startswith(bundle["text/plain"])
        yield page
        page.close()
        assert faults == []

    return opened


def said(page):
    return page.get_by_role("status").text_content()


def positions(page, **sliders):
    """Set the sliders to every mix of the given {position: value}, and yield the values."""
    for mix in itertools.product(*(stops.items() for stops in sliders.values())):
        for name, (position, _value) in zip(sliders, mix, strict=True):
            page.locator(f"input[name={name}]").fill(str(position))
        yield [value for _position, value in mix]


def assert_shows(page, cm, metrics=()):
    """Both in the picture and to a screen reader."""
    for cell in ("tp", "fp", "fn", "tn"):
        assert page.locator(f".matrix .{cell} b").text_content() == count(getattr(cm, cell))
    values = [number(getattr(cm, metric)) for metric in metrics]
    assert page.locator(".metrics .spread b").all_text_contents() == values
    assert counts_line(cm) in said(page)
    assert metrics_line(cm, metrics) in said(page)


def test_the_egg_game(opened, language):
    with opened(pk.widgets.egg_game()) as page:
        for done, guess in enumerate(TRAY.y_pred, 1):
            page.get_by_role("button", name=[_("Say raw"), _("Say boiled")][guess]).press("Space")
            if done in (1, 50, 100):
                cm = pk.ConfusionMatrix.from_predictions(TRAY.y_true[:done], TRAY.y_pred[:done])
                assert said(page).endswith(counts_line(cm))
        page.keyboard.press("Space")  # one too many
        assert said(page).endswith(counts_line(CURVE.at(0.5)))
        assert page.locator(".matrix b").all_text_contents() == ["30", "5", "15", "50"]
        shown = page.locator(".prfkit-explorer").inner_text()
        assert [x for x in (_("Precision"), _("Recall"), "TP+") if x in shown] == []
        page.get_by_role("button", name=_("Start again")).click()
        assert said(page) == output(pk.widgets.egg_game())["text/plain"]


def test_the_matrix(opened, language):
    now = list(SAID)
    with opened(EXPLORERS["matrix"]()) as page:
        for example, layout in zip([0, 4, 7, 0], itertools.cycle(["tp-first", "tn-first"])):
            page.locator("button.example").nth(example).click()
            page.locator(".buttons").get_by_text(layout[:2].upper()).click()
            now[example] ^= 1
            cm = pk.ConfusionMatrix.from_predictions(TRUTH, now)
            assert_shows(page, cm, ["accuracy", "precision", "recall"])
            assert page.locator("code").text_content() == str(cm.to_array(layout).tolist())
            drawn = page.locator(".matrix b").all_text_contents()
            assert list(map(int, drawn)) == cm.to_array(layout).ravel().tolist()


def test_the_prevalence(opened, language):
    with opened(pk.widgets.prevalence_explorer(0.9, 0.8)) as page:
        for (one_in,) in positions(page, one_in={0: 2, 8: 1000, 17: 1_000_000}):
            ill, well = 10**7 // one_in, 10**7 - 10**7 // one_in
            cm = pk.ConfusionMatrix(tp=ill * 9 // 10, fn=ill // 10, fp=well // 5, tn=well * 4 // 5)
            assert_shows(page, cm)
            table = [text for row in pk.compare(cm, baselines=True).rows for text in row[-3:]]
            assert page.locator(".comparison b").all_text_contents() == table


def test_the_threshold(opened, language):
    with opened(pk.widgets.threshold_explorer()) as page:
        stops = {n: n / 100 for n in (0, 20, 21, 30, 50, 100)}
        for (threshold,) in positions(page, threshold=stops):
            cm = CURVE.at(threshold)
            assert_shows(page, cm, ["precision", "recall"])
            for cell in ("tp", "fp", "fn", "tn"):
                assert page.locator(f"g.{cell} .shell").count() == getattr(cm, cell)


def test_beta(opened, language):
    with opened(EXPLORERS["beta"]()) as page:
        for (beta,) in positions(page, beta={0: 0.1, 9: 1.25, 12: 2, 18: 10}):
            scores = [f"Fβ = {number(cm.fbeta(beta))}" for cm in CASES]
            assert page.locator(".card b").all_text_contents() == scores
            winner = _("{name} wins.", name=_("Case {n}", n=1 + (beta > 2)))
            verdict = _("It is a tie.") if beta == 2 else winner
            assert page.locator(".verdict").text_content() == verdict


def test_the_curves(opened, language):
    with opened(pk.widgets.curve_explorer()) as page:
        for separation, one_in, threshold in positions(
            page,
            separation={0: -1, 25: 1.5, 50: 4},
            one_in={0: 2, 3: 10, 6: 100},
            threshold={0: 0, 50: 0.5, 100: 1},
        ):
            data = pk.datasets.simulated(separation, one_in - 1)
            curve = pk.sweep(data.y_true, data.y_score)
            assert_shows(page, curve.at(threshold), ["recall", "false_positive_rate", "precision"])
            areas = [f"AUC {number(curve.roc_auc)}", f"AP {number(curve.average_precision)}"]
            assert page.locator(".heading b").all_text_contents() == areas


def test_the_costs(opened, language):
    prices = {0: 1, 9: 10, 19: 20}
    with opened(EXPLORERS["cost"]()) as page:
        for fp, fn, tried in positions(
            page, fp_cost=prices, fn_cost=prices, threshold={0: 0, 50: 0.5, 100: 1}
        ):
            cheapest = CURVE.cheapest_threshold(fp, fn)
            assert_shows(page, CURVE.at(cheapest))
            for card, threshold in zip(page.locator(".card").all(), [cheapest, tried], strict=True):
                cost = CURVE.at(threshold).cost(fp_cost=fp, fn_cost=fn)
                assert card.locator("b").text_content() == f"{_('Threshold')} {threshold:g}"
                assert card.text_content().endswith(f" = {count(cost)}")


MANY = np.random.RandomState(0).random_sample(1_000_000) < 0.1
OWN_SCORES = {
    "a million": lambda: pk.sweep(MANY, np.random.RandomState(1).normal(MANY, 1)),
    "float32": lambda: pk.sweep([0, 1, 0, 1], np.float32([0.1, 0.7, 0.3, 0.5])),
    "barely different": lambda: pk.sweep([0, 1, 1], [1000.0001, 1000.0002, 1000.0004]),
    "infinite": lambda: pk.sweep([0, 1, 0, 1], [-math.inf, 3.0, -12.34, math.inf]),
    "huge": lambda: pk.sweep([0, 1], [-1e308, 1e308]),
    "one class, one score": lambda: pk.sweep([0, 0], [7, 7]),
    "weighted": lambda: pk.sweep(TRAY.y_true, TRAY.y_score, sample_weight=TRAY.y_score / 7),
}


@pytest.mark.parametrize("kind", OWN_SCORES)
def test_counts_are_exact_for_the_threshold_as_it_is_shown(opened, kind):
    curve = OWN_SCORES[kind]()
    with opened(pk.widgets.threshold_explorer(curve), draws_still=True) as page:
        for key in ["ArrowRight", "Home", "PageUp", "End", "ArrowLeft"]:
            page.get_by_role("slider").press(key)
            shown = float(page.locator(".sliders b").text_content())
            assert_shows(page, curve.at(shown), ["precision", "recall"])
    with opened(pk.widgets.cost_explorer(curve), draws_still=True) as page:
        for fp, fn in positions(page, fp_cost={0: 1, 6: 7}, fn_cost={2: 3, 19: 20}):
            label = page.locator(".winner b").text_content()
            cm = curve.at(math.inf if label == "Flag nothing" else float(label.split()[1]))
            assert cm == curve.at(curve.cheapest_threshold(fp, fn))
            assert_shows(page, cm)


def test_numbers_are_written_as_python_writes_them(browser):
    values = [a / b for b in (16, 80, 2000, 3125) for a in range(b + 1)] + [1e-7, 1 - 1e-9, 1234.25]
    page = browser.new_page()
    both = "values.map((x) => [number({}, x), amount(x)])"
    written = page.evaluate(f"values => {{ {script('beta')} return {both} }}", values)
    page.close()
    assert [x for x, _ in written[:-1]] == list(map(number, values[:-1]))
    assert [x for _, x in written] == list(map(count, values))


def drag(page, handle, across):
    handle.hover(force=True)
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + across, box["y"], steps=5)


def test_dragging_the_line_moves_one_explorer_and_hands_the_keys_to_its_slider(opened):
    with opened(pk.widgets.threshold_explorer(), pk.widgets.threshold_explorer()) as page:
        first, second = page.get_by_role("status").all()
        drag(page, page.locator(".handle").first, -420)
        expect(first).to_contain_text("Threshold 0 · TP 45 · FP 55")  # the button is still down
        page.mouse.up()
        page.keyboard.press("ArrowRight")
        expect(first).to_contain_text("Threshold 0.01 ")
        expect(second).to_contain_text("Threshold 0.5 ")


def test_a_star_is_dragged_along_its_curve(opened):
    with opened(pk.widgets.curve_explorer()) as page:
        star = page.locator(".star").first
        before = star.bounding_box()
        drag(page, star, 100)
        page.mouse.up()
        assert star.bounding_box()["x"] > before["x"] + 50
        assert float(page.get_by_role("slider").first.get_attribute("aria-valuetext")) < 0.4


def test_a_metric_lights_its_numerator_and_denominator(opened):
    def lit(part):
        return [text.split()[0] for text in page.locator(f".matrix .{part}").all_inner_texts()]

    with opened(pk.widgets.threshold_explorer()) as page:
        page.get_by_role("button", name="Precision").hover()
        assert (lit("above"), lit("below")) == (["TP"], ["FP", "TP"])
        assert (page.locator("g.above").count(), page.locator("g.below").count()) == (30, 35)
        page.mouse.move(0, 0)
        assert lit("below") == []
        page.get_by_role("button", name="Recall").click()  # pinned, while the threshold moves
        page.get_by_role("slider").click()
        assert lit("below") == ["FN", "TP"]


def test_a_finger_drags_the_line_and_pins_a_metric(opened):
    with opened(pk.widgets.threshold_explorer(), width=390, has_touch=True) as page:
        box, finger = page.locator(".handle").bounding_box(), page.context.new_cdp_session(page)
        for kind, xs in [("Start", [box["x"]]), ("Move", [100]), ("Move", [10]), ("End", [])]:
            page.wait_for_timeout(150)  # after a flick, Chromium takes the next tap as "stop"
            points = [{"x": x, "y": box["y"] + 40} for x in xs]
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        expect(page.get_by_role("status")).to_contain_text("Threshold 0 ")
        page.get_by_role("button", name="Recall").tap()
        expect(page.locator(".matrix .below")).to_have_count(2)


SPILLS = """root => [...root.querySelectorAll(".picture *, .sliders *")]
    .filter((each) => each instanceof HTMLElement && !each.matches(".spoken"))
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
    .map((each) => each.className).concat(root.scrollWidth > root.clientWidth ? ["root"] : [])"""


def test_each_fits_a_laptop_and_a_phone_and_can_keep_still(opened, language):
    with opened(*(make() for make in EXPLORERS.values()), reduced_motion="reduce") as page:
        roots = page.locator(".prfkit-explorer").all()
        assert max(root.bounding_box()["height"] for root in roots) < 480
        assert page.evaluate("document.getAnimations().length") == 0
        for width in (640, 460, 270):
            page.set_viewport_size({"width": width, "height": 720})
            expect(roots[3].locator(".chart").first).to_have_attribute("width", str(width - 16))
            assert [root.evaluate(SPILLS) for root in roots] == [[]] * len(roots), width


def test_a_users_labels_stay_text(opened):
    names = ["</script><img src=x onerror=alert(1)>", "<!--<script> {n} $& `${1}` \\ \u2028'\""]
    with opened(pk.widgets.beta_explorer(dict(zip(names, CASES, strict=True)))) as page:
        assert page.locator(".card .spread > span").all_text_contents() == [f" {x}" for x in names]
        assert page.locator("img").count() == 0


# As VS Code's renderer of HTML does: a copy of each script is run at the output's end, and removed.
AS_VS_CODE = """html => {
    const output = document.body.appendChild(document.createElement("div"));
    output.innerHTML = html;
    for (const { text } of output.querySelectorAll("script")) {
        const copy = Object.assign(document.createElement("script"), { text });
        output.append(copy);
        copy.parentNode.removeChild(copy);
    }
}"""


def test_every_explorer_is_live_where_a_copy_of_its_script_is_run(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    bundles = [output(make()) for make in EXPLORERS.values()]
    for bundle in bundles:
        page.evaluate(AS_VS_CODE, bundle["text/html"])
    page.evaluate(AS_VS_CODE, bundles[0]["text/html"] + bundles[1]["text/html"])
    statuses = page.get_by_role("status").all_text_contents()
    for status, bundle in zip(statuses, bundles + bundles[:2], strict=True):
        assert status.startswith(bundle["text/plain"])
    assert faults == [] and page.locator("img").count() == 0
