"""`python -m course quiz`: draw the questions once, and write them for each outlet."""

import hashlib
import secrets
from itertools import product
from pathlib import Path
from shlex import join
from string import ascii_uppercase

from prfkit.inputs import first_few
from prfkit.text import _, get_language

from .. import output
from . import choosing, paper
from .exporting import canvas_zip, moodle_xml
from .questions import Question, question_of

VERSIONS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))][:300]
USUAL_QUESTIONS = 10
POOL = 20  # of each family, for an LMS to draw from


def write_quiz(
    scope: choosing.Scope, out: Path, title: str, versions: int, count: int | None, seed: int | None
) -> None:
    families, lessons = scope.families, scope.listing
    count = count or min(USUAL_QUESTIONS, len(families))
    if count > len(families):
        raise ValueError(
            _(
                "There are {most} different questions on {lessons}, not {count}. Ask for fewer, "
                "or take more lessons.",
                most=len(families),
                lessons=lessons,
                count=count,
            )
        )
    if versions > len(VERSIONS):
        raise ValueError(_("A quiz has at most {most} versions.", most=len(VERSIONS)))
    seed = secrets.randbelow(10**9) if seed is None else seed
    chosen = sorted(choosing.spread(families, str(seed))[:count], key=lambda family: family.id)
    items = [choosing.items_of(family, str(seed), max(POOL, versions)) for family in chosen]
    pools = [[*map(question_of, pool)] for pool in items]

    # Students see this name, so it tells quizzes apart without giving the seed.
    digest = hashlib.sha256(f"{get_language()} {[x[0]['id'] for x in items]}".encode()).hexdigest()
    command = ["quiz", lessons, "--questions", count, "--seed", seed, "--lang", get_language()]
    command += [word for name in scope.without for word in ("--without", name)]
    command += ["--title", title] * bool(title)
    command += ["--sources", scope.course.folder] * scope.course.is_own
    name = title or _("Quiz {lessons}", lessons=lessons)
    name = _("{title} ({code})", title=name, code=digest[:4].upper())
    files = _papers(name, pools, versions, seed, f"python -m course {join(map(str, command))}")
    files["moodle.xml"] = moodle_xml(name, pools)
    try:
        files["canvas-qti.zip"] = canvas_zip(name, f"prfkit{digest[:24]}", pools)
    except ValueError as error:  # the papers and Moodle's file are sound
        print(error)
    _write_new(out, files)
    print(_("The seed is {seed}. --seed {seed} draws this quiz again.", seed=seed))
    print(*(f"  {x.id}: {pool[0].title}" for x, pool in zip(chosen, pools, strict=True)), sep="\n")
    print(_("Wrote {path}: {names}.", path=out, names=", ".join(first_few([*files], 8))))


def _papers(
    title: str, pools: list[list[Question]], versions: int, seed: int, command: str
) -> dict[str, bytes]:
    to_answer = _(
        "Write a letter or a number in each box. Give a share as a fraction, or as a decimal "
        "with three significant digits: 1/8 or 0.125."
    )
    to_mark = _(
        "Accept an equal fraction, or a decimal that is rightly rounded. Each ✗ is a likely wrong "
        "answer, with what to tell the student."
    )
    orders, files = choosing.orders(len(pools), str(seed), versions), {}
    for n, version in enumerate(VERSIONS[:versions]):
        asked = [pools[place][n % len(pools[place])] for place in orders[n % len(orders)]]
        name = _("{title}, version {version}", title=title, version=version)
        files[f"quiz-{version}.pdf"] = paper.pdf("quiz.typ", asked, title=name, advice=to_answer)
        files[f"key-{version}.pdf"] = paper.pdf(
            "key.typ", asked, title=key_to(name), advice=to_mark, command=command
        )
    return files


def key_to(title: str) -> str:
    return _("Key: {title}", title=title)


def _write_new(out: Path, files: dict[str, bytes]) -> None:
    """Not even its own file is replaced: that may be the key to papers that are printed."""
    for name, content in files.items():
        if (out / name).exists() and not output.holds(out / name, content):
            raise ValueError(
                _(
                    "{path} is there already, and differs from this one. Nothing was written. "
                    "Choose another --out, or delete the old files.",
                    path=out / name,
                )
            )
    for name, content in files.items():
        output.write(out / name, content)
