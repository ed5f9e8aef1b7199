"""One hour on the core, for a room with no computers: a choice from the lessons' own slides."""

from prfkit.text import Phrase, _

from .slide import Slide

NAME = "lecture"
TITLE = Phrase("Precision and recall in one hour")
# A lesson, and a question's id or some of the code or English that its slides were made from.
# A Phrase is a slide of the lecture's own: a heading, its words, and its notes.
PLAN: list[tuple[str, str] | Phrase] = [
    ("01", "pk.plots.tray()"),
    ("01", "You **say** boiled"),
    ("01", "What you look for is **positive**"),
    ("01", "pk.plots.cracked_egg("),
    ("01", "01.fourth_egg"),
    ("01", "**True or false** is whether"),
    ("01", "Your friend is **cautious**"),
    ("01", "01.cautious"),
    ("01", 'pk.plots.tray(friend, "accuracy")'),
    ("01", "01.precision"),
    ("01", "01.recall"),
    ("02", "02.minor"),
    Phrase(
        "In pairs: the worksheet\nCount the eggs, and fill in the **confusion matrix**. "
        "Then work out the metrics. You have 8 minutes.\n"
        "Questions 1 to 3; worksheet-key.pdf has the answers. Ask one pair for the four counts, "
        "and another for what each metric divides by."
    ),
    Phrase(
        "Always read the headings\nBooks and programs lay the matrix out in different ways. From "
        "here on **each row is a truth**, and TP is at the bottom right.\n"
        "The eggs and the worksheet had TP first, as many textbooks do. What follows has "
        "scikit-learn's layout. Each outcome keeps its colour."
    ),
    ("03", "is its **prevalence**"),
    ("03", "03.always_negative"),
    ("03", "**never misses**"),
    ("03", "03.good_test"),
    ("03", "prevalence_explorer("),
    ("03", "pk.plots.bars(test"),
    ("04", "An egg's score is its firmness"),
    ("04", "pk.plots.score_line(curve"),
    ("04", "04.lower"),
    ("04", "threshold_explorer("),
    Phrase(
        "In pairs: the worksheet\nDraw the **thresholds**. Which mistake does each one make? "
        "You have 5 minutes.\n"
        "Question 4; worksheet-key.pdf has the answers. Ask which line they would use, and why. "
        "The rest of the sheet is for home."
    ),
    ("04", "If a **miss** costs most"),
    ("04", "04.bots"),
    ("05", "Why not add precision and recall"),
    ("05", "05.plain_mean"),
    ("05", r"F_1 = \frac"),
    ("05", "Which class is positive, and what"),
]


def slides_from(decks: dict[str, list[Slide]], language: str) -> list[Slide]:
    """Empty if the lessons at hand lack a part of it."""
    about = _("Anything that says yes or no is a **classifier**. How good is it?")
    slides = [Slide("title", TITLE[language], about)]
    for step in PLAN:
        if isinstance(step, Phrase):
            heading, line, *notes = step[language].split("\n")
            slides.append(Slide("words", heading, line, notes=notes))
        elif chosen := [x for x in decks.get(step[0], []) if _is_from(x, step[1])]:
            slides += chosen
        else:
            return []
    return slides


def _is_from(slide: Slide, mark: str) -> bool:
    is_asked = slide.kind in ("scene", "task", "question", "answer")
    return mark == slide.origin if is_asked else mark in slide.origin
