"""Cut prose into its blocks, and find the line or two that can stand for a paragraph."""

import re
from unicodedata import east_asian_width

ROOM = 170  # about two lines of a slide, in Latin letters
FULL = 2 * ROOM  # a slide of words alone
BOLD = re.compile(r"\*\*(.+?)\*\*")
BLOCK = re.compile(r"(?s)<(pre|details)>.*?</\1>|```.*?```|#[^\n]*|\S.*?(?=\n\s*\n|\Z)")
LISTED = re.compile(r"(?m)^(?=[-*] |\d+\. )")
SHOWN = ("|", "$$", "<pre", "```", "![")  # how a table, a formula and the like begin
# No sentence ends inside these.
WHOLE = r"\*\*.+?\*\*|`.+?`|\$.+?\$|\(.+?\)|（.+?）|「.+?」|“.+?”|\".+?\"|\[.+?\]"
END = re.compile(r"[.?!][\"”)*]*\s+(?![a-z])|。）?\s*")


def blocks(markdown: str) -> list[str]:
    return [found[0].strip() for found in BLOCK.finditer(markdown)]


def width(markdown: str) -> int:
    seen = re.sub(r"\]\(.*?\)|\\[a-z]+|[*`${}]", "", markdown)
    return sum(1 + (east_asian_width(x) in "WF") for x in seen)


def sentences(paragraph: str) -> list[str]:
    """Each with the space after it, so that they join up again in any language."""
    inside = [found.span() for found in re.finditer(WHOLE, paragraph)]
    ends = [x.end() for x in END.finditer(paragraph) if not any(a < x.end() < b for a, b in inside)]
    cuts = zip([0, *ends], [*ends, len(paragraph)], strict=True)
    return [paragraph[a:b] for a, b in cuts if a < b]


def gist(paragraph: str, *, from_end: bool = False, room: int = ROOM) -> str:
    """The first sentence with bold in it, or else the first of all, and what fits around it."""
    every = sentences(paragraph)
    bold = (n for n, sentence in enumerate(every) if BOLD.search(sentence))
    first = last = next(bold, (len(every) - 1) * from_end)
    while first and width("".join(every[first - 1 : last + 1])) <= room:
        first -= 1
    while last + 1 < len(every) and width("".join(every[first : last + 2])) <= room:
        last += 1
    return "".join(every[first : last + 1]).strip()


def pages(listing: str) -> list[str]:
    """A list, a few points at a time."""
    found = [""]
    for point in LISTED.split(listing):
        if found[-1] and width(found[-1] + point) > 1.6 * ROOM:
            found.append("")
        found[-1] += point
    return found
