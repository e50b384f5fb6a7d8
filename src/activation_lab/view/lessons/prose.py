"""A lesson's words on screen. The rich text is made here, and whatever an author typed is escaped."""

import html
import math
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QCursor, QImage, QPainter
from PySide6.QtWidgets import QFrame, QLabel, QToolTip, QWidget

from activation_lab.core.text.spoken import spoken
from activation_lab.files import manual
from activation_lab.model.lessons.markup import Paragraph, TextSpan, paragraphs
from activation_lab.view.help.commands import show_term
from activation_lab.view.look import look
from activation_lab.view.typeset import TYPESET_PIXELS, typeset
from activation_lab.view.widgets.basics import STRETCH, Button, column, label, plain_tooltip, row, unsized

_MATHS_SIZE = 1.12
"""Of the type around it, whose small letters are taller."""
_TALL = 1.5
"""In lines. A taller picture, such as a fraction's, gets a taller line."""
_WIDEST_MATHS, _DEFINITION_WIDTH = 210, 280
_Flag = Qt.TextInteractionFlag


class Prose(QLabel):
    """Wraps, and is hidden while it has nothing to say."""

    def __init__(self, kind: str = "") -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._paragraphs: tuple[Paragraph, ...] = ()
        unsized(self)
        self.linkActivated.connect(self._define)
        self.linkHovered.connect(self._hint)
        look().changed.connect(self._render)

    def say(self, words: str, markup: bool = False, lead: str = "") -> None:
        """`lead` is plain text that opens the first paragraph."""
        said = paragraphs(words, markup) if words else ()
        if lead and said and not said[0].listed:
            said = (Paragraph((TextSpan("words", f"{lead} "), *said[0].spans)), *said[1:])
        elif lead:
            said = (Paragraph((TextSpan("words", lead),)), *said)
        if said != self._paragraphs:
            self._paragraphs = said
            self._render()
        self.setVisible(bool(said))

    def sentence(self) -> str:
        """As it would be read aloud."""
        lines = (
            "".join(spoken(span.text) if span.kind == "maths" else span.text for span in paragraph.spans)
            for paragraph in self._paragraphs
        )
        return "\n".join(lines)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._render()

    def _render(self) -> None:
        said = self._paragraphs
        kinds = {span.kind for paragraph in said for span in paragraph.spans}
        rich = bool(kinds - {"words"}) or len(said) > 1 or any(paragraph.listed for paragraph in said)
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setText("".join(map(self._block, said, range(len(said)))) if rich else self.sentence())
        self.setAccessibleName(self.sentence() if rich else "")
        linked = "term" in kinds
        links = _Flag.LinksAccessibleByMouse | _Flag.LinksAccessibleByKeyboard
        self.setTextInteractionFlags(links if linked else _Flag.NoTextInteraction)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if linked else Qt.FocusPolicy.NoFocus)

    def _block(self, paragraph: Paragraph, index: int) -> str:
        words, gap = "".join(map(self._inline, paragraph.spans)), round(6 * look().theme.scale) if index else 0
        # A formula's picture has empty room below it, which must not push the lines apart.
        line = self.fontMetrics().lineSpacing() + 1
        tall = any(self._maths(span.text).height > _TALL * line for span in paragraph.spans if span.kind == "maths")
        spacing = "" if tall else f"line-height:{line}px; -qt-line-height-type:fixed"
        if paragraph.listed:
            cell = f'<td><p style="{spacing}">'
            return f'<table style="margin-top:{gap}px" cellspacing="0"><tr>{cell}•&nbsp;&nbsp;{cell}{words}</table>'
        return f'<p style="margin:{gap}px 0 0 0; {spacing}">{words}</p>'

    def _maths(self, latex: str) -> "_Picture":
        theme = look().theme
        sizes = self.fontInfo().pixelSize(), self.fontMetrics().xHeight(), _WIDEST_MATHS * theme.scale
        return _picture(latex, theme.roles["text"], *sizes, self.devicePixelRatioF())

    def _inline(self, span: TextSpan) -> str:
        theme = look().theme
        if span.kind == "maths":
            return self._maths(span.text).html
        if span.kind == "term":
            return f'<a href="{quote(span.term)}" style="color:{theme.roles["accent"]}">{html.escape(span.text)}</a>'
        return html.escape(span.text)

    def _hint(self, link: str) -> None:
        QToolTip.showText(QCursor.pos(), plain_tooltip(manual.term(unquote(link)).definition) if link else "", self)

    def _define(self, link: str) -> None:
        QToolTip.hideText()
        below = self.mapFromGlobal(QCursor.pos()).y() + 12 if self.underMouse() else self.height()
        TermPopup(self, unquote(link)).show_at(self.mapToGlobal(QPoint(0, below)))


class TermPopup(QFrame):
    """A term of the glossary, over the step. Escape or a click elsewhere closes it."""

    def __init__(self, source: QWidget, name: str) -> None:
        super().__init__(source.window(), Qt.WindowType.Popup)
        self.setProperty("kind", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._source, self._name = source, name
        term = manual.term(name)
        self.words = label(term.definition, wrap=True)
        self.more = Button("Open the glossary", "Read this entry among the others.", self._open_glossary, "link")
        self.more.setAutoDefault(True)
        self.setAccessibleName(f"{term.heading}: {term.definition}")
        self.setLayout(column(label(term.heading, "title"), self.words, row(STRETCH, self.more), margins=(12, 8)))

    def show_at(self, corner: QPoint) -> None:
        width, room = round(_DEFINITION_WIDTH * look().theme.scale), self._source.window().geometry()
        self.ensurePolished()
        self.setFixedSize(width, self.heightForWidth(width))
        self.move(min(corner.x(), room.right() - width), min(corner.y(), room.bottom() - self.height()))
        self.show()
        self.more.setFocus()

    def _open_glossary(self) -> None:
        self.close()
        show_term(self._source, self._name)


class TintedProse(QFrame):
    """Tinted prose, with buttons beneath. Kinds: info, warning, good."""

    def __init__(self, kind: str, *buttons: Button) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.words = Prose("small")
        self.setLayout(column(self.words, *(row(each, STRETCH) for each in buttons), spacing=3, margins=(8, 5)))
        self.hide()

    def say(self, words: str, markup: bool = False, lead: str = "") -> None:
        self.words.say(words, markup, lead)
        self.setVisible(bool(words or lead))


class _Picture(NamedTuple):
    html: str
    height: int


@lru_cache(maxsize=256)
def _picture(latex: str, colour: str, type_size: int, x_height: int, widest: float, ratio: float) -> _Picture:
    try:
        drawing = typeset(latex, colour)
    except Exception:  # The typesetter has no error of its own for faulty LaTeX.
        return _Picture(html.escape(f"${latex}$"), 0)
    box = drawing.viewBoxF()
    scale = min(_MATHS_SIZE * type_size / TYPESET_PIXELS, widest / max(box.width(), 1))
    # Qt puts a picture's middle a quarter of the x-height above the baseline, which in a view box is at 0.
    lift = x_height / 4
    half = math.ceil(max(-box.top() * scale - lift, box.bottom() * scale + lift, 1))
    width, png = max(math.floor(box.width() * scale), 1), QBuffer()
    image = QImage(math.ceil(width * ratio), math.ceil(2 * half * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        drawing.render(painter, QRectF(0, half + lift + box.top() * scale, box.width() * scale, box.height() * scale))
    image.save(png, "PNG")  # type: ignore[call-overload]
    source = f"data:image/png;base64,{png.data().toBase64().toStdString()}"
    return _Picture(f'<img width="{width}" height="{2 * half}" style="vertical-align:middle" src="{source}">', 2 * half)
