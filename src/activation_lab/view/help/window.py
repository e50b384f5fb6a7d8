"""The help window: contents and a search on the left, a page on the right."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QMenuBar, QWidget

from activation_lab.files import manual
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import Button, Card, column, explain, label, row

from .keys import KEYS, keys_page
from .reader import Reader

_FIRST_SIZE = QSize(960, 680)


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget, bar: QMenuBar) -> None:
        super().__init__(parent)
        self.setObjectName("help-window")
        self.setWindowTitle("Activation Lab Help")
        first, *rest = manual.pages().items()
        self._pages = dict([first, (KEYS, keys_page(bar)), *rest])
        self.page = first[0]
        self._visited: list[tuple[str, int]] = []
        self.reader = Reader()
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([manual.title(text) for text in self._pages.values()])
        explain(self.contents, "Contents", "")
        self.search = QLineEdit(placeholderText="Search")
        explain(self.search, "Search", "Lists the pages that hold these words. Enter goes to the next match.")
        self._nothing = label("No page has these words.", "muted", wrap=True)
        self._nothing.hide()
        self.back = Button("Back", "Return to where you were.", self._go_back, "link")
        self.back.setEnabled(False)
        side, sheet = Card(width=230), Card()
        side.setLayout(column(row(self.search, self.back), self._nothing, self.contents, margins=(8, 8)))
        sheet.setLayout(row(self.reader, margins=(4, 4)))
        self.setLayout(row(side, sheet, spacing=8, margins=(8, 8)))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9))

        self.contents.currentRowChanged.connect(lambda number: self.open_at(list(self._pages)[number]))
        self.reader.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        look().changed.connect(self._restyle)

    def open_at(self, address: str) -> None:
        """Such as "glossary.md#epoch". An address outside the manual is ignored."""
        page, _, heading = address.partition("#")
        if (page := page or self.page) not in self._pages:
            return
        if not self.reader.document().isEmpty():
            self._visited.append((self.page, self.reader.verticalScrollBar().value()))
        self._show_page(page)
        self.reader.go_to(heading)

    def _follow(self, link: QUrl) -> None:
        self.open_at(link.toString())

    def _show_page(self, page: str, scrolled: int = 0) -> None:
        self.page = page
        self.reader.show_markdown(self._pages[page])
        self.reader.go_to("")
        self.reader.verticalScrollBar().setValue(scrolled)
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(list(self._pages).index(page))
        self.contents.blockSignals(False)
        self.back.setEnabled(bool(self._visited))

    def _go_back(self) -> None:
        self._show_page(*self._visited.pop())

    def _restyle(self) -> None:
        self._show_page(self.page, self.reader.verticalScrollBar().value())

    def _matching(self) -> list[str]:
        words = self.search.text().strip().lower()
        return [page for page, text in self._pages.items() if words in " ".join(text.lower().split())]

    def _filter(self) -> None:
        matching = self._matching()
        for number, page in enumerate(self._pages):
            self.contents.setRowHidden(number, page not in matching)
        self._nothing.setVisible(not matching)

    def _find_next(self) -> None:
        words, matching = self.search.text().strip(), self._matching()
        if words and matching and not self.reader.find(words):
            after = matching.index(self.page) + 1 if self.page in matching else 0
            self.open_at(matching[after % len(matching)])
            self.reader.find(words)
