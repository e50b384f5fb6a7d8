import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from activation_lab.view.look import look
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.cells import Cells, shortest


def test_only_zero_is_written_as_zero():
    assert [shortest(each) for each in (0, 0.004, -1e-9, 0.006, -0.25, 12.3)] == ["0", "≈0", "≈0", ".01", "−.25", "12"]


def test_numbers_lose_digits_before_their_type_gets_small(qapp):
    image, theme = QImage(220, 100, QImage.Format.Format_RGB32), look().theme
    with QPainter(image) as painter:
        canvas = Canvas(painter, QRectF(image.rect()), (-0.5, 4.5), (-0.5, 0.5), theme)
        Cells(np.array([[-0.155, -0.341, -0.0214, 0.00636, -0.068]]), 1.0).draw(canvas)
        assert painter.font().pixelSize() >= 11
