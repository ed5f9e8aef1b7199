"""A line as people type it, written again as Python that means the same."""

import ast
import re
import unicodedata
import warnings

# What a keyboard or a word processor gives for a sign, beyond what NFKC puts right.
SIGNS = str.maketrans("”“’‘「」、。・×÷−–—ー", '""\'\'"",./*/----')
COMPARISONS = str.maketrans({"≧": ">=", "≥": ">=", "≦": "<=", "≤": "<=", "≠": "!="})
QUOTED = r"""("[^"]*"|'[^']*'|#.*|[ぁ-ヺ][ぁ-ヺー]*)"""  # and kana, whose ー is no minus
NUMBER = r"(?<![\w.])(\d+(?:\.\d+)?)"
# Only in a line that gives one name a sum. Between a function's brackets a comma is a comma.
SPELLINGS = [
    (r"(?<==)\s*(約|およそ|~)\s*", " "),
    (rf"{NUMBER}分の(\d+)", r"(\2 / \1)"),
    (r"(?<=\d)\s*([個人件本枚回通組冊台日分円倍]|くらい|ぐらい|ほど|です)+(?![\d\w])", ""),
    (r"(?<![\d.,])0,(?=\d)", "0."),
    (r"(?<=\d),(?=\d{3}(?!\d))", ""),
    (r"(?<==)\s*(\d+(?:\.\d+)?)\s*%\s*$", r" \1 / 100"),
    (rf"{NUMBER}\s*%(?!\s*[\w(])", r"(\1 / 100)"),
    (r"(?<=[\d)])\s*x\s*(?=[\d(])|(?<=[\d)])(?=\()", " * "),
]


def narrow(line: str) -> str:
    """The line with its code in ASCII. Text in quotes and comments stay as they are."""

    def plain(code: str) -> str:
        code = re.sub("[⁰¹²³⁴-⁹]+", r"**\g<0>", code)  # or NFKC would make 0.1² into 0.12
        code = re.sub(r"(\d*)([¼-¾⅐-⅞])", lambda x: f"({x[1] and f'{x[1]} + '}{x[2]})", code)
        code = code.translate(SIGNS).translate(COMPARISONS)
        return unicodedata.normalize("NFKC", code).replace("⁄", "/")

    parts = re.split(QUOTED, line)
    parts[::2] = map(plain, parts[::2])
    return "".join(parts)


def retyped(line: str) -> str:
    """
    >>> retyped("share = ８６％"), retyped("p = 約0、86"), retyped("w = beta² × 2")
    ('share = 86 / 100', 'p = 0.86', 'w = beta**2 * 2')
    """
    # With Japanese input on, the key A types あ.
    line = re.sub(r"^(\s*(?:guess|answer)\s*=\s*)あ\s*$", r"\1a", narrow(line))
    if re.fullmatch(r"\s*\w+\s*=[^A-Za-wyz\[\"'#]*", line):
        for spelling, python in SPELLINGS:
            line = re.sub(spelling, python, line)
    return line


def would_run(cell: str) -> bool:
    """Whether Python can read it, and takes no number for a pair or for a function."""
    try:
        with warnings.catch_warnings(action="error"):
            compile(cell, "<cell>", "exec")
    except SyntaxError:
        return False
    return not any(
        isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Name)
        and isinstance(node.value, ast.Tuple)
        for node in ast.walk(ast.parse(cell))
    )
