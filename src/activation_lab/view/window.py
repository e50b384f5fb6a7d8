"""The main window: tabs and menus above the current page, and one line of plain words below it."""

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSizePolicy, QStackedWidget, QTabBar

from activation_lab.controller.paths import preferences
from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.model.lab import Lab
from activation_lab.model.pages import PAGES
from activation_lab.view.widgets.basics import (
    STRETCH,
    as_control,
    boxed,
    column,
    explain,
    paint_once_settled,
    plain_tooltip,
    row,
    scroll_to,
)
from activation_lab.view.widgets.live_label import LiveLabel
from activation_lab.view.widgets.messages import ElidedLine

from .controls import Controls
from .menus import Menus
from .page import Controllers, Page
from .pages import build_page
from .styling import keep_children_styled, keep_styled
from .tab_order import follow_layout

_FIRST_SIZE = QSize(1366, 768)
_WORKER_IDLE_SECONDS = 30


class MainWindow(QMainWindow):
    first_painted = Signal()
    page_changed = Signal()
    readings_changed = Signal()
    closing = Signal()

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.setWindowTitle("Activation Lab")
        self.store = Store(lab, self)
        self.trainer = Trainer(self.store, self)
        self.controllers = Controllers(self.store, self.trainer, Worker(self, _WORKER_IDLE_SECONDS))
        self.pages: dict[str, Page] = {}
        self._painted = self._presenting = False

        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setObjectName("page-tabs")
        as_control(self.tabs, "pages")
        explain(self.tabs, "Pages", "")
        for info in PAGES.values():
            self.tabs.setTabToolTip(self.tabs.addTab(info.title), plain_tooltip(info.help))
        self._stack = QStackedWidget()
        self.summary = ElidedLine("muted")
        self.summary.setObjectName("summary-label")
        self.menu_bar = QMenuBar()
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.header_middle = row()
        """Room for one short line between the tabs and the menus."""
        top = row(self.tabs, STRETCH, self.header_middle, STRETCH, margins=(8, 0))
        top.addWidget(self.menu_bar, alignment=Qt.AlignmentFlag.AlignVCenter)
        header = boxed(top)
        header.setObjectName("header")
        self.notices = column(spacing=4)
        """Banners about the whole window go here, above the page."""
        self.body = row(self._stack, spacing=8)
        """The page, and any panel beside it."""
        self.controls = Controls(self, self.store, self.pages)
        self._summary_place = LiveLabel(self.summary)
        foot = row(self._summary_place, STRETCH, self.controls.reveal_button, margins=(6, 0))
        foot.setStretch(0, 1)
        below = column(self.notices, self.body, foot, spacing=5)
        below.setContentsMargins(8, 8, 8, 5)
        below.setStretch(1, 1)
        central = boxed(column(header, below, spacing=0))
        self.setCentralWidget(central)
        keep_children_styled(self, exception=central)
        keep_children_styled(central, exception=self._stack)
        self.menus = Menus(self, self.menu_bar, self.controllers, self.show_page, lambda: self.page, self.summary.say)

        self.tabs.currentChanged.connect(lambda index: self.show_page(list(PAGES)[index]))
        self.first_painted.connect(self.trainer.warm_up)
        self.store.preparation.busy_changed.connect(self._show_wait)
        self.show_page(next(iter(PAGES)))
        self._restore_geometry()
        self.setFocus()

    @property
    def page_key(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        return self.pages[self.page_key]

    def show_page(self, key: str) -> None:
        if key not in self.pages:
            page = self.pages[key] = build_page(key, self.controllers)
            page.summary_changed.connect(self._show_summary)
            page.summary_changed.connect(self.readings_changed)
            page.readings_changed.connect(self.readings_changed)
            page.page_wanted.connect(self.show_page)
            page.choice.set_presenting(self._presenting)
            if self._painted:
                paint_once_settled(self._stack)
            self._stack.addWidget(page)
            keep_styled(page)
        self.tabs.setCurrentIndex(list(PAGES).index(key))
        for page in self.pages.values():
            # A stack is as wide as its widest page, unless those out of sight give up their say.
            policy = QSizePolicy.Policy.Preferred if page is self.pages[key] else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        if self._stack.isAncestorOf(self.focusWidget()) and self._stack.currentWidget() is not self.pages[key]:
            self.setFocus()  # Qt would hand it to the new page's first button, for Space to press.
        self._stack.setCurrentWidget(self.pages[key])
        self._show_summary()
        self.page_changed.emit()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self._summary_place.setVisible(not presenting)
        for page in self.pages.values():
            page.choice.set_presenting(presenting)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.key() == Qt.Key.Key_Escape and self.page.choice.step_back()):
            super().keyPressEvent(event)

    def _show_summary(self) -> None:
        self.summary.say("Preparing the data…" if self.store.preparation.busy else self.page.summary)

    def _show_wait(self) -> None:
        self._show_summary()
        if self.store.preparation.busy:
            self.setCursor(Qt.CursorShape.BusyCursor)
        else:
            self.unsetCursor()

    def _restore_geometry(self) -> None:
        stored = preferences().value("geometry")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.expandedTo(room * 0.8).boundedTo(room))
            if self.size() == room:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        follow_layout(self)
        moved = super().focusNextPrevChild(forwards)
        scroll_to(self.focusWidget() or self)
        return moved

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._announce_first_paint)

    def _announce_first_paint(self) -> None:
        if self.isVisible():
            self.first_painted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.store.preparation.finish()
        self.trainer.pause()
        self.closing.emit()
        preferences().setValue("geometry", self.saveGeometry())
        self.trainer.worker.close()
        self.controllers.background.close()
        super().closeEvent(event)
