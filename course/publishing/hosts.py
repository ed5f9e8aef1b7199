"""A lesson opened away from its course: what to install, and links to Binder and Colab."""

import json
import re
import textwrap
import tomllib
from pathlib import Path
from urllib.parse import quote

from prfkit.text import Phrase

PROJECT = Path(__file__).parents[2] / "pyproject.toml"

# Until prfkit is there, every later cell repeats the advice in place of failing.
GUARD = """\
try:
{imports}
except ModuleNotFoundError:  # {comment}
    print(advice := {advice})
    get_ipython().input_transformers_post.append(
        lambda cell: cell if "pk" in globals() or "install" in str(cell) else ["print(advice)"]
    )"""


def repository() -> str:
    """The course's public address, which is `Repository` under [project.urls], or nothing."""
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    address = str(project.get("urls", {}).get("Repository", ""))
    if address and not re.fullmatch(r"https://[\w.:-]+(/[\w.~%-]+)+/?", address):
        raise ValueError(
            f"The Repository in pyproject.toml is {address!r}. "
            "Give its web address, such as https://github.com/OWNER/NAME."
        )
    return address.removesuffix("/").removesuffix(".git")


def guarded(imports: str, language: str) -> str:
    """A lesson's first cell, which says what to install if an import fails."""
    advice = Phrase("This lesson needs prfkit. Run this line in a new cell, then start again:")
    if not (address := repository()):
        address = "ADDRESS"
        advice = Phrase(
            "This lesson needs prfkit. Run this line in a new cell, with the web address of the "
            "course's git repository as ADDRESS, then start again:"
        )
    clauses = re.findall(r".+?(?:[.,] |。|$)", advice[language])
    lines = [*clauses, f"\n%pip install git+{address}"]
    return GUARD.format(
        imports=textwrap.indent(imports, "    "),
        comment=Phrase("the rest only helps where prfkit is missing")[language],
        advice=f"\n{' ' * 10}".join(json.dumps(line, ensure_ascii=False) for line in lines),
    )


def launch_links(path: str) -> dict[str, str]:
    """Where the notebook at this path in the repository opens with nothing installed."""
    if not (address := repository()):
        return {}
    binder = f"https://mybinder.org/v2/git/{quote(address, safe='')}/HEAD"
    links = {"Binder": f"{binder}?urlpath={quote(f'lab/tree/{path}', safe='')}"}
    if name := re.fullmatch(r"https://github\.com/(.+)", address):  # Colab opens no other host
        links["Colab"] = f"https://colab.research.google.com/github/{name[1]}/blob/main/{path}"
    return links
