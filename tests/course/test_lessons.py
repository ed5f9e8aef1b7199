"""What must hold of the stored notebooks. nbval shows that their outputs are what a run gives."""

import re
from pathlib import Path

import nbformat
import pytest

from course.publishing import build
from prfkit.exercises import find

EDITIONS = build.editions()
RELEASED_IDS = Path(__file__).with_name("exercise_ids.txt").read_text(encoding="utf-8").split()
each_edition = pytest.mark.parametrize(
    "edition", EDITIONS, ids=lambda e: f"{e.folder}/{e.source.stem}"
)


def cells(edition, kind):
    return [c for c in nbformat.read(edition.path, as_version=4).cells if c.cell_type == kind]


def test_the_stored_notebooks_are_those_of_the_sources():
    stored = {
        path for path in build.NOTEBOOKS.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
    }
    assert stored == {edition.path for edition in EDITIONS}
    assert len(stored) == 32
    assert build.build(check=True) == 0


@each_edition
def test_it_is_stored_run_small_and_without_complaint(edition):
    code, text = cells(edition, "code"), edition.path.read_text(encoding="utf-8")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [
        o
        for cell in code
        for o in cell.outputs
        if o.output_type == "error" or o.get("name") == "stderr"
    ]
    assert not re.search("jupyter.widget|NBVAL|nbval-", text)
    assert len(text.encode()) < 300_000


@each_edition
def test_it_has_pictures_an_explorer_and_questions(edition):
    def pictured(call):
        chosen = [cell for cell in cells(edition, "code") if call in cell.source]
        assert all("image/png" in cell.outputs[-1].data for cell in chosen)
        return len(chosen)

    assert pictured("pk.plots.") >= 3
    assert pictured("pk.widgets.") >= 1
    checks = [cell for cell in cells(edition, "code") if "pk.check(" in cell.source]
    assert len(checks) >= 5
    assert any(cell.source.startswith("guess = ") for cell in checks)
    marks = {cell.outputs[-1].data["text/plain"][0] for cell in checks}
    assert marks == {"✓" if edition.solved else "✎"}


@each_edition
def test_its_prose_renders_and_its_links_lead_somewhere(edition):
    prose = "\n".join(cell.source for cell in cells(edition, "markdown"))
    # Bold with punctuation just inside it and a letter just outside shows its asterisks.
    for before, inside, after in re.findall(r"(?=(.?)\*\*(.+?)\*\*(.?))(?:.?\*\*.+?\*\*)", prose):
        assert inside[0].isalnum() or not before.isalnum(), inside
        assert inside[-1].isalnum() or not after.isalnum(), inside
    assert prose.count("$") % 2 == 0
    links = re.findall(r"\]\((.+?)\)", prose)
    assert len(links) >= 3
    assert [link for link in links if not (edition.path.parent / link).is_file()] == []


@pytest.mark.parametrize("edition", [e for e in EDITIONS if e.language == "ja"])
def test_the_two_languages_code_differs_by_set_language_alone(edition):
    english = build.Edition(edition.source, "en", edition.solved)
    ours, theirs = ("\n".join(cell.source for cell in cells(e, "code")) for e in (edition, english))
    assert ours != theirs == ours.replace('set_language("ja")', 'set_language("en")')
    assert "#" not in ours  # a comment would be in one language


def test_every_exercise_id_is_recorded_and_still_works():
    sources = "".join(path.read_text(encoding="utf-8") for path in build.LESSONS.glob("*.md"))
    assert set(re.findall(r'pk\.check\("(.+?)"', sources)) <= set(RELEASED_IDS)
    assert [name for name in RELEASED_IDS if find(name) is None] == []
