"""Refusals that every packed format shares: too large once unpacked, or damaged."""

from ..text import _

MOST_BYTES = 500_000_000


def require_small(size: int, name: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            _(
                "{name} holds more than the limit of {limit} MB. "
                "Keep only the columns you need, or split the file.",
                name=name,
                limit=MOST_BYTES // 1_000_000,
            )
        )


def damaged(name: str) -> ValueError:
    return ValueError(_("{name} is damaged or cut off. Write it again.", name=name))
