"""Which files a lesson's source uses. To mention one, in a comment or in prose, is no use."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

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


def pictures_in(markdown: str) -> list[str]:
    return PICTURE.findall(STRETCH.sub("", markdown))


def names_in(markdown: str) -> Iterator[str]:
    """Each string in its code, and each link's target."""
    for stretch in STRETCH.finditer(markdown):
        code = STRING_OR_COMMENT.sub(r"\1", stretch["code"] or "")
        yield from (name for _quote, name in QUOTED.findall(code))
    for link in LINKS:
        yield from map(unquote, link.findall(STRETCH.sub("", markdown)))
