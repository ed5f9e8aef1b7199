import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from prfkit.cli import lab, trust


def write(path, html):
    output = nbformat.v4.new_output("display_data", {"text/html": html})
    path.parent.mkdir(parents=True, exist_ok=True)
    cell = nbformat.v4.new_code_cell(id="only", outputs=[output])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path)


def trusted(folder):
    notary, paths = NotebookNotary(), sorted(folder.rglob("*.ipynb"))
    signed = [path for path in paths if notary.check_signature(nbformat.read(path, as_version=4))]
    return [path.relative_to(folder).as_posix() for path in signed]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(trust, "SHIPPED", tmp_path / "shipped.sha256")
    for name in ["01_a.ipynb", "02_b.ipynb", "03_c.ipynb", "ja/01_a.ipynb"]:
        write(tmp_path / "notebooks" / name, name)
    (tmp_path / "notebooks/questions").mkdir()
    (tmp_path / "notebooks/questions/01.json").write_text("[]", encoding="utf-8")
    trust.record(tmp_path / "notebooks")
    return tmp_path / "notebooks"


def test_only_shipped_bytes_are_signed_even_in_the_checkout_itself(checkout):
    write(checkout / "02_b.ipynb", "changed")
    write(checkout / "04_from_a_friend.ipynb", "foreign")
    (checkout / "03_c.ipynb").unlink()
    before = {path: path.read_bytes() for path in checkout.rglob("*.ipynb")}
    assert trusted(checkout) == []
    trust.sign_shipped(checkout)
    assert trusted(checkout) == ["01_a.ipynb", "ja/01_a.ipynb"]
    assert before == {path: path.read_bytes() for path in checkout.rglob("*.ipynb")}


def test_a_copy_is_signed_where_it_is_served(checkout, tmp_path):
    copy = shutil.copytree(checkout, tmp_path / "mine")
    shutil.rmtree(checkout)
    trust.sign_shipped(copy)
    assert len(trusted(copy)) == 4


def test_lessons_open_even_where_no_signature_can_be_stored(checkout, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("", encoding="utf-8")
    with monkeypatch.context() as broken:
        broken.setenv("JUPYTER_DATA_DIR", str(tmp_path / "file" / "data"))
        trust.sign_shipped(checkout)
    assert trusted(checkout) == []


def test_the_checksums_are_those_of_the_built_lessons():
    built = trust.checksums(lab.lessons())
    assert trust.SHIPPED.read_text(encoding="utf-8") == built, "run `make notebooks`"
