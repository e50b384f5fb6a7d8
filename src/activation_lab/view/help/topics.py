"""Which part of the manual explains a widget."""

from PySide6.QtWidgets import QWidget

from activation_lab.files.manual import anchor, pages

_FUNCTION, _TRAINING = "workbench.md#the-function", "workbench.md#training"
BY_CONTROL = dict.fromkeys(("norm", "skip", "gated", "learn_parameter"), "layers.md") | {"formulas": "formulas.md"}
BY_MODULE = {
    "pages.workbench.function.formula_editor": "formulas.md",
    "pages.workbench.function": _FUNCTION,
    "training.paint_tools": "data.md#painting",
    "training": _TRAINING,
    "network": "workbench.md#inside-the-network",
    "documents.table_dialog": "data.md#tables",
    "documents": "experiment-files.md",
    "export": "export.md",
    "lessons": "lessons.md",
}
"""By where in `view` the class of the widget, or of one around it, is defined. The first match counts."""


def topic_of(widget: QWidget | None, page_key: str) -> str:
    """An address in the manual. If nothing nearer explains the widget, it is that of the page on show."""
    while widget is not None:
        module = type(widget).__module__.removeprefix("activation_lab.view.")
        by_module = (address for start, address in BY_MODULE.items() if module.startswith(start))
        if address := BY_CONTROL.get(widget.property("control")) or next(by_module, None):
            return address
        widget = widget.parentWidget()
    return _page_topic(page_key)


def _page_topic(key: str) -> str:
    """A page of the window has a file of its own, or a section of pages.md that starts with its name."""
    if f"{key}.md" in pages():
        return f"{key}.md"
    headings = (anchor(line[3:]) for line in pages()["pages.md"].splitlines() if line.startswith("## "))
    return next((f"pages.md#{each}" for each in headings if each.startswith(key)), "workbench.md")
