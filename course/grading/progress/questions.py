"""The lessons' questions, and which of their named mistakes a stored reply tells of."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from prfkit.exercises import NOT_IT, SLIPS, bank
from prfkit.text import Phrase

from ...publishing.lesson import Lesson


@dataclass(frozen=True, eq=False)
class Mistake:
    reply: Phrase
    option: str = ""  # the key's number that gets this reply, or the letter and its words


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    lesson: str
    title: Phrase
    prompt: Phrase | None  # in Markdown
    is_guess: bool
    is_retired: bool
    mistakes: list[Mistake]

    def named_in(self, message: str) -> set[Mistake]:
        """In any language. A short reply that is only part of a longer one does not count."""
        found = {text: x for x in self.mistakes for text in x.reply.values() if text in message}
        return {x for text, x in found.items() if sum(text in other for other in found) == 1}


def questions_of(lessons: list[Lesson]) -> dict[str, Question]:
    """In teaching order, by each id that a notebook may use."""
    found: dict[str, Question] = {}
    for lesson in lessons:
        for item in *lesson.asked, *lesson.retired:
            question = Question(
                item.id,
                lesson.number,
                bank.phrase(item.data["title"]),
                bank.phrase(item.data["prompt"]) if item.data.get("prompt") else None,
                item.data.get("guess", False),
                item in lesson.retired,
                [*_mistakes(item.data)],
            )
            found |= {f"{lesson.number}.{x}": question for x in (item.name, *item.former_names)}
    return found


def _mistakes(data: dict[str, Any]) -> Iterator[Mistake]:
    options: dict[Phrase, list[str]] = {}
    for value, reply in data.get("wrong", []):
        numbers = [f"{round(value, 4):g}"] if isinstance(value, int | float) else []
        options.setdefault(bank.phrase(reply), []).extend(numbers)
    for letter, reply in data.get("replies", {}).items():
        if letter != data["right"]:
            words = data.get("options", {}).get(letter)
            option = f"{letter}: {bank.phrase(words)}" if words else letter
            options.setdefault(bank.phrase(reply) if reply else NOT_IT, []).append(option)
    yield from (Mistake(reply, " / ".join(chosen)) for reply, chosen in options.items())
    yield from map(Mistake, SLIPS)
