"""A comment on earlier work stays in its box, between two markers. Only the rest is sent."""

import re

from prfkit.text import _

OLD, END = "[OLD]", "[/OLD]"
WITHHELD = re.compile(r"\[OLD\].*?(?:\[/OLD\]|\Z)", re.DOTALL)


def to_send(comment: str) -> str:
    """Deleting the first marker releases the old comment.

    >>> to_send("[OLD] Too short. [/OLD] Better."), to_send("Too short. [/OLD]")
    ('Better.', 'Too short.')
    """
    return WITHHELD.sub("", comment).replace(END, "").strip()


def closed(comment: str) -> str:
    """With room for a new comment below. Earlier releases wrote no second marker."""
    return f"{comment}\n{END}\n" if comment.rfind(OLD) > comment.rfind(END) else comment


def withheld(comment: str) -> str:
    if not (text := to_send(comment)):
        return comment
    advice = _("On earlier work. Delete this line to send it, or add a new comment at the end.")
    return closed("\n".join([*WITHHELD.findall(comment), f"{OLD} {advice}", text]))
