"""The sentences that a page's scripts say, by the names that they use."""

from prfkit.exercises import form_words
from prfkit.text import _


def words() -> dict[str, str]:
    return form_words() | {
        # The judge's own, from prfkit.exercises.
        "joined": _("{first} {second}"),
        "praise": _("Right."),
        "notIt": _("Not that one."),
        "hint": _("Hint: {hint}"),
        "stuck": _("If you need more help, open the answer below."),
        "noTry": _("This does not count as a try."),
        "gave": _("You gave {given}."),
        "close": _("{given} is close: it is off by about {gap}."),
        "nth": _("number {n}"),
        "noneRight": _("None of these is right yet: {values}."),
        "someRight": _("Not right yet: {values}. The rest is right."),
        "lastDigits": _("Check the last digits, or let Python do the arithmetic without rounding."),
        "cutOff": _("Very close, but digits were cut off instead of rounded. Keep one more digit."),
        "percentage": _("That is a percentage. Give a fraction: 0.25 for 25%."),
        "tooRound": _("That is rounded too far. Keep more digits, or let Python do the division."),
        "couldBe": _("More than one mistake gives this answer. Could it be this? {why}"),
        "orThis": _("Or this? {why}"),
        # Reading a field.
        "readAs": _("Read as {sum}"),
        "edited": _("Changed since it was checked."),
        # Python.
        "unfilled": _("Replace each ... with your answer, then check it."),
        "loading": _(
            "Loading Python into your browser. It is about {size} MB, and needed only once."
        ),
        "working": _("Checking…"),
        "endless": _("It never finished. Look for a loop that does not end."),
        "cut": _(
            "The connection broke while Python was loading ({file}). Press Check to try again."
        ),
        "stalled": _(
            "Python's download has stopped. Check your connection, then press Check again."
        ),
        "missing": _(
            "The server did not send a part of Python ({file}). Reload the page, and try again."
        ),
        "notStarted": _(
            "Python arrived, but did not start. Press Check to try again, or use the notebook."
        ),
        # Progress.
        "right": _("right"),
        "wrong": _("wrong"),
        "guessed": _("a wrong guess, which costs nothing"),
        "unattempted": _("not yet tried"),
        "tally": _("{right} of {total} right."),
        "begin": _("Begin with lesson {n}"),
        "goOn": _("Go on with lesson {n}"),
        "kept": _("Your answers are kept in this browser, and sent nowhere."),
        "notKept": _(
            "This browser does not let the page store anything, so your answers will be lost when "
            "you leave it."
        ),
        "sure": _("Clear these answers?"),
        # The answers as a file.
        "saved": _("Look for {file} among your downloads. Questions answered in it: {n}."),
        "loaded": _(
            "Loaded. Questions answered in the file: {n}. Where this browser had a better answer, "
            "that one stays."
        ),
        "notAnswers": _(
            "{name} is not a file of answers from these pages, so nothing was changed. "
            "Choose the {file} that you saved."
        ),
        "damaged": _(
            "{name} is cut off or damaged, so nothing was changed. Save your answers again on the "
            "other device."
        ),
        "newer": _(
            "{name} comes from a newer edition of these pages, so nothing was changed. "
            "Load it where you saved it."
        ),
        "tooLarge": _(
            "{name} is over {size} MB, which no file of answers is, so nothing was changed."
        ),
        # Practice.
        "gaveUp": _("You asked for the answer, which counts as a wrong try."),
        "noPractice": _("The question could not be loaded. Check your connection, and try again."),
        "wrongLast": _("wrong last time"),
        "run": _("{n} of 3 right in a row"),
        "isHeld": _("held"),
        "held": _("{held} of {total} ideas held."),
        # Search.
        "found": _("Found: {n}"),
        "notFound": _("Nothing was found. Try a shorter word, or the glossary."),
        "noIndex": _("The search could not be loaded. Check your connection, and try again."),
    }
