"""The About box, with what the app is made from and the licence texts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QLabel, QPlainTextEdit, QWidget

from activation_lab.assets import resource
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, column, explain, label, row

from .icons import app_icon

COMPONENTS = (
    ("Window", "Qt, PySide6, Shiboken6, ICU", "LGPL 3, Unicode"),
    ("Plots", "pyqtgraph, ContourPy, colorama", "MIT, BSD"),
    ("Maths", "NumPy with OpenBLAS, threadpoolctl", "BSD"),
    ("Formulas", "ziamath, ziafont, latex2mathml", "MIT"),
    ("Files", "msgspec, Tomli-W, CleverCSV, chardet, regex, packaging", "BSD, MIT, Apache"),
    ("Animations", "Pillow", "MIT-CMU"),
    ("Fonts", "DejaVu Sans, STIX Two Math", "Bitstream Vera, SIL OFL"),
    ("Language", "Python", "PSF"),
)
_FIRST_TEXT = "NOTICE"


def show_about(parent: QWidget) -> None:
    box = parent.findChild(QDialog, "about-box") or _about_box(parent)
    box.show()
    box.raise_()


def _about_box(parent: QWidget) -> QDialog:
    box = _dialog(parent, "about-box", "About Activation Lab")
    picture = QLabel()
    picture.setPixmap(app_icon().pixmap(56))
    words = column(
        label(f"Activation Lab {QApplication.applicationVersion()}", "headline"),
        label("See what activation functions do, and watch a network of them learn."),
        spacing=2,
    )
    table = QGridLayout()
    table.setHorizontalSpacing(18)
    for line, cells in enumerate(COMPONENTS):
        for place, (text, kind) in enumerate(zip(cells, ("muted", "small", "muted"), strict=True)):
            table.addWidget(label(text, kind), line, place)
    licences = Button("&Licences…", "Read the licence of each part.", lambda: _licence_reader(box).show())
    licences.setObjectName("licences-button")
    heading, buttons = row(picture, words, STRETCH, spacing=14), row(licences, STRETCH, _close_button(box))
    box.setLayout(column(heading, label("MADE WITH", "section"), table, buttons, spacing=12, margins=(20, 16)))
    return box


def _licence_reader(parent: QWidget) -> QDialog:
    box = _dialog(parent, "licence-reader", "Licences")
    names = sorted((path.stem for path in resource("licences").glob("*.txt")), key=str.casefold)
    choice = Combo("Licence", "Whose licence to read.")
    choice.setObjectName("licence-choice")
    choice.offer({name: name for name in (_FIRST_TEXT, *names)}, _FIRST_TEXT)
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setObjectName("licence-text")
    explain(text, "Licence text", "")

    def show_text(name: str) -> None:
        text.setPlainText(resource("licences", f"{name}.txt").read_text(encoding="utf-8", errors="replace"))

    choice.currentTextChanged.connect(show_text)
    show_text(_FIRST_TEXT)
    box.setLayout(column(choice, text, row(STRETCH, _close_button(box)), spacing=8, margins=(12, 12)))
    box.resize(880, 520)
    return box


def _dialog(parent: QWidget, name: str, title: str) -> QDialog:
    box = QDialog(parent)
    box.setObjectName(name)
    box.setWindowTitle(title)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def _close_button(box: QDialog) -> Button:
    button = Button("Close", "Close this box.", box.close, "primary")
    button.setDefault(True)
    return button
