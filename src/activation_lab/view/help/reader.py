"""One page of the manual, set for reading."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QFontDatabase,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QFrame, QTextBrowser

from activation_lab.files.manual import anchor
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import explain, with_native_keys

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class Reader(QTextBrowser):
    """It follows no link itself, and loads nothing."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("help-text")
        self.setFrameShape(QFrame.Shape.NoFrame)
        explain(self, "Help page", "")
        self.document().setDocumentMargin(20)
        self.document().setUndoRedoEnabled(False)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        return None

    def show_markdown(self, markdown: str) -> None:
        self.document().setMarkdown(with_native_keys(markdown), _MARKDOWN)
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        for block in self._blocks():
            _space(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        edit.endEditBlock()

    def go_to(self, heading: str) -> None:
        """Put the heading with this anchor at the top; without one, the start of the page."""
        headings = (each for each in self._blocks() if each.blockFormat().headingLevel())
        block = next((each for each in headings if anchor(each.text()) == heading), self.document().firstBlock())
        self.setTextCursor(QTextCursor(block))
        layout = self.document().documentLayout()
        layout.documentSize()  # Finishes the layout, which Qt otherwise does a piece at a time.
        self.verticalScrollBar().setValue(round(layout.blockBoundingRect(block).top()) - 20)

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))


def _space(block: QTextBlock) -> None:
    cursor, shape = QTextCursor(block), block.blockFormat()
    if shape.headingLevel() > 1:
        shape.setTopMargin(20)
    elif shape.hasProperty(QTextFormat.Property.BlockCodeLanguage):
        shape.setBackground(look().theme.colour("band"))
        shape.setNonBreakableLines(False)
    elif not (cursor.currentTable() or (block.textList() and block.next().textList())):
        shape.setBottomMargin(9)
    cursor.setBlockFormat(shape)
    for run in block.textFormats():
        style = run.format
        if style.isAnchor():
            style.setForeground(look().theme.colour("accent"))
        elif style.fontFixedPitch() or shape.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            style.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
            style.setProperty(QTextFormat.Property.FontPixelSize, look().theme.font(13).pixelSize())
        else:
            continue
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(block.position() + run.start + run.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(style)


def _rule(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorderCollapse(True)
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(look().theme.colour("border"))
    shape.setCellPadding(5)
    shape.setTopMargin(6)
    shape.setBottomMargin(10)
    table.setFormat(shape)
