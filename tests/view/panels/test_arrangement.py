from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect

from activation_lab.view.panels.arrangement import above, beside, one, placed, pruned, shared_out


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9)), min_size=1, max_size=6), st.integers(0, 2000))
def test_room_is_shared_out_whole_and_nobody_goes_short(parts, spare):
    least, shares = map(list, zip(*parts, strict=True))
    sizes = shared_out(sum(least) + spare, least, shares)
    assert all(size >= need for size, need in zip(sizes, least, strict=True))
    assert sum(sizes) == sum(least) + spare * any(shares)


def test_a_panel_that_is_not_shown_leaves_its_room_to_its_neighbours():
    rule = beside(one("list", width=100), above(one("a", 3), one("b", 1), gap=0), gap=0)

    def boxes(*shown):
        return dict(placed(pruned(rule, shown), QRect(0, 0, 500, 400), lambda name, width: 10))

    assert boxes("list", "a", "b") == {
        "list": QRect(0, 0, 100, 400),
        "a": QRect(100, 0, 400, 300),
        "b": QRect(100, 300, 400, 100),
    }
    assert boxes("b") == {"b": QRect(0, 0, 500, 400)}
