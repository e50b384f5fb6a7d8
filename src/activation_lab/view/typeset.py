"""LaTeX to vector drawings. It takes 10 to 50 ms a formula, so results are kept."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from .theme import BASE_FONT_PIXELS

TYPESET_PIXELS = 16
_SMALLEST = BASE_FONT_PIXELS / TYPESET_PIXELS
_TERM_GAP, _LINE_GAP, _INDENT = 3, 3, 14
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_NESTING = {"{": 1, "}": -1, r"\begin": 1, r"\end": -1, r"\left": 1, r"\right": -1}
_MOST_WORK = 4000
"""About half a second."""
_TOO_DEEP = r"\text{(nested too deeply to show)}"


def _work(latex: str) -> int:
    """The typesetter lays out each group twice, and each table four times, so nesting multiplies its work."""
    depth = work = 0
    for token in _TOKEN.findall(latex):
        step = _NESTING.get(token, 0)
        depth = max(depth + (2 * step if token in (r"\begin", r"\end") else step), 0)
        if not step and not token.isspace():
            work += 2**depth
    return work


@lru_cache(maxsize=256)
def _svg(latex: str) -> str:
    # Importing the typesetter takes as long as drawing the whole window, so it waits until needed.
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2 symbols.
    if _work(latex) > _MOST_WORK:
        latex = _TOO_DEEP
    # It would space the minus of σ(−z) like that of 1 − z.
    latex = re.sub(r"([(=,]\s*)-", r"\1{-}", latex)
    drawing = ziamath.Latex(latex, size=TYPESET_PIXELS, color="currentColor").svg()
    # Written to SVG or PDF, Qt's idea of no outline comes out black, which would make every formula bold.
    return drawing.replace("<svg ", '<svg stroke="white" stroke-opacity="0" ', 1)


def typeset(latex: str, colour: str) -> QSvgRenderer:
    """A drawing whose `viewBoxF()` is its size at a type size of TYPESET_PIXELS."""
    return QSvgRenderer(QByteArray(_svg(latex).replace("currentColor", colour).encode()))


@dataclass(frozen=True)
class SetFormula:
    """A formula on one line or several: its drawings, each with its place."""

    pieces: list[tuple[QSvgRenderer, QRectF]]
    size: QSizeF
    shrunk: float
    """Its type size as a share of TYPESET_PIXELS. `size` allows for this, and the places do not."""

    def paint(self, painter: QPainter, corner: QPointF, scale: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(corner)
        painter.scale(scale * self.shrunk, scale * self.shrunk)
        for drawing, place in self.pieces:
            drawing.render(painter, place)


def _terms(latex: str) -> list[str]:
    """Cut where a line may break: before a sign or a product's dot, and after a wide space."""
    # Stretching brackets cannot span lines.
    latex = latex.replace(r"\left[", "[").replace(r"\right]", "]")
    terms, depth = [""], 0
    for token in _TOKEN.findall(latex):
        so_far = terms[-1].rstrip()
        binary = token in ("+", "-", r"\cdot", r"\times") and not so_far.endswith(tuple("(,=[^_<>"))
        if not depth and so_far and (binary or token == "=" or so_far.endswith((r"\quad", ";\\", ",\\"))):
            terms.append("")
        terms[-1] += token
        depth += _NESTING.get(token, 0)
    return terms


def fitted(latex: str, colour: str, width: float, height: float) -> SetFormula:
    """Shrunk to fit, but no smaller than the body type; then wrapped. It may still be larger than the room."""
    whole = typeset(latex, colour)
    size = whole.viewBoxF().size().expandedTo(QSizeF(1, 1))
    if size.width() * _SMALLEST <= width:
        shrunk = max(min(1.0, width / size.width(), height / size.height()), _SMALLEST)
        return SetFormula([(whole, QRectF(QPointF(), size))], size * shrunk, shrunk)
    lines: list[list[tuple[QSvgRenderer, float]]] = [[]]
    left = 0.0
    for drawing in (typeset(term, colour) for term in _terms(latex)):
        if lines[-1] and (left + drawing.viewBoxF().width()) * _SMALLEST > width:
            lines.append([])
            left = _INDENT
        lines[-1].append((drawing, left))
        left += drawing.viewBoxF().width() + _TERM_GAP
    pieces, bounds = list[tuple[QSvgRenderer, QRectF]](), QRectF()
    for line in lines:
        # In a view box, the baseline is at 0.
        baseline = (bounds.bottom() + _LINE_GAP if pieces else 0) - min(each.viewBoxF().top() for each, _ in line)
        for drawing, left in line:
            box = drawing.viewBoxF()
            pieces.append((drawing, QRectF(QPointF(left, baseline + box.top()), box.size())))
            bounds |= pieces[-1][1]
    return SetFormula(pieces, bounds.size() * _SMALLEST, _SMALLEST)
