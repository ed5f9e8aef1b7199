"""Which files a source uses. To mention one, in a comment or in prose, is no use."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from .output import ANSWERS
from .sources import Text

STRETCH = re.compile(
    r"""(?P<code>
        ^(?P<fence>`{3,})\ *i?python.*?^(?P=fence)
      | ^\ *[:：]{2,}\s*(?:right|wrong|reveal|inputs)\b[^\n]*
    ) | <!--.*?--> | ^`{3,}.*?^`{3,} | `[^`\n]+`""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
STRING_OR_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#.*""")
QUOTED = re.compile(r"""(?=(["'])(.+?)\1)""")
PICTURE = re.compile(r"""!\[[^\]]*\]\(<?(?!\w+:)([^)>"\n]*[^)>"\s])""")
LINKS = [
    re.compile(r"""\]\(<?([^)>"\n]*[^)>"\s])"""),
    re.compile(r"""<\w[^<>]*\b(?:src|href)=["']([^"'\n]+)"""),
    re.compile(r"(?m)^\[[^\]\n]+\]: *(\S+)"),
]


def files(source: Path, shown: str = "") -> dict[str, Path]:
    """Its data and pictures, or those of the part that is `shown`. Any other may be a key."""
    text, found = Text.read(source), {}
    for name in PICTURE.findall(STRETCH.sub("", shown or text.markdown)):
        if not (source.parent / unquote(name)).is_file():
            raise text.mistake(f"There is no picture {name} in {source.parent}.", at=name)
    for name in _names_in(shown or text.markdown):
        is_file = os.path.isfile(source.parent / name)  # noqa: PTH113 (Path raises on long prose)
        if not is_file or Path(name).name.startswith(ANSWERS):
            continue
        if Path(name).anchor or ".." in Path(name).parts:
            fix = f"Students will not have {name}. Put it in {source.parent}, and name it so."
            raise text.mistake(fix, at=name)
        found[Path(name).as_posix()] = source.parent / name
    return found


def _names_in(markdown: str) -> Iterator[str]:
    """Each string in its code, and each link's target."""
    for stretch in STRETCH.finditer(markdown):
        code = STRING_OR_COMMENT.sub(r"\1", stretch["code"] or "")
        yield from (name for _quote, name in QUOTED.findall(code))
    for link in LINKS:
        yield from map(unquote, link.findall(STRETCH.sub("", markdown)))
