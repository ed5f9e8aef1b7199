"""The command line of `python -m course`."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from prfkit.text import LANGUAGES, _, get_language, set_language

from .publishing.remarks import remarks
from .publishing.syllabus import LESSONS, NOTEBOOKS, Course


def _course(options: argparse.Namespace) -> Course:
    return Course(options.sources.expanduser().resolve() if options.sources else LESSONS)


def _published(options: argparse.Namespace) -> Course:
    course = replace(_course(options), language=options.lang or "")
    for remark in remarks(course) if course.folder != LESSONS else []:
        print(remark, flush=True)
    return course


def _build(options: argparse.Namespace) -> int:
    from .publishing.build import build

    course = _published(options)
    if options.out.resolve() != NOTEBOOKS.resolve():
        course = replace(course, notebooks=options.out)
        if options.lesson:
            raise ValueError(f"With --out, the whole course is built. Leave out {options.lesson}.")
    elif course.is_own:
        raise ValueError("With --sources or --lang, give --out a folder for your notebooks.")
    return build(course, options.lesson, check=options.check)


def _site(options: argparse.Namespace) -> None:
    from .publishing.site.pages import write_site

    course = _published(options)
    write_site(course, options.out, options.address, options.repository, strict=options.strict)


def _slides(options: argparse.Namespace) -> None:
    from .publishing.slides.lecture import NAME
    from .publishing.slides.writing import write_slides

    decks = write_slides(_published(options), options.out).values()
    print(f"Wrote {sum(map(len, decks))} decks to {options.out}. Open one in a browser.")
    if not any(f"{NAME}.html" in names for names in decks):
        print(f"There is no {NAME}.html: it needs lessons 01 to 05, with the parts that it shows.")


def _quiz(options: argparse.Namespace) -> None:
    from .publishing.quiz.choosing import Scope
    from .publishing.quiz.writing import write_quiz

    scope = Scope(_course(options), options.lessons, options.without)
    write_quiz(scope, options.out, options.title, options.versions, options.questions, options.seed)


def _worksheet(options: argparse.Namespace) -> None:
    from .publishing.quiz.choosing import Scope
    from .publishing.quiz.worksheet import write_worksheet

    write_worksheet(Scope(_course(options), options.lessons, options.without), options.out)


def _progress(options: argparse.Namespace) -> None:
    from .grading.progress.writing import write_progress

    write_progress(options.notebooks, options.out, options.roster, _course(options))


def _totals(options: argparse.Namespace) -> None:
    from .grading.totals import write_totals

    write_totals(options.graded, options.out)


def _release(options: argparse.Namespace) -> None:
    from .grading.running.rehearsal import require_full_marks
    from .publishing.assignment import Assignment, release

    assignment = Assignment(options.assignment, options.sources)
    require_full_marks(assignment)
    print(*release(assignment, options.out, options.lang or "en", options.solved_for), sep="\n")


def _grade(options: argparse.Namespace) -> None:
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


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"{text!r} will not do. Give a whole number, 1 or more.")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m course")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[..., int | None], about: str) -> Callable[..., object]:
        """With the options that the commands share. Gives the way to add its own."""
        own = commands.add_parser(run.__name__.removeprefix("_"), help=about)
        own.set_defaults(run=run, out=NOTEBOOKS)
        own.add_argument("--out", type=Path, required=run is not _build, help="where to write")
        own.add_argument("--lang", choices=LANGUAGES, help="the language to write in")
        if run is not _totals:
            own.add_argument("--sources", type=Path, metavar="DIR", help="a folder of your own")
        return own.add_argument

    add = command(_build, "write and run the notebooks from their sources")
    add("lesson", nargs="?", default="", help="only this lesson, such as 01")
    add("--check", action="store_true", help="write nothing; list what would change")

    add = command(_site, "write the web edition")
    add("--address", default="", metavar="URL", help="where it will be served")
    add("--repository", default="", metavar="URL", help="for links to Binder")
    add("--strict", action="store_true", help="fail rather than leave a part out")

    command(_slides, "write a deck for each lesson, and one lecture's")

    quiz = command(_quiz, "draw a quiz for paper, Moodle and Canvas")
    for add in quiz, command(_worksheet, "write two pages for pairs, and their key"):
        add("lessons", help="lessons and ranges, such as 01,04,06-07")
        add("--without", action="append", default=[], metavar="FAMILY", help="leave this one out")
    quiz("--title", default="", metavar="TEXT", help="in place of Quiz and its lessons")
    quiz("--versions", type=_positive, default=3, metavar="N", help="on paper (%(default)s)")
    quiz("--questions", type=_positive, metavar="N", help="10, or as many as the lessons have")
    quiz("--seed", type=int, metavar="S", help="a whole number, to draw the same quiz again")

    add = command(_release, "write an assignment to hand out")
    add("assignment", help="hw1 to hw4, project, or one of your own")
    add("--solved-for", metavar="STUDENT_ID", help="this student's model answer")

    add, cores = command(_grade, "grade a class's submissions"), min(8, os.cpu_count() or 1)
    add("assignment", help="the name that you gave to release")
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

    add = command(_progress, "see how a class did on the lessons")
    add("notebooks", type=Path, nargs="+", help="folders or zips of saved lessons")
    add("--roster", type=Path, metavar="FILE", help="a CSV file that lists the class")

    add = command(_totals, "join the term's marks into one .csv or .xlsx file")
    add("graded", type=Path, nargs="+", help="each --out of grade, and each table of points")
    return parser


def main(arguments: list[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # cp1252 and cp932 cannot hold every name
            stream.reconfigure(errors="backslashreplace")
    options, language = _parser().parse_args(arguments), get_language()
    try:
        set_language(options.lang or language)
        return options.run(options) or 0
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
