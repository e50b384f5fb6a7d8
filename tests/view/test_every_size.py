"""Every page, view and lesson step, plain and presenting, fits every screen that the manual promises."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QWidget,
)

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.pages import PAGES
from activation_lab.view.look import look
from activation_lab.view.network.diagram import Diagram
from activation_lab.view.plots.plot import Plot
from activation_lab.view.presenting import scale_for

SCREENS = {
    "plain": [(1280, 640), (1280, 720), (1366, 768), (1920, 1080), (3840, 2160)],
    "presenting small": [(1024, 768), (1280, 640)],
    "presenting HD": [(1920, 1080)],
    "presenting 4K": [(3840, 2160)],
}
"""Those in one list share a type size. 1280 × 720 is 1920 × 1080 at 150 %."""
LEAST_TYPE, LEAST_SUBJECT = 11, QSize(420, 220)
LEAVES = (QLabel, QAbstractButton, QComboBox, QLineEdit, QSlider, QAbstractItemView, Plot, Diagram)


def name_of(widget):
    words = widget.text()[:30] if isinstance(widget, QLabel | QAbstractButton) else ""
    return widget.objectName() or words or widget.accessibleName() or type(widget).__name__


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def leaves_of(parent):
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            yield from [child] if isinstance(child, LEAVES) else leaves_of(child)


def seen_part(widget):
    """What its ancestors leave of it, and whether they cut off anything that scrolling would not bring back."""
    seen, cut, parent = box_of(widget), False, widget.parentWidget()
    while parent:
        room = box_of(parent)
        if isinstance(parent.parentWidget(), QScrollArea):
            cut |= seen.left() < room.left() or seen.right() > room.right()
        elif not seen.isEmpty():
            cut |= not room.contains(seen)
        seen, parent = seen & room, parent.parentWidget()
    return seen, cut


def text_is_clipped(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return bool(widget.text()) and widget.heightForWidth(widget.width()) > widget.height() + 1
    if isinstance(widget, QLabel | QAbstractButton) and widget.text():
        return widget.sizeHint().width() > widget.width() + 1 or widget.fontMetrics().height() > widget.height() + 1
    return False


def faults_in(window, size):
    if window.size() != size:
        yield f"the window grew to {window.size().toTuple()}"
    seen = {}
    for widget in leaves_of(window):
        seen[widget], cut = seen_part(widget)
        if cut:
            yield f"{name_of(widget)} is cut off"
        if text_is_clipped(widget):
            yield f"the text of {name_of(widget)} is clipped"
        if widget.fontInfo().pixelSize() < LEAST_TYPE:
            yield f"the type of {name_of(widget)} is too small"
    for first, second in combinations(seen, 2):
        shared = seen[first] & seen[second]
        if min(shared.width(), shared.height()) > 1:
            yield f"{name_of(first)} overlaps {name_of(second)}"


def subject_faults(window):
    """The subject is the highlighted plot, or else any one. A view of the Network page counts whole."""
    page, target = window.page, window.controls.target
    plots = [target] if isinstance(target, Plot) else [*page.findChildren(Plot), *page.findChildren(Diagram)]
    plots += [page.board.panels[name] for name in ("view", "chooser") if name in page.choice.shown]
    sizes = [each.size() for each in plots if each.isVisible()]
    if not any(size.expandedTo(LEAST_SUBJECT) == size for size in sizes):
        yield f"no plot is large enough: {[size.toTuple() for size in sizes]}"


def settle():
    for _ in range(4):
        QApplication.processEvents()


@pytest.fixture(params=SCREENS)
def inspect(request, window):
    """Gives the faults of what is on show, at each size. Nothing is painted, which saves most of the time."""
    sizes = [QSize(*each) for each in SCREENS[request.param]]
    if request.param != "plain":
        window.set_presenting(True)
        look().set_scale(scale_for(sizes[0]))
    window.centralWidget().setUpdatesEnabled(False)

    def faults(where, *more_checks):
        found = []
        for size in sizes:
            settle()
            window.resize(size)
            settle()
            faults = [*faults_in(window, size), *(fault for check in more_checks for fault in check(window))]
            found += [f"{where} at {size.toTuple()}: {fault}" for fault in faults]
        return found

    return faults


def test_every_page_and_view_fits(qtbot, window, inspect):
    faults = []
    for key in PAGES:
        window.show_page(key)
        setting = SETTINGS.get(f"{key}.view")
        for view in setting.options if setting else [""]:
            window.store.edit({f"{key}.view": view} if view else {})
            qtbot.waitUntil(lambda: not window.controllers.background.busy, timeout=60_000)
            faults += inspect(f"{key} {view}")
        if "settings" in window.page.choice.on_offer:
            window.page.choice.tick("settings")
            faults += inspect(f"{key} with its settings")
    assert not faults, "\n".join(faults)


def test_every_lesson_step_fits(qtbot, window, inspect):
    faults, player = [], window.lessons.player
    for number, lesson in enumerate(built_in_lessons(), start=1):
        window.lessons.start(lesson)
        for index, step in enumerate(lesson.step):
            if index:
                player.go(index)
            qtbot.waitUntil(lambda: not player.preparing, timeout=60_000)
            if step.answer:
                player.choose(0)
            faults += inspect(f"step {number}.{index + 1}", subject_faults)
    assert not faults, "\n".join(faults)


def test_the_inspection_notices_each_kind_of_fault(window):
    words = {"far": QRect(1360, 0, 40, 20), "squeezed": QRect(0, 0, 9, 20), "tiny": QRect(4, 4, 40, 20)}
    for text, box in words.items():
        label = QLabel(text, window.page, styleSheet="font-size: 8px" if text == "tiny" else "")
        label.setGeometry(box)
        label.show()
    expected = {"far is cut off", "the text of squeezed is clipped", "squeezed overlaps tiny"}
    assert {*expected, "the type of tiny is too small"} <= set(faults_in(window, window.size()))


def test_a_number_still_fits_its_field_after_the_type_grows(open_window, hands):
    window = open_window(bias=-0.93725)
    look().set_scale(scale_for(QSize(1920, 1080)))
    settle()
    field = hands(window)["bias-field"]
    assert field.text() == "−0.93725" and field.fontMetrics().horizontalAdvance(field.text()) < field.width()
