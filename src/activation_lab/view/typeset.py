"""LaTeX to vector drawings. It takes 10 to 50 ms a formula, so results are kept."""

import re
from functools import lru_cache

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer


@lru_cache(maxsize=256)
def _svg(latex: str) -> str:
    # Importing the typesetter takes as long as drawing the whole window, so it waits until needed.
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2 symbols.
    # It would space the minus of σ(−z) like that of 1 − z.
    latex = re.sub(r"([(=,]\s*)-", r"\1{-}", latex)
    drawing = ziamath.Latex(latex, size=TYPESET_PIXELS, color="currentColor").svg()
    # Written to SVG or PDF, Qt's idea of no outline comes out black, which would make every formula bold.
    return drawing.replace("<svg ", '<svg stroke="white" stroke-opacity="0" ', 1)


TYPESET_PIXELS = 16


def typeset(latex: str, colour: str) -> QSvgRenderer:
    """A drawing whose `viewBoxF()` is its size at a type size of TYPESET_PIXELS."""
    return QSvgRenderer(QByteArray(_svg(latex).replace("currentColor", colour).encode()))
