import csv
import gc
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QMenu
from scipy.special import expit

import activation_lab as al
from activation_lab.controller.background import in_background
from activation_lab.model.pages import PAGES
from activation_lab.view.export import formats
from activation_lab.view.export.figure import Figure, exportable_in, placed
from activation_lab.view.look import look
from activation_lab.view.theme import LIGHT

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def trigger(window, name):
    window.findChild(QAction, f"{name}-action").trigger()


def columns(path):
    header, *rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    return dict(zip(header, np.array(rows, dtype=float).T, strict=True))


def test_an_svg_has_its_words_as_text_and_its_curve_in_the_right_place(qtbot, open_window, hands, tmp_path):
    ui = hands(window := open_window(weight=2, bias=-3, overlays=["relu"]))
    trigger(window, "export")
    ui.click("export-save-button")
    ui.name_file(tmp_path / "mine")
    qtbot.waitUntil((tmp_path / "mine.svg").exists)
    svg = (tmp_path / "mine.svg").read_text(encoding="utf-8")
    assert {"input x", "output a", "ReLU", "midpoint −b/w = 1.5", "Sigmoid, z = 2x − 3"} <= set(texts(svg))
    assert "Reset view" not in svg and "non-scaling-stroke" not in svg
    assert r"\frac{1}{1 + e^{-z}}" in ElementTree.fromstring(svg).find(f"{SVG}desc").text
    groups = ElementTree.fromstring(svg).iter(f"{SVG}g")
    thick = [each for each in groups if each.get("stroke") == "#0072b2" and float(each.get("stroke-width")) > 3]
    points = next(line for each in thick for line in each.iter(f"{SVG}polyline")).get("points")
    x, y = np.array(re.split("[ ,]", points.strip()), dtype=float).reshape(-1, 2).T
    np.testing.assert_allclose((y[0] - y) / (y[0] - y[-1]), expit(2 * np.interp(x, x[[0, -1]], [-8, 8]) - 3), atol=2e-3)


def test_a_png_is_large_and_white_even_from_the_dark_theme(qtbot, window, hands, tmp_path):
    look().choose("dark")
    ui = hands(window)
    trigger(window, "export")
    ui.click("export-png-button")
    ui.click("export-save-button")
    ui.name_file(tmp_path / "rate 0.03")
    qtbot.waitUntil((tmp_path / "rate 0.03.png").exists)
    image = QImage(str(tmp_path / "rate 0.03.png"))
    assert image.width() >= 2400 and image.pixelColor(2, 2).name() == "#ffffff"


def test_a_failed_save_says_why_and_keeps_the_dialog(qtbot, window, hands, tmp_path):
    trigger(window, "export")
    dialog = hands(window)["export-dialog"]
    dialog._save(tmp_path / "gone" / "figure.pdf")
    qtbot.waitUntil(dialog.error.isVisible)
    assert dialog.isVisible() and "no such folder" in dialog.error.text()


def test_a_plots_own_menu_copies_it(window, hands):
    plot = hands(window)["boundary-plot"]
    centre = plot.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, centre, plot.mapToGlobal(centre))
    QApplication.sendEvent(window, event)
    menu = window.findChild(QMenu, "plot-menu")
    menu.actions()[0].trigger()
    menu.close()
    image = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    assert image.pixelColor(image.rect().center()).name() != image.pixelColor(2, 2).name() == "#ffffff"


@pytest.mark.parametrize("page", PAGES)
def test_a_whole_page_holds_every_plots_title(window, page):
    window.show_page(page)
    QApplication.processEvents()
    figure = Figure([placed(each) for each in exportable_in(window.page)])
    assert len(figure.parts) >= (2 if page == "network" else 5)
    assert {part.title for part, _ in figure.parts} <= set(texts(formats.svg(figure, LIGHT)))
    assert b"/FontFile" in formats.pdf(figure, LIGHT)


def test_the_users_words_stay_text(open_window, hands, tmp_path):
    labels = ["<b>a</b>", "=1+1", "R&D"]
    (tmp_path / "t.csv").write_text("<i>,y,c\n" + "".join(f"{n}.5,{n % 5},{labels[n % 3]}\n" for n in range(30)))
    plot = hands(open_window(data=tmp_path / "t.csv", target="c"))["boundary-plot"]
    plot.title = "A character that XML forbids: \x01"
    assert {"<b>a</b>", "=1+1", "R&D", "<i>"} <= set(texts(formats.svg(Figure([placed(plot)]), LIGHT)))


def test_curve_values_and_the_loss_history_save_as_csv(open_window, hands, tmp_path):
    ui = hands(window := open_window(weight=2, bias=-3))
    trigger(window, "curve-values")
    ui.name_file(tmp_path / "curve.csv")
    curve = columns(tmp_path / "curve.csv")
    np.testing.assert_allclose(curve["a"], expit(2 * curve["x"] - 3))
    np.testing.assert_allclose(curve["da/dx"], 2 * expit(curve["z"]) * expit(-curve["z"]))
    run = al.train(epochs=5)
    window.store.change(lambda _: run.lab, "train")
    trigger(window, "loss-history")
    ui.name_file(tmp_path / "loss.csv")
    np.testing.assert_equal(columns(tmp_path / "loss.csv"), run.history)


def test_one_key_presents_and_escape_ends_it(qtbot, window):
    usual = window.tabs.fontMetrics().height()
    trigger(window, "present")
    assert window.isFullScreen() and look().theme.thickness > look().theme.scale > 1
    assert window.tabs.fontMetrics().height() > usual
    qtbot.keyClick(window.tabs, Qt.Key.Key_Escape)
    assert not window.isFullScreen() and window.tabs.fontMetrics().height() == usual


@pytest.mark.parametrize("page", PAGES)
def test_presenting_fits_a_small_projector(window, page):
    window.show_page(page)
    look().set_scale(1.25)
    QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1366 and window.minimumSizeHint().height() <= 768


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_the_figure_command_needs_no_display(tmp_path, suffix, start):
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    words = [sys.executable, "-m", "activation_lab", "figure", "--formula", "-x^2", "-o", f"f.{suffix}"]
    done = subprocess.run(words, cwd=tmp_path, env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / f"f.{suffix}").read_bytes().startswith(start)


def test_the_api_draws_a_run_and_passes_refusals_on(tmp_path):
    run = al.train(dataset="three_blobs", epochs=7)
    al.figure(tmp_path / "f.svg", run, plots=["map", "confusion"])
    assert {"Sigmoid on Three blobs, epoch 7", "true class"} <= set(texts((tmp_path / "f.svg").read_bytes()))
    with pytest.raises(ValueError, match="needs classes"):
        al.figure(tmp_path / "f.svg", dataset="wave", plots="confusion")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "f.jpg"], "must end in"),
        (["-o", "nowhere/f.svg"], "no such folder"),
        (["-o", "f.svg", "--plots", "los"], "'loss'"),
        (["-o", "f.csv", "--plots", "loss"], "no loss history"),
        (["-o", "t.csv", "--data", "t.csv"], "being read"),
    ],
)
def test_the_figure_command_refuses_in_one_line(command, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    status, _, errors = command("figure", *words)
    assert (status, errors.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in errors


def test_every_font_in_an_svg_falls_back_to_sans_serif(window):
    svg = formats.svg(Figure([placed(each) for each in exportable_in(window.page)]), LIGHT)
    fonts = {each.get("font-family") for each in ElementTree.fromstring(svg).iter() if each.get("font-family")}
    assert fonts and all(font.endswith("'DejaVu Sans', Verdana, sans-serif") for font in fonts)


def test_garbage_is_not_collected_on_the_writing_thread():
    collecting = []
    in_background(lambda: collecting.append(gc.isenabled())).result()
    assert collecting == [False] and gc.isenabled()
