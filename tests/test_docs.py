import re
from pathlib import Path

import pytest

import prfkit as pk

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)(.+?)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_api_page_names_everything_public():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    members = [*dir(pk.ConfusionMatrix), *dir(pk.sweep([0, 1], [0.2, 0.7]))]
    members += [*dir(pk.MulticlassMatrix), *dir(pk.calibration_table([0], [0.2]))]
    members += dir(pk.difference([0, 1], [0, 1], [1, 1], "accuracy"))
    public = {*pk.__all__, *pk.plots.__all__, *pk.widgets.__all__}
    assert (public | {name for name in members if name[0] != "_"}) - words == set()
