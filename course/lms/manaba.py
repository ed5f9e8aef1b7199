"""manaba, which puts the student ID itself into a name. Nothing is written for it to import."""

import re

from .common import Label

SYSTEM = "manaba"
FILE = re.compile(r"(?P<prefix>(?P<id>[^@]*)@(?P<user>[^@]+))@(?P<rest>.+)")
FOLDER = re.compile(r"(?P<prefix>(?P<id>[^@]+)@(?P<user>[^@.]+))(?P<rest>)")  # not an address


def labels_in(name: str) -> list[Label]:
    """`学籍番号@ユーザID@hw1.ipynb`, or a folder `学籍番号@ユーザID`."""
    if not (found := FILE.fullmatch(name) or FOLDER.fullmatch(name)):
        return []
    ids = tuple(filter(None, (found["id"], found["user"])))
    return [Label(SYSTEM, found["prefix"], found["rest"], student_ids=ids)]
