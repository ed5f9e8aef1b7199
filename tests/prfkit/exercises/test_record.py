"""What is kept of a student's answers: in a reply's metadata, and in prfkit-answers.json."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel

import prfkit as pk
from prfkit.cli.copying import copy_lessons
from prfkit.exercises import find, record


def kept(answer, name="01.precision"):
    return pk.check(name, answer)._repr_mimebundle_()[1]["prfkit_reply"]


def stored(path):
    return json.loads(path.read_bytes())["answers"]


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Of the record, as a Japanese notebook's kernel finds it."""
    (tmp_path / "questions").mkdir()
    monkeypatch.setattr(record, "FOLDERS", [tmp_path / "ja", tmp_path])
    monkeypatch.setattr(record, "request", lambda: {"code": "..."})
    return tmp_path / "prfkit-answers.json"


def test_a_right_reply_keeps_the_mistakes_before_it():
    blank, wrong, right = kept(...), kept(0.123), kept(30 / 35)
    assert blank == {"id": "01.precision", "status": "unattempted", "mistakes": []}
    assert wrong == {"id": "01.precision", "status": "wrong", "mistakes": ["You gave 0.123."]}
    assert right == wrong | {"status": "right"}


def test_one_answer_is_one_try_however_often_it_is_run(language, path):
    assert len({str(pk.check("01.precision", 30 / 45)) for _run in range(5)}) == 1
    answer = stored(path)["01.precision"]
    assert (answer["tries"], len(answer["mistakes"]), record.unsaved) == (1, 1, {})


def test_each_new_wrong_answer_gets_a_stronger_hint():
    for answer, hint in zip([0.1, 0.2, 0.3], find("01.precision").hints, strict=True):
        assert str(hint) in str(pk.check("01.precision", answer))


@pytest.mark.parametrize("answer", [86, "0.86", "86%", 0.9, 0.85, 0.859, (0, 86), None])
def test_a_slip_of_form_is_pointed_out_and_is_no_try(answer, path):
    reply = pk.check("01.precision", answer)
    assert not reply and str(reply).startswith("✎") and "not count as a try" in str(reply)
    assert kept(answer)["status"] == "unattempted" and not path.exists()


def test_neither_a_blank_nor_an_old_mistake_takes_a_right_answer_away(path):
    for answer in 30 / 35, ..., 0.123:
        pk.check("01.precision", answer)
    assert pk.progress("01").right == 1 and stored(path)["01.precision"]["tries"] == 0


def test_the_mistakes_are_bounded():
    for number in range(100, 130):
        pk.check("01.precision", number)
    assert len(record.answers()["01.precision"]["mistakes"]) == 20


def test_an_answer_to_an_unknown_question_is_not_kept_as_wrong():
    assert kept(1, "20.own") == {"id": "20.own", "status": "unattempted", "mistakes": []}
    assert "beside questions/" in str(pk.check("20.own", 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_earlier_release_s_file_counts_and_keeps_what_it_holds(path, encoding):
    right = {"typed": ["-1"], "status": "right", "unknown": "é"}
    answers = {"01.recall": right} | {f"01.which_share.{n}": right for n in range(3)}
    path.write_text(json.dumps({"format": "prfkit-answers-1", "answers": answers}), encoding)
    pk.check("01.precision", 30 / 35)
    assert pk.progress("01").right == 2 and "1 of 5 ideas held" in str(pk.progress("01"))
    assert stored(path)["01.recall"].items() >= right.items()


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"format": "prfkit-answers-1", "ans', '{"format": 1}', "[" * 100_000]
    + [
        json.dumps({"format": "prfkit-answers-1", "answers": answers})
        for answers in ([], {"a": 1}, {"a": {"tries": "2"}}, {"a": {"status": "?"}})
    ],
    ids=lambda content: content[-20:],
)
def test_a_damaged_file_is_kept_and_told_once(path, content):
    path.write_text(content, "utf-8")
    first, second = pk.check("01.precision", 30 / 35), pk.check("01.recall", 30 / 45)
    (copy,) = path.parent.glob("*damaged*")
    assert first and copy.name in str(first) and str(second) == "✓ Right."
    assert copy.read_text("utf-8") == content and len(stored(path)) == 2


def test_a_newer_release_s_file_is_left_alone(path):
    path.write_text(content := '{"format": "prfkit-answers-2"}', "utf-8")
    assert "newer prfkit" in str(pk.check("01.precision", 30 / 35))
    assert pk.progress("01").right == 1 and path.read_text("utf-8") == content


def test_a_read_only_folder_is_told_once_and_nothing_is_lost_if_it_opens(path, monkeypatch):
    def refuse(*_arguments):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as read_only:  # root could write whatever the mode
        read_only.setattr(Path, "write_bytes", refuse)
        assert "(Permission denied)" in str(pk.check("01.precision", 30 / 35))
        assert str(pk.check("01.recall", 30 / 45)) == "✓ Right." and pk.progress("01").right == 2
    pk.check("01.shop", 15 / 65)
    assert len(stored(path)) == 3


def test_a_solved_edition_writes_nothing_wherever_it_stands(path, monkeypatch):
    monkeypatch.setattr(record, "request", lambda: {"code": "lunch = 30 / 35  # ✓"})
    assert pk.check("01.precision", 30 / 35) and pk.progress("01").right == 0
    assert not path.exists()


def test_a_record_is_not_copied_with_the_lessons(path, tmp_path_factory):
    pk.check("01.precision", 30 / 35)
    assert path.exists() and copy_lessons(path.parent, tmp_path_factory.mktemp("copy")).new == []


@pytest.mark.slow
def test_only_a_person_s_kernel_writes_and_two_lose_nothing(tmp_path):
    code = "import prfkit as pk\nfor n in range(60): pk.check(f'{family}.{{n}}', -7654)"
    codes = [code.format(family=x) for x in ("01.which_share", "03.rare_alarm")]
    subprocess.run([sys.executable, "-c", codes[0]], cwd=tmp_path, check=True, timeout=120)
    kernels = [start_new_kernel(cwd=str(tmp_path)) for _ in codes]
    try:
        kernels[0][1].execute(codes[0].replace("60", "1"), allow_stdin=False, reply=True)  # nbval
        assert [*tmp_path.iterdir()] == []
        sent = [(client, client.execute(x)) for (_m, client), x in zip(kernels, codes, strict=True)]
        # By its id, since a slow start leaves other replies waiting.
        replies = [client._recv_reply(request, timeout=120) for client, request in sent]
        assert [x["content"]["status"] for x in replies] == ["ok", "ok"]
    finally:
        for manager, client in kernels:
            client.stop_channels(), manager.shutdown_kernel(now=True)
    assert len(stored(tmp_path / "prfkit-answers.json")) == 120
