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


def test_uploading_a_cp932_file(lab):
    rows = [
        "正解,予測",
        *["ゆで卵,ゆで卵"] * 4,
        "生卵,ゆで卵",
        *["ゆで卵,生卵"] * 2,
        *["生卵,生卵"] * 5,
    ]
    file = {"name": "卵.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode("cp932")}
    with lab.notebook("ja/08_your_own_data.ipynb") as page:
        run_all(page)
        status = page.locator(".widget-html [role=status]")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="ファイルをアップロード").click()
        chooser.value.set_files(file)
        expect(status).to_contain_text("陽性のラベルを選んでください")
        page.get_by_label("陽性のラベル").select_option(label="ゆで卵")
        expect(status).to_contain_text("TP 4 · FP 1 · FN 2 · TN 5")
        with page.expect_download() as download:
            page.get_by_role("link", name="このレポートを保存").click()
        assert "cp932" in download.value.path().read_text(encoding="utf-8")
