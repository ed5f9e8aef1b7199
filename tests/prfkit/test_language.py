import ast
import re
import string
import tomllib
from pathlib import Path

import pytest

import prfkit as pk
from prfkit.text.language import CATALOGUES, catalogue

PACKAGE = Path(pk.__file__).parent
JAPANESE = catalogue("ja")


def marked():
    """Each sentence in the code, and its Japanese where an answer key gives that beside it."""
    for path in [*PACKAGE.rglob("*.py"), *(PACKAGE.parent / "course").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "Phrase" | "say" | "stop"), [ast.Constant(english)]):
                    yield english, None
                case ast.Call(ast.Name("Phrase"), [ast.Constant(english), ast.Constant(own)]):
                    yield english, own
    for path in (PACKAGE.parent / "course").rglob("*.[hx]*ml"):
        for english in re.findall(r'_\("(.*?)"', path.read_text(encoding="utf-8")):
            yield english, None


def blanks(sentence):
    return {field[1:] for field in string.Formatter().parse(sentence) if field[1]}


def test_the_catalogue_holds_exactly_the_sentences_in_the_code():
    assert {english for english, own in marked() if own is None} == set(JAPANESE)
    files = (CATALOGUES / "ja").glob("*.toml")
    assert sum(len(tomllib.loads(x.read_text(encoding="utf-8"))) for x in files) == len(JAPANESE)


def test_each_translation_is_japanese_and_keeps_its_blanks():
    for english, japanese in [*JAPANESE.items(), *(pair for pair in marked() if pair[1])]:
        assert blanks(english) == blanks(japanese), english
        has_words = re.search("[A-Za-z]{3}", re.sub("{.*?}|ROC AUC|MCC", "", english))
        assert re.search("[ぁ-ヿ一-鿿]", japanese) or not has_words, english


def test_no_error_is_raised_with_a_bare_sentence():
    for path in PACKAGE.rglob("*.py"):
        assert not re.search(r"ValueError\(\s*f?\"[A-Z]", path.read_text(encoding="utf-8")), path


def test_errors_follow_the_language():
    pk.set_language("ja")
    with pytest.raises(ValueError, match="どちらを陽性としますか"):
        pk.recall_score(["a", "b"], ["a", "b"])
    with pytest.raises(ValueError, match="'fr' という言語"):
        pk.set_language("fr")
