"""How a function given in pieces is written."""


def cases(*rows: tuple[str, str]) -> str:
    """LaTeX for values, each with its condition."""
    return r"\begin{cases}" + r"\\".join(rf"{value}, & \quad {where}" for value, where in rows) + r"\end{cases}"
