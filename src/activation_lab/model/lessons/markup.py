"""The markup of a lesson's words: paragraphs, list items, $maths$ and [[glossary terms]]. All else is plain text."""

import re
from typing import Literal, NamedTuple

MATHS = re.compile(r"(?<!\\)\$(?![\s$])([^$]*[^\s$\\])\$(?!\d)")
"""No space just inside the signs and no digit just after, so "$5 or $6" is no formula."""
_TERM = re.compile(r"\[\[([^][|]+)(?:\|([^][|]+))?]]")
_MARKED = re.compile(f"{MATHS.pattern}|{_TERM.pattern}")
_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*- )")


class TextSpan(NamedTuple):
    kind: Literal["words", "maths", "term"]
    text: str
    term: str = ""


class Paragraph(NamedTuple):
    spans: tuple[TextSpan, ...]
    listed: bool = False


def paragraphs(words: str, markup: bool = True) -> tuple[Paragraph, ...]:
    """Without markup, the words are one paragraph just as they were typed."""
    if not markup:
        return (Paragraph((TextSpan("words", words),)),)
    parts = (re.sub(r"[ \t\r\n]+", " ", part).strip() for part in _BREAK.split(words))
    return tuple(Paragraph(_spans(part.removeprefix("- ")), part.startswith("- ")) for part in parts if part)


def spans_of(words: str, kind: str) -> list[TextSpan]:
    return [span for paragraph in paragraphs(words) for span in paragraph.spans if span.kind == kind]


def _spans(words: str) -> tuple[TextSpan, ...]:
    spans, end = [], 0
    for found in _MARKED.finditer(words):
        latex, shown, term = found.groups()
        marked = TextSpan("maths", latex) if latex else TextSpan("term", shown, (term or shown).strip())
        spans += [_plain(words[end : found.start()]), marked]
        end = found.end()
    return tuple(span for span in (*spans, _plain(words[end:])) if span.text)


def _plain(words: str) -> TextSpan:
    return TextSpan("words", words.replace("\\$", "$"))
