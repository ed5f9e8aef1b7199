"""The changelog's upgrade steps, as an instructor would take them."""


def upgrade_keys(folder):
    for key in folder.glob("*_key.py"):
        old, new = "from course.wording import text", "from prfkit.text import Phrase as text"
        key.write_text(key.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return folder
