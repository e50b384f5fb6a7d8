"""A figure's words stand without the window, and are whole."""

import pytest


@pytest.mark.parametrize(
    ("view", "settings", "advice"),
    [
        ("space", {"hidden": (3,)}, "Drag"),
        ("pieces", {"dataset": "curve", "norm": "layer"}, "Dragging"),
        ("by_hand", {}, "Step forward"),
        ("over_time", {}, "drag"),
    ],
)
def test_advice_on_using_the_window_stays_out_of_a_figure(open_window, view, settings, advice):
    window = open_window(**settings)
    window.show_page("network")
    window.store.edit({"network.view": view})
    shown = window.page.view
    assert advice in shown.finding.words.text() and advice not in shown.caption()


def test_a_figure_of_a_race_cuts_no_remark_short(command, tmp_path):
    path = tmp_path / "race.svg"
    sets = ["--set", "compare.seeds=2", "--set", "compare.epochs=2"]
    assert command("figure", "--page", "compare", *sets, "-o", path)[0] == 0
    text = path.read_text(encoding="utf-8")
    assert "median" in text and "…" not in text


def test_with_several_targets_space_and_compare_name_the_one_shown(open_window, tmp_path):
    path = tmp_path / "two.csv"
    path.write_text("u,v,height,mass\n" + "".join(f"{n},{n * n % 7},{n / 3},{n % 5 + 0.1}\n" for n in range(30)))
    window = open_window(path, target="height,mass", task="regression", map_output=2)
    window.show_page("network")
    assert "For mass, the prediction" in window.page.view.caption()
    window.show_page("compare")
    assert window.page.maps.tiles[0].map.remark.endswith("map of mass")
