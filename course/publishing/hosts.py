"""A lesson opened away from its course: what to install, and links to Binder and Colab."""

import re
import tomllib
from pathlib import Path
from urllib.parse import quote

from prfkit.text import Phrase

PROJECT = Path(__file__).parents[2] / "pyproject.toml"


def repository() -> str:
    """The course's public address, which is `Repository` under [project.urls], or nothing."""
    project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
    address = project.get("urls", {}).get("Repository", "")
    return checked(address, "The Repository in pyproject.toml")


def checked(address: str, name: str) -> str:
    if address and not re.fullmatch(r"https?://[\w.:-]+(/[\w.~%-]*)*", address):
        raise ValueError(f"{name} is {address!r}. Give its web address. It starts with https://")
    return address.removesuffix("/").removesuffix(".git")


def installing() -> Phrase:
    if address := repository():
        return Phrase(
            "If the next cell cannot find prfkit, run `%pip install git+{address}` in a new cell.",
            address=address,
        )
    return Phrase("If the next cell cannot find prfkit, install it as the course's README says.")


def launch_links(path: str, address: str = "") -> dict[str, str]:
    """Where the notebook at this path in the repository opens with nothing installed."""
    if not (address := address or repository()):
        return {}
    binder = f"https://mybinder.org/v2/git/{quote(address, safe='')}/HEAD"
    links = {"Binder": f"{binder}?urlpath={quote(f'lab/tree/{path}', safe='')}"}
    if name := re.fullmatch(r"https://github\.com/(.+)", address):  # Colab opens no other host
        links["Colab"] = f"https://colab.research.google.com/github/{name[1]}/blob/main/{path}"
    return links
