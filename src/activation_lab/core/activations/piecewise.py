"""How a function given in pieces, or a multiple of one, is written."""

import re

_GROUP = re.compile(r"\\begin\{cases\}.*?\\end\{cases\}|\{[^{}]*\}|\([^()]*\)")


def cases(*rows: tuple[str, str]) -> str:
    """LaTeX for values, each with its condition."""
    lines = (rf"{value}, & \quad {where}" for value, where in rows)
    # LaTeX would take a row's opening square bracket for an option.
    return (
        r"\begin{cases}" + r"\\".join("{}" + line if line.startswith("[") else line for line in lines) + r"\end{cases}"
    )


def times(factor: str, latex: str) -> str:
    """LaTeX for a product, with brackets around a sum."""
    outermost, groups = latex, 1
    while groups:
        outermost, groups = _GROUP.subn("", outermost)
    if "+" not in outermost and "-" not in outermost:
        return rf"{factor} \cdot {latex}"
    tall = r"\frac" in latex or r"\begin" in latex
    return rf"{factor} \cdot \left[ {latex} \right]" if tall else rf"{factor} \cdot [{latex}]"
