"""The course map: the lessons in their chapters, with the student's progress and what each needs first."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from activation_lab.controller.lesson_records import last_opened, record_of
from activation_lab.core.text.grammar import counted, listed
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.course import chapters, up_next
from activation_lab.model.lessons.lesson import Lesson
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import STRETCH, Button, Card, column, explain, label, row

_SIZE = QSize(660, 760)
_NUMBER = Qt.ItemDataRole.UserRole


class _LessonTree(QTreeWidget):
    def moveCursor(self, action: QTreeWidget.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """The keys pass over the chapters' headings."""
        index, ways = super().moveCursor(action, modifiers), QTreeWidget.CursorAction
        if not index.isValid() or index.parent().isValid():
            return index
        beyond = self.indexAbove(index) if action == ways.MoveUp else self.indexBelow(index)
        return beyond if beyond.isValid() and action != ways.MoveLeft else self.currentIndex()


class CourseMap(QDialog):
    def __init__(self, parent: QWidget, start: Callable[[Lesson], None]) -> None:
        super().__init__(parent)
        self.setObjectName("course-map")
        self.setWindowTitle("Course map")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._course, self._start = built_in_lessons(), start
        self._records = {lesson.title: record_of(lesson) for lesson in self._course}
        self._numbers = {lesson.title: number for number, lesson in enumerate(self._course, start=1)}
        self.tree = _LessonTree()
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.tree.setHeaderLabels(["Lesson", "Progress", "Needs first"])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        explain(self.tree, "Lessons", "")
        self.about = label(wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setMinimumHeight(round(54 * look().theme.scale))
        self.go = Button("Start", "Open the chosen lesson.", self._open, "primary")
        done = sum(record.finished for record in self._records.values())
        self.total = label(f"{done} of {counted(len(self._course), 'lesson')} done", "muted")
        sheet = Card()
        sheet.setLayout(row(self.tree, margins=(6, 6)))
        buttons = row(self.total, STRETCH, Button("Close", "Close the course map.", self.reject), self.go)
        layout = column(sheet, self.about, buttons, spacing=8, margins=(12, 12))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize((_SIZE * look().theme.scale).boundedTo(parent.size() * 0.92))
        self.tree.currentItemChanged.connect(self._describe)
        self.tree.itemActivated.connect(self._open)
        self._fill()

    def _fill(self) -> None:
        suggested = up_next(self._course, self._records, last_opened()) or self._course[0]
        bold, line = self.font(), self.fontMetrics().lineSpacing()
        bold.setBold(True)
        for name, lessons in chapters(self._course):
            heading = QTreeWidgetItem(self.tree, [name or "Lessons"])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setFont(0, bold)
            heading.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)
            heading.setSizeHint(0, QSize(0, round(1.8 * line)))
            heading.setExpanded(True)
            for lesson in lessons:
                number, record = self._numbers[lesson.title], self._records[lesson.title]
                needs = (
                    f"{self._numbers[each]}{' ✓' if self._records[each].finished else ''}" for each in lesson.needs
                )
                item = QTreeWidgetItem(
                    heading, [f"{number}. {lesson.title}", record.describe(lesson), ", ".join(needs)]
                )
                item.setSizeHint(0, QSize(0, round(1.35 * line)))
                item.setData(0, _NUMBER, number)
                if lesson is suggested:
                    self.tree.setCurrentItem(item)

    def _chosen(self) -> Lesson | None:
        item = self.tree.currentItem()
        number = item.data(0, _NUMBER) if item else None
        return self._course[number - 1] if number else None

    def _describe(self) -> None:
        lesson = self._chosen()
        self.go.setEnabled(lesson is not None)
        if lesson is None:
            self.about.clear()
            return
        record = self._records[lesson.title]
        missing = [f"“{title}”" for title in lesson.needs if not self._records[title].finished]
        advice = f"\nIt builds on {listed(missing)}, which you have not finished." if missing else ""
        self.about.setText(f"{lesson.summary} {counted(len(lesson.step), 'step')}.{advice}")
        self.go.setText("Take again" if record.complete(lesson) else "Continue" if record.describe(lesson) else "Start")

    def _open(self) -> None:
        if lesson := self._chosen():
            self.accept()
            self._start(lesson)
