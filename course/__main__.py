"""The command line of `python -m course`."""

import argparse
import errno
import io
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from prfkit.exercises import Family, families
from prfkit.text import LANGUAGES, _, get_language, set_language

if TYPE_CHECKING:
    from .publishing.syllabus import Course


def _course(options: argparse.Namespace) -> "Course":
    from .publishing.syllabus import Course

    return Course(options.sources.expanduser().resolve()) if options.sources else Course()


def _reviewed(course: "Course") -> "Course":
    from .publishing.remarks import remarks

    for remark in remarks(course) if course.is_own else []:
        print(remark, flush=True)
    return course


def _build(options: argparse.Namespace) -> int:
    from .publishing.build import build
    from .publishing.syllabus import NOTEBOOKS

    course = _course(options)
    if options.out and options.out.resolve() != NOTEBOOKS.resolve():
        course = replace(course, notebooks=options.out)
        if options.lesson:
            raise ValueError(f"With --out, the whole course is built. Leave out {options.lesson}.")
    elif course.is_own:
        raise ValueError("With --sources, give --out a folder for your notebooks.")
    return build(_reviewed(course), options.lesson, check=options.check)


def _site(options: argparse.Namespace) -> int:
    from .publishing.site.pages import write_site

    course = _reviewed(_course(options))
    write_site(course, options.out, options.address, options.repository, strict=options.strict)
    return 0


def _slides(options: argparse.Namespace) -> int:
    from .publishing.site.runtime import Unavailable
    from .publishing.slides.lecture import NAME
    from .publishing.slides.writing import write_slides

    try:
        decks = write_slides(_reviewed(_course(options)), options.out)
    except Unavailable as error:
        raise ValueError(f"{error} The slides need it, once.") from None
    print(f"Wrote {sum(map(len, decks.values()))} decks to {options.out}. Open one in a browser.")
    if f"{NAME}.html" not in decks["en"]:
        print(f"There is no {NAME}.html: it needs lessons 01 to 05, with the parts that it shows.")
    return 0


def _families(options: argparse.Namespace) -> list[Family]:
    """What a quiz or a worksheet draws from."""
    course = _course(options)
    among = course.families()
    chosen = families.of_lessons(options.lessons, among, course.numbers)
    ends = families.ends_of(options.lessons)
    bare = {*course.numbers} - {name[:2] for name in among}
    for number in sorted(x for x in bare if min(ends) <= x <= max(ends)):
        print(
            _(
                "Lesson {n} has no family of questions, so nothing is drawn from it. "
                "docs/editing.md says how to add one.",
                n=number,
            )
        )
    return chosen


def _quiz(options: argparse.Namespace) -> int:
    from .publishing.quiz.writing import write_quiz

    choices = options.versions, options.questions, options.seed
    write_quiz(_families(options), options.out, *choices, sources=options.sources)
    return 0


def _worksheet(options: argparse.Namespace) -> int:
    from .publishing.quiz.worksheet import write_worksheet

    write_worksheet(_families(options), options.out)
    return 0


def _progress(options: argparse.Namespace) -> int:
    from .grading.progress.writing import write_progress

    write_progress(options.notebooks, options.out, options.roster, _course(options))
    return 0


def _totals(options: argparse.Namespace) -> int:
    from .grading.totals import write_totals

    write_totals(options.graded, options.out)
    return 0


def _release(options: argparse.Namespace) -> int:
    from .publishing.assignment import Assignment, release

    assignment = Assignment(options.assignment, options.sources)
    print(release(assignment, options.out, options.lang or "en", options.solved_for))
    return 0


def _grade(options: argparse.Namespace) -> int:
    from .grading.run import grade
    from .grading.running.kernel import Limits
    from .grading.settings import Settings

    grade(
        options.assignment,
        options.submissions,
        options.out,
        Settings(options.sources, options.roster, options.lms_column, options.lang),
        accepted=options.accept_id,
        jobs=options.jobs,
        limits=Limits(options.timeout, options.memory, is_boxed=not options.unconfined),
    )
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"{text!r} will not do. Give a whole number, 1 or more.")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m course")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    build = commands.add_parser("build", help="write and run the notebooks from their sources")
    build.add_argument("lesson", nargs="?", default="", help="only this lesson, such as 01")
    build.add_argument("--check", action="store_true", help="write nothing; list what would change")
    build.add_argument("--out", type=Path, metavar="DIR", help="in place of notebooks/")
    build.set_defaults(run=_build)

    site = commands.add_parser("site", help="write the web edition")
    site.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder to write to"
    )
    site.add_argument("--address", default="", metavar="URL", help="where it will be served")
    site.add_argument("--repository", default="", metavar="URL", help="for links to Binder")
    site.add_argument("--strict", action="store_true", help="fail rather than leave a part out")
    site.set_defaults(run=_site)

    slides = commands.add_parser("slides", help="write a deck for each lesson, and one lecture's")
    slides.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder to write to"
    )
    slides.set_defaults(run=_slides)

    quiz = commands.add_parser("quiz", help="draw a quiz for paper, Moodle and Canvas")
    worksheet = commands.add_parser("worksheet", help="write two pages for pairs, and their key")
    for command, run in (quiz, _quiz), (worksheet, _worksheet):
        add = command.add_argument
        add("lessons", help="a lesson such as 03, or a range such as 01-04")
        add("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
        add("--lang", choices=LANGUAGES, help="the language of the questions")
        command.set_defaults(run=run)
    add = quiz.add_argument
    add("--versions", type=_positive, default=3, metavar="N", help="on paper (%(default)s)")
    add("--questions", type=_positive, metavar="N", help="10, or as many as the lessons have")
    add("--seed", type=int, metavar="S", help="a whole number, to draw the same quiz again")

    release = commands.add_parser("release", help="write an assignment to hand out")
    grade = commands.add_parser("grade", help="grade a class's submissions")
    for command, language_of in (release, "the notebook"), (grade, "the notes and the summary"):
        add = command.add_argument
        add("assignment", help="hw1 to hw4, or project")
        add("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
        add("--lang", choices=LANGUAGES, help=f"the language of {language_of}")
        add("--sources", type=Path, metavar="DIR", help="a private folder of assignment sources")
    release.add_argument("--solved-for", metavar="STUDENT_ID", help="this student's model answer")
    release.set_defaults(run=_release)

    add, cores = grade.add_argument, min(8, os.cpu_count() or 1)
    add("submissions", type=Path, help="a folder, a zip, or one student's file")
    add("--roster", type=Path, metavar="FILE", help="a CSV file that lists the class")
    add("--lms-column", metavar="NAME", help="the assignment's title in Canvas")
    add(
        "--accept-id",
        action="append",
        default=[],
        metavar="STUDENT",
        help="grade on the ID that this student typed",
    )
    add("--jobs", type=_positive, default=cores, metavar="N", help="at once (%(default)s)")
    add("--timeout", type=_positive, default=30, metavar="SECONDS", help="a cell (%(default)s)")
    add("--memory", type=_positive, default=1024, metavar="MB", help="a notebook (%(default)s)")
    add("--unconfined", action="store_true", help="let notebooks use your files and the network")
    grade.set_defaults(run=_grade)

    progress = commands.add_parser("progress", help="see how a class did on the lessons")
    add = progress.add_argument
    add("notebooks", type=Path, nargs="+", help="folders or zips of saved lessons")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write to")
    add("--roster", type=Path, metavar="FILE", help="a CSV file that lists the class")
    add("--lang", choices=LANGUAGES, help="the language of the page")
    progress.set_defaults(run=_progress)

    for command in build, site, slides, quiz, worksheet, progress:
        command.add_argument(
            "--sources", type=Path, metavar="DIR", help="a folder with your own choice of lessons"
        )

    totals = commands.add_parser("totals", help="join graded folders into one table")
    add = totals.add_argument
    add("graded", type=Path, nargs="+", help="the --out of each run of grade")
    add("--out", type=Path, required=True, metavar="FILE", help="a .csv or .xlsx file")
    add("--lang", choices=LANGUAGES, help="the language of the notes")
    totals.set_defaults(run=_totals)
    return parser


def main(arguments: list[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # cp1252 and cp932 cannot hold every name
            stream.reconfigure(errors="backslashreplace")
    options, language = _parser().parse_args(arguments), get_language()
    try:
        set_language(getattr(options, "lang", None) or language)
        return int(options.run(options))
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            print(_("The disk is full. Free some space, and try again."), file=sys.stderr)
            return 2
        print(
            _(
                "{path}: {error}. Check the path, close any program that has it open, and try "
                "again.",
                path=error.filename2 or error.filename or "?",
                error=error.strerror or error,
            ),
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        print(_("Interrupted. Run the same command again to finish."), file=sys.stderr)
        return 130
    finally:
        set_language(language)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl+C
    sys.exit(main())
