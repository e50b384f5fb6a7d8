"""Paints the network with its weights on the links, and the numbers worked out so far in its neurons."""

from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from activation_lab.core.analysis.network.by_hand_steps import Phase, WorkingStep
from activation_lab.core.text.by_hand.notation import Notation, function_symbol
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import scaling_word
from activation_lab.view.theme import NEGATIVE, POSITIVE, Theme

from .lines import text_width

Place = tuple[int, int]
"""A column, where 0 holds the inputs, and a unit."""
_MOST_COLUMNS, _FEW_LINKS = 4, 8
_ALONG = (0.5, 0.3, 0.7)
"""Where on its link a weight may be printed, if it cannot stand before its neuron."""
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Sketch:
    def __init__(self, notation: Notation, position: int, rect: QRectF, theme: Theme) -> None:
        self._n, self._theme, self._rect = notation, theme, rect
        self._working, self._shown = notation.working, notation.plan.shown
        self._step, self._position = notation.plan.steps[position], position
        self._last = len(self._shown) - 1
        at = self._step.column or (0 if self._step.stage is Phase.GIVEN else self._last)
        first = max(min(at - 2, self._last + 1 - _MOST_COLUMNS), 0)
        self._columns = range(first, min(first + _MOST_COLUMNS, self._last + 1))
        self._links = [
            ((column - 1, source), (column, unit))
            for column in self._columns[1:]
            for unit, source in product(self._shown[column], self._shown[column - 1])
        ]
        width, height = rect.width() / theme.scale, rect.height() / theme.scale
        tallest = max(len(self._shown[column]) for column in self._columns)
        self._size = round(max(min(width / (19 * len(self._columns)), height / (3.3 * tallest + 2), 16), 9))
        roomy = len(self._links) <= _FEW_LINKS and len(self._columns) < _MOST_COLUMNS and width > 600
        self._digits = min(notation.digits, 4 if roomy else 3)
        """More would crowd out the links. The lines beneath have them all."""
        self._line = 1.25 * self._size * theme.scale
        self._rows = 3 if (rect.height() - self._line) / tallest > 3 * self._line + 8 else 2
        self.boxes = self._lay_out()
        """The column after the outputs holds the loss."""

    def _lay_out(self) -> dict[Place, QRectF]:
        rect, height = self._rect.adjusted(1, self._line + 2, -1, 0), self._rows * self._line + 4
        width = self._width("δ = −0.0" + "0" * max(self._digits, 4)) + 8
        # The loss, or the sign of more layers, needs less room before it than a layer's weights do.
        pitch = (rect.width() - 2 * width) / (len(self._columns) - 1 + 0.3)
        boxes = {}
        for order, column in enumerate(self._columns):
            units = self._shown[column]
            for row, unit in enumerate(units):
                middle = rect.top() + (row + 0.5) * rect.height() / len(units)
                boxes[column, unit] = QRectF(rect.left() + order * pitch, middle - height / 2, width, height)
        if self._last in self._columns:
            boxes[self._last + 1, 0] = QRectF(rect.right() - width, rect.center().y() - height / 2, width, height)
        return boxes

    def _width(self, text: str) -> float:
        return text_width(self._theme, text, self._size)

    def _number(self, value: float) -> str:
        return show(float(value), self._digits)

    def _reached(self, stage: Phase, place: Place) -> bool:
        """Where one neuron stands for its layer, the others keep pace with it."""
        plan = self._n.plan
        return any(
            (step.stage, step.column) == (stage, place[0]) and (step.unit == place[1] or not plan.whole)
            for step in plan.steps[: self._position + 1]
        )

    def paint(self, painter: QPainter, marked: set[Place]) -> None:
        """`marked` are the neurons that are linked, or under the pointer."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._theme.font(self._size))
        self._paint_headings(painter)
        self._paint_links(painter)
        for place, box in self.boxes.items():
            is_loss = place[0] > self._last
            current = self._step.stage in (Phase.LOSS, Phase.RESULT) if is_loss else place == self._current
            outline = "accent" if current else "text" if place in marked else "faint"
            painter.setPen(QPen(self._theme.colour(outline), self._theme.thickness * (1 + (outline != "faint"))))
            painter.setBrush(self._theme.colour("accent_soft" if current else "card"))
            painter.drawRoundedRect(box, 6, 6)
            texts = self._loss_texts() if is_loss else self._texts(place)
            for row, (text, colour) in enumerate(texts):
                top = box.center().y() + (row - len(texts) / 2) * self._line
                self._write(painter, QRectF(box.left(), top, box.width(), self._line), text, colour)

    @property
    def _current(self) -> Place | None:
        return (self._step.column, self._step.unit) if self._step.has_neuron else None

    def _write(self, painter: QPainter, box: QRectF, text: str, colour: str) -> None:
        if self._width(text) > box.width():
            text = QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(self._theme.colour(colour))
        painter.drawText(box, _CENTRE | Qt.TextFlag.TextDontClip, text)

    def _texts(self, place: Place) -> list[tuple[str, str]]:
        (column, unit), name = place, self._n.neuron(*place)
        if not column:
            return [(name, "muted"), (self._number(self._working.inputs[unit]), "text")]
        layer = self._working.layers[column - 1]
        texts = [(name, "muted")]
        if not self._reached(Phase.FORWARD, place):
            return [*texts, (f"b = {self._number(layer.own.bias[unit])}", "text")]
        texts.append((f"{'ŷ' if column == self._last else 'a'} = {self._number(layer.a[unit])}", "text"))
        if self._reached(Phase.BACKWARD, place):
            return [*texts[: self._rows - 1], (f"δ = {self._number(layer.delta[unit])}", "warning")]
        if self._rows > 2:
            texts.insert(1, (f"z = {self._number(layer.z[unit])}", "text"))
        return texts

    def _loss_texts(self) -> list[tuple[str, str]]:
        known = self._step.stage >= Phase.LOSS
        return [("loss", "muted"), (f"L = {self._number(self._working.loss) if known else '?'}", "text")]

    def _paint_headings(self, painter: QPainter) -> None:
        for column in self._columns:
            shown, size = self._shown[column], self._working.architecture.sizes[column]
            parts = [scaling_word(self._working.data) or "inputs"]
            if column:
                layer = self._working.layers[column - 1]
                extras = {"norm, ": layer.norm, function_symbol(layer): True, " × gate": layer.gate is not None}
                parts = ["".join(text for text, has in (extras | {" + skip": layer.skips}).items() if has)]
            parts += [f"{len(shown)} of {size:,}"] if len(shown) < size else []
            text, box = ", ".join(parts), self.boxes[column, shown[0]]
            width = self._width(text) + 2
            left = max(box.center().x() - width / 2, self._rect.left())
            self._write(painter, QRectF(left, self._rect.top(), width, self._line), text, "muted")
        if later := self._last + 1 - self._columns.stop:
            left = self.boxes[self._columns[-1], self._shown[self._columns[-1]][0]].right()
            room = QRectF(QPointF(left, self._rect.top()), self._rect.bottomRight())
            self._write(painter, room, f"… {later} more", "muted")

    def _between(self, source: Place, target: Place) -> QLineF:
        start, end = self.boxes[source], self.boxes[target]
        return QLineF(start.right(), start.center().y(), end.left(), end.center().y())

    def _in_use(self, source: Place, target: Place) -> bool:
        return target == self._current or (self._step.stage is Phase.BACKWARD and source == self._current)

    def _stacked_at(self, source: Place, target: Place) -> QRectF | None:
        """Where there is room, a neuron's weights stand in order before it, each at the end of its link."""
        sources, box = self._shown[source[0]], self.boxes[target]
        pitch = (self._rect.height() - self._line) / len(self._shown[target[0]]) / len(sources)
        if pitch < 0.9 * self._line:
            return None
        offset = (sources.index(source[1]) - (len(sources) - 1) / 2) * min(pitch, 1.1 * self._line)
        room = self._room()
        room.moveCenter(QPointF(box.left() - 0.8 * self._line - room.width() / 2, box.center().y() + offset))
        return room

    def _room(self) -> QRectF:
        """For a weight. It does not depend on the value, so none jumps about in training."""
        return QRectF(0, 0, self._width("−0.0" + "0" * self._digits), self._line - 2)

    def _paint_links(self, painter: QPainter) -> None:
        theme, layers = self._theme, self._working.layers
        labels, taken = [], list(self.boxes.values())
        for source, target in sorted(self._links, key=lambda link: not self._in_use(*link)):
            weight = float(layers[target[0] - 1].own.weights[target[1], source[1]])
            used, line, text = self._in_use(source, target), self._between(source, target), self._number(weight)
            colour = theme.colour(NEGATIVE if weight < 0 else POSITIVE, 1 if used else 0.3 if self._current else 0.7)
            painter.setPen(QPen(colour, theme.thickness * (1 + min(abs(weight), 2) / 2 + used)))
            if room := self._stacked_at(source, target):
                y = room.center().y()
                painter.drawPolyline([line.p1(), QPointF(room.left() - 6, y), QPointF(room.right() + 4, y), line.p2()])
            else:
                painter.drawLine(line)
                # Among so many crossing links, only those in use can be told apart.
                room = self._free_room(line, taken) if used else None
            if room:
                labels.append((room, text, "text" if used or not self._current else "muted"))
        if self._last in self._columns:
            painter.setPen(QPen(theme.colour("faint"), theme.thickness))
            for unit in self._shown[-1]:
                painter.drawLine(self._between((self._last, unit), (self._last + 1, 0)))
        for room, text, role in labels:
            box = QRectF(0, 0, self._width(text) + 9, room.height())
            box.moveCenter(room.center())
            painter.fillRect(box, theme.colour("card"))
            self._write(painter, box, text, role)

    def _free_room(self, line: QLineF, taken: list[QRectF]) -> QRectF | None:
        room = self._room()
        for along in _ALONG:
            room.moveCenter(line.pointAt(along))
            if not any(map(room.intersects, taken)):
                taken.append(room)
                return room
        return None

    def step_of(self, place: Place) -> int | None:
        """The position of this neuron's step in the present stage, if it has one."""
        stage = self._step.stage if self._step.has_neuron else Phase.FORWARD
        step = WorkingStep(Phase.LOSS) if place[0] > self._last else WorkingStep(stage, *place)
        return self._n.plan.steps.index(step) if step in self._n.plan.steps else None
