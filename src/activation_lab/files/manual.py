"""The manual's pages, which are Markdown files, and the glossary's terms."""

import re
from functools import cache
from typing import NamedTuple

from activation_lab.assets import MANUAL
from activation_lab.core.errors import unknown

GLOSSARY = "glossary.md"
_FIRST = ("workbench.md", GLOSSARY, "lessons.md", "network.md", "pages.md", "formulas.md", "data.md", "layers.md")
_LAST = ("reference.md", "writing-lessons.md", "assignments.md", "install.md", "performance.md", "architecture.md")
_LINK = re.compile(r"!?\[([^][]*)]\(([^()\s]*)\)")


class Term(NamedTuple):
    heading: str
    definition: str
    """Plain text."""

    @property
    def address(self) -> str:
        return f"{GLOSSARY}#{anchor(self.heading)}"


def anchor(heading: str) -> str:
    """What follows the # in a link to this heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


@cache
def pages() -> dict[str, str]:
    """Each page's Markdown by its file name, in reading order. A link that leaves the manual is left as words."""
    found = {path.name: path for path in sorted(MANUAL.glob("*.md"))}
    names = dict.fromkeys([*_FIRST, *(name for name in found if name not in _LAST), *_LAST])

    def kept(link: re.Match[str]) -> str:
        inside = not link[0].startswith("!") and link[2].partition("#")[0] in ("", *found)
        return link[0] if inside else link[1]

    return {name: _LINK.sub(kept, found[name].read_text(encoding="utf-8")) for name in names if name in found}


def title(markdown: str) -> str:
    return markdown.partition("\n")[0].lstrip("# ")


@cache
def _terms() -> dict[str, Term]:
    entries = re.findall(r"^### ([^\n]+)\n(.*?)(?=^#|\Z)", pages()[GLOSSARY], re.MULTILINE | re.DOTALL)
    return {anchor(heading): Term(heading, " ".join(_LINK.sub(r"\1", body).split())) for heading, body in entries}


def term(name: str) -> Term:
    """By its heading or its anchor: "Learning rate" or "learning-rate". Raises InputError."""
    if anchor(name) not in _terms():
        raise unknown("glossary term", name, _terms())
    return _terms()[anchor(name)]
