"""Every released exercise id still judges as it did. The wording is free to change."""

import json
from pathlib import Path

import pytest

import prfkit as pk
from prfkit.exercises import bank

# Each answer is Python: an expression, or lines that define `answer`.
VERDICTS = json.loads(Path(__file__).with_name("verdicts.json").read_text(encoding="utf-8"))
ODD = {"unattempted": ["..."], "wrong": ["None", "'x'", "[1, 2]", "math.nan"]}


@pytest.mark.parametrize("name", VERDICTS)
def test_it_judges_as_it_did(name, language):
    for verdicts in VERDICTS[name], ODD:
        for status, answers in verdicts.items():
            for code in answers:
                answer = bank.names_after(code if "answer" in code else f"answer = {code}")
                assert pk.check(name, answer["answer"]).status == status, code
