"""Rosters, file names and zips: who handed in what."""

import io
import zipfile

import pytest

from course.grading.folder import Record, slug_of
from course.grading.intake import files
from course.grading.intake.files import File, files_in
from course.grading.intake.owners import owners, owners_of_lessons, with_own_folder
from course.grading.intake.roster import Roster, Student, read_roster

pytestmark = pytest.mark.slow

CLASS = [
    Student("S001", "A, Student", "501"),
    Student("s0010", "学生 B", "502"),
    Student("s003", "Student C"),
    Student("s004", "Student D"),
    Student("s005", "Student D"),
    Student("s006", "2, Student_F", "506"),
    Student("s007", "Étudiant, G", "507"),
]
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section
"A, Student",501,s1,a,1
"B, Student",502,s2,b,1
"""
MOODLE = """\
ID,フルネーム,IDナンバ,評点,最終更新日時 (評定)
参加者31,学生 A,s1,,-
参加者32,学生 B,s2,,-
"""


def file(path):
    return File(path, 0, (0,), None)


def matches(paths, roster=None, is_zip=False, typed=()):
    roster = Roster(roster) if isinstance(roster, list) else roster
    typed = dict(zip(paths, typed, strict=False))
    found = owners(list(map(file, paths)), roster, "hw1", is_zip, lambda x: typed.get(x.path, ""))
    return sorted(found, key=lambda each: paths.index(each.file.path))


def owner_of(*arguments, **options):
    return [each.student and each.student.id for each in matches(*arguments, **options)]


@pytest.fixture
def roster_of(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return read


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("path", "student_id"),
    [
        ("s001/anything.ipynb", "S001"),
        ("Ｓ００１.ipynb", "S001"),
        ("s0010_hw1 (1).ipynb", "s0010"),
        ("export/s003/hw1/hw1.ipynb", "s003"),
        ("課題1_s003_提出.ipynb", "s003"),
        ("astudent_501_90001_hw1-1.ipynb", "S001"),
        ("_LATE_502_90002_hw1.ipynb", "s0010"),
        ("cstudent_777_90003_hw1.ipynb", "s003"),
        ("B 学生_31_assignsubmission_file/hw1.ipynb", "s0010"),
        ("Participant_501_assignsubmission_file_/hw1.ipynb", "S001"),
        ("Student C_33_assignsubmission_file_hw1.ipynb", "s003"),
        ("Student D_34_assignsubmission_file/hw1.ipynb", None),  # two students have this name
        ("2student_f_506_90004_hw1.ipynb", "s006"),
        ("student_f_2_LATE_506_90004_2026_hw1.ipynb", "s006"),
        ("tudiantg_507_90005_hw1.ipynb", "s007"),
        ("etudiantg_507_90005_hw1.ipynb", "s007"),
        ("gakuseib_502_90006_hw1.ipynb", "s0010"),  # the roster is in another script
        ("anon_Xy3zQ_90007_s003.ipynb", "s003"),
        ("s003@u77@課題1.ipynb", "s003"),
        ("report/s003@u77/s001.ipynb", "s003"),
        ("2026003@s003@hw1.ipynb", "s003"),
        ("s003.zip/work/hw1.ipynb", "s003"),
        ("cstudent_501_90008_hw1.ipynb", None),  # one student's number, another's name
        ("Group A_501_assignsubmission_file/s003.ipynb", None),
        ("s001_Student C.ipynb", None),
        ("s003_s004.ipynb", None),
        ("s00.ipynb", None),
        ("../s001/hw1.ipynb", None),
    ],
)
def test_a_path_is_matched_through_the_roster(path, student_id):
    assert owner_of([path], CLASS) == [student_id]


def test_without_a_roster_the_path_is_the_id():
    paths = ["s1/x.ipynb", "S1 (2).ipynb", "hw1_s2.ipynb", "a.b-hw1.ipynb.txt", "hw1 (1).ipynb"]
    assert owner_of(paths) == ["s1", "s1", "s2", "a.b", None]


def test_a_zipped_class_folder_is_not_taken_for_a_student():
    assert owner_of(["class/s1/hw1.ipynb", "class/s2.ipynb"], is_zip=True) == ["s1", "s2"]


def test_canvas_names_need_a_roster():
    with pytest.raises(ValueError, match="--roster"):
        owner_of(["astudent_501_90001_hw1.ipynb"])


def test_the_later_canvas_upload_is_the_newer():
    later, first = matches(["a_501_1000_hw1.ipynb", "a_501_999_hw1-first.ipynb"], CLASS)
    assert later.recency > first.recency


def test_manaba_needs_no_roster_and_an_address_is_still_an_id():
    paths = ["0123@u1@hw1.ipynb", "0124@u2/hw1.ipynb", "a@example.edu/hw1.ipynb"]
    assert owner_of(paths) == ["0123", "0124", "a@example.edu"]


@pytest.mark.parametrize(
    ("export", "path", "student_id", "remark"),
    [
        (MOODLE, "学生 B_32_assignsubmission_file/hw1.ipynb", "s2", ""),
        (MOODLE, "u2 学生 B_32_assignsubmission_file/hw1.ipynb", "s2", ""),
        (MOODLE, "参加者_32_assignsubmission_file/hw1.ipynb", "s2", ""),
        (MOODLE, "学生 A_32_assignsubmission_file/hw1.ipynb", None, "number is that of s2"),
        (MOODLE, "Group 1_31_assignsubmission_file/s2.ipynb", None, "or a group"),
        (MOODLE, "学生 A_77_assignsubmission_file/hw1.ipynb", None, "for this assignment"),
        (CANVAS, "team1_501_9_hw1.ipynb", None, "or a group"),
        (CANVAS, "zstudent_777_9_s1.ipynb", None, "Nobody on the roster"),
        (CANVAS, "s2_2026_04_hw1.ipynb", "s2", ""),
        (CANVAS, "20260407_1_s2.ipynb", "s2", ""),
        (CANVAS, "LATE_502_9_hw1.ipynb", "s2", ""),
        (CANVAS, "Student B_501_assignsubmission_file/hw1.ipynb", "s2", ""),
    ],
)
def test_against_the_systems_own_list_number_and_name_must_agree(
    roster_of, export, path, student_id, remark
):
    (found,) = matches([path], roster_of(export))
    assert (found.student and found.student.id) == student_id
    assert remark in str(found.remark) if remark else not found.remark


def test_an_anonymous_file_is_matched_by_an_id_that_nobody_else_typed(roster_of):
    paths = ["LATE_anon_12345_7_hw1.ipynb", "anon_Bb_8_hw1.ipynb", "anon_Cc_9_hw1.ipynb"]
    own, *copies = matches(paths, roster_of(CANVAS), typed=["s1", "s2", "s2"])
    assert (own.student.id, own.label.is_late) == ("s1", True)
    assert all(not x.student and "not the only hand-in" in str(x.remark) for x in copies)


def test_a_student_keeps_their_marks_when_the_roster_spells_them_anew(roster_of):
    records = [
        Record("007", status="graded"),
        Record("参加者31", status="graded", account="Moodle 31"),
    ]
    assert [x.id for x in roster_of(MOODLE).spelled_as(records).students] == ["参加者31", "s2"]
    assert [x.id for x in roster_of("ID\n7\n8\n").spelled_as(records).students] == ["007", "8"]
    assert [x.id for x in roster_of("ID\n7\n007\n").spelled_as(records).students] == ["7", "007"]


@pytest.mark.parametrize("roster", [CLASS, []], ids=["roster", "none"])
@pytest.mark.parametrize(
    ("given", "inside", "student_id"),
    [
        ("in/s003", "hw1.ipynb", "s003"),
        ("in/s003", "final version.ipynb", "s003"),
        ("in/s003/hw1", "hw1.ipynb", "s003"),
        ("in/s003/hw1.ipynb", "", "s003"),
        ("in/s003.ipynb", "", "s003"),
        ("late", "s003/hw1.ipynb", "s003"),
        ("late", "hw1.ipynb", None),
    ],
)
def test_one_students_own_folder_or_file_can_be_named(
    tmp_path, paper, roster, given, inside, student_id
):
    paper("s003").save(tmp_path / given / inside)
    with files_in(tmp_path / given) as found:
        placed = with_own_folder(found, tmp_path / given, Roster(roster), "hw1", lambda _: "s003")
    assert owner_of([each.path for each in placed], roster or None) == [student_id]


def test_a_notebook_is_found_in_the_students_own_zip(tmp_path):
    inner = {"work/hw1.ipynb": "cells", "__MACOSX/._hw1.ipynb": "", "data.csv": ""}
    own = write_zip(io.BytesIO(), inner).getvalue()
    path = write_zip(tmp_path / "a.zip", {"a_501_9_mine.zip": own, "s003.zip": b"PK broken"})
    with files_in(path) as found:
        assert [each.read() for each in found] == [b"cells", b"PK broken"]
        assert owner_of([each.path for each in found], CLASS) == ["S001", "s003"]


@pytest.mark.parametrize(
    ("text", "encoding", "student"),
    [
        ("student_id\n007\n", "utf-8", Student("007")),
        ("名簿\n学籍番号,氏名\nS1,学生A\n,\n", "cp932", Student("S1", "学生A")),
        ("student_id,canvas_id\nS1,501.0\n", "utf-8", Student("S1", "", "501")),
        ("ID;Name\nS1;Student A\n", "utf-8-sig", Student("S1", "Student A")),
        (
            "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
            '"A, Student",501,S1,a,1\n"Student, Test",999,,f00,1\n',
            "utf-8",
            Student("S1", "A, Student", "501"),
        ),
        (
            "Identifier,Full name,ID number\nParticipant 31,Student A,S1\n",
            "utf-8-sig",
            Student("S1", "Student A", "31"),
        ),
        (
            "ID,フルネーム,IDナンバ,評点,最終更新日時 (評定)\n参加者31,学生 A,S1,,-\n",
            "utf-8-sig",
            Student("S1", "学生 A", "31"),
        ),
        (
            "Identifier,Status,Grade,Last modified (grade)\nParticipant 31,,,-\n",
            "utf-8-sig",
            Student("Participant 31", "", "31"),
        ),
        ("First name,Last name,ID number\nStudent,A,S1\n", "utf-16", Student("S1", "Student A")),
        ("```csv\nstudent_id,name\nS1,Student A\n```\n", "utf-8", Student("S1", "Student A")),
        ("student_id,name\n---,---\nS1,Student A\n…,\n", "utf-8", Student("S1", "Student A")),
    ],
)
def test_rosters_as_people_keep_them(tmp_path, text, encoding, student):
    (tmp_path / "roster.csv").write_text(text, encoding=encoding)
    assert read_roster(tmp_path / "roster.csv").students == [student]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "no student_id column"),
        ("student_id\n1.23E+10\n", "row 2: a spreadsheet has rounded an ID"),
        ("student_id\n", "lists no students"),
        ("student_id\ns1\nＳ1\n", "row 3: the ID 'Ｓ1' appears twice"),
        ("student_id,name\n,Student A\n", "row 2: 'Student A' has no student ID"),
    ],
)
def test_a_faulty_roster_is_explained(tmp_path, text, message):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize("student_id", ["../x", "a/b", "a\\b", "CON", "=1+1", "x" * 300])
def test_no_id_makes_an_unsafe_path(student_id):
    slug = slug_of(student_id)
    assert slug.replace("_", "").replace("-", "").isalnum() and 8 < len(slug) < 60


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("学生", "cp932"), ("渡辺", "cp932"), ("森", "cp932"), ("学生", "utf-8"), ("José", "cp437")],
)
def test_names_in_a_zip_that_does_not_say_their_encoding(tmp_path, name, encoding):
    room = "X" * len(name.encode(encoding)) + "/hw1"
    path = write_zip(tmp_path / "a.zip", {f"{room}.ipynb": "", "__MACOSX/._x": ""})
    path.write_bytes(path.read_bytes().replace(room.encode(), f"{name}/hw1".encode(encoding)))
    with files_in(path) as found:
        assert [each.path for each in found] == [f"{name}/hw1.ipynb"]


def test_a_canvas_zip_is_graded_and_no_entry_lands_outside(tmp_path, paper, grade):
    roster = tmp_path / "roster.csv"
    roster.write_text("student_id,canvas_id\ns1,501\ns2,502\n", encoding="utf-8")
    entries = {"astudent_501_9_hw3.ipynb": paper("s1", "hw3", "ja").text()}
    entries |= {"../s2.ipynb": "{}", f"{tmp_path}/s2/absolute.ipynb": "{}", "..\\s2.ipynb": "{}"}
    output = grade(write_zip(tmp_path / "a.zip", entries), "--roster", roster, assignment="hw3")
    assert [(row["status"], row["score"]) for row in output.rows.values()] == [
        ("graded", "20"),
        ("missing", ""),
    ]
    assert output.printed.count("points outside the zip") == 3
    assert {path.name for path in tmp_path.iterdir()} == {"roster.csv", "a.zip", "out"}
    assert not list(tmp_path.parent.glob("s2*"))


def test_an_oversized_zip_is_refused_before_anything_is_written(tmp_path, grade, monkeypatch):
    monkeypatch.setattr(files, "MOST_ZIP_MEGABYTES", 1)
    output = grade(write_zip(tmp_path / "a.zip", {"s1/hw1.ipynb": b"0" * 2 * 10**6}))
    assert output.status == 2 and "limit of 1 MB" in output.printed
    assert not output.path.exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("nowhere", "no folder or zip"), ("empty", "is empty"), ("cut.zip", "nor a whole zip")],
)
def test_bad_submissions_are_explained(tmp_path, grade, name, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    output = grade(tmp_path / name)
    assert output.status == 2 and message in output.printed


def test_the_output_may_not_go_among_the_submissions(tmp_path, grade):
    output = grade(tmp_path)
    assert output.status == 2 and "outside the hand-ins" in output.printed


@pytest.mark.parametrize(
    ("layout", "students"),
    [
        ("s1/{}.ipynb s1/mine.ipynb s2/ja/{}.ipynb", ["s1", "s1", "s2"]),
        ("class/s1/{}.ipynb class/{}_s2.ipynb", ["s1", "s2"]),
        ("notebooks/s1/{}.ipynb s2/mine.ipynb", ["s1", "s2"]),
        ("s1/mine.ipynb", ["s1"]),
        ("0123@u1@{}.ipynb report/0124@u2/s1.ipynb", ["0123", "0124"]),
        ("s1_2026_04_{}.ipynb s2.ipynb", ["s1_2026_04", "s2"]),
    ],
)
def test_grade_and_progress_read_a_path_alike(tmp_path, layout, students):
    assert owner_of(layout.replace("{}", "hw1").split(), is_zip=True) == students
    lessons = [*map(file, layout.replace("{}", "01_eggs").split())]
    assert [x.id for x in owners_of_lessons(lessons, tmp_path, None, ["01_eggs"])] == students
