from PySide6.QtWidgets import QApplication, QWidget

from activation_lab.model.settings import Number
from activation_lab.view.widgets.basics import column, scrolling
from activation_lab.view.widgets.number_control import NumberControl


def settle():
    for _ in range(6):
        QApplication.processEvents()


def test_a_slider_that_folds_in_the_width_of_the_scroll_bar_comes_to_rest(window):
    """With room for one line only, the bar makes the label fold, and a folded label needs the bar."""
    control = NumberControl(window.store, Number("Slope k", "", 0, 1), "k", print, default=0, sweeps=True)
    holder, area = QWidget(window), scrolling(column(control))
    area.setParent(holder)
    holder.resize(400, 200)
    area.resize(400, 200)
    holder.show()
    settle()
    one_line, heights = control.sizeHint().height(), set()
    for width in range(control.minimumSizeHint().width() + 20, 300):
        area.resize(100, one_line)
        settle()
        # As in a window, where one change brings several resizes before any is laid out.
        area.resize(300, one_line)
        area.resize(width, one_line)
        settle()
        heights.add(control.height())
        assert area.verticalScrollBar().isVisible() == (control.height() > one_line), width
    assert len(heights) == 2
