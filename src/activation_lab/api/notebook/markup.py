"""Pieces of HTML. Each escapes its text and sets no colour, so that it suits any theme."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

from activation_lab.core.errors import InputError
from activation_lab.model.figures.subject import PICTURE_WIDTH, Subject

from .drawing import drawing_process


def _text(text: str) -> str:
    """A notebook would typeset what lies between two dollar signs, unless they are in different elements."""
    return escape(text).replace("$", "<span>$</span>")


def block(*pieces: str) -> str:
    ignored_by_mathjax = "tex2jax_ignore mathjax_ignore"
    return f'<div class="{ignored_by_mathjax}" style="max-width:{PICTURE_WIDTH}px">{"".join(pieces)}</div>'


def heading(text: str) -> str:
    return f"<p><strong>{_text(text)}</strong></p>"


def paragraphs(texts: Iterable[str | None]) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row holds the titles. With no rows there is no table."""
    if not rows:
        return ""

    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{_text(cell)}</{tag}>' for cell in cells) + "</tr>"

    head, body = line("th", rows[0]), "".join(line("td", row) for row in rows[1:])
    return f'<table style="margin:0.5em 0;table-layout:auto"><thead>{head}</thead><tbody>{body}</tbody></table>'


def picture(subject: Subject, description: str) -> str:
    """On white, whatever the theme. If it cannot be drawn, the reason stands in its place."""
    try:
        content = base64.b64encode(drawing_process.png(subject)).decode()
    except InputError as error:
        return paragraphs([f"The plots could not be drawn. {error}"])
    size = f'width="{PICTURE_WIDTH}" style="max-width:100%;height:auto"'
    return f'<p><img alt="{escape(description)}" {size} src="data:image/png;base64,{content}"></p>'
