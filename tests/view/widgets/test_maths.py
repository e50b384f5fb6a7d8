import pytest

from activation_lab.app import application
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.view.widgets.maths import Maths


def shown(qtbot, latex, width):
    application()
    maths = Maths()
    qtbot.addWidget(maths)
    maths.set_latex(latex)
    maths.resize(width, 40)
    maths.show()
    qtbot.waitUntil(lambda: bool(maths.drawing or maths.toolTip()))
    return maths


@pytest.mark.parametrize("name", ["mish", "hardswish", "elu"])
def test_a_formula_wraps_and_is_never_smaller_than_the_body_type(qtbot, name):
    maths = shown(qtbot, f"da/dx = {BUILT_IN[name].slope_latex}", 170)
    assert maths.drawing.shrunk * 16 >= 13
    assert maths.drawing.size.width() <= 170.5 and maths.drawing.size.height() <= maths.sizeHint().height() + 0.5


def test_one_that_cannot_wrap_moves_whole_to_its_tooltip(qtbot):
    maths = shown(qtbot, r"\frac{1 + z + z^2 + z^3 + z^4}{2}", 60)
    assert maths.drawing is None and maths.toolTip().startswith("<img")


@pytest.mark.parametrize("latex", [r"\frac{", r"\left(", "x^"])
def test_faulty_latex_is_shown_as_typed(qtbot, latex):
    application()
    maths = Maths()
    qtbot.addWidget(maths)
    maths.set_latex(latex)
    maths.show()
    qtbot.waitUntil(lambda: maths._in_its_place == latex)
    assert maths.drawing is None and not maths.toolTip()
