import signal
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtCore import QProcess
from PySide6.QtGui import QAction

import activation_lab as al
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.view.export.figure import Figure
from activation_lab.view.plots.scene import Scene

SMALL = "--size", "480x360", "--seconds", "1"


@pytest.fixture
def figure(command, qapp, tmp_path, monkeypatch):
    """Runs the command, and gives the file that it wrote."""
    monkeypatch.setenv("ACTIVATION_LAB_HOME", str(tmp_path))

    def draw(name, *words):
        status, _, errors = command("figure", "-o", tmp_path / name, *words)
        assert (status, errors) == (0, "")
        return tmp_path / name

    return draw


@pytest.fixture
def painted(monkeypatch):
    """The figures that are painted."""
    seen, paint = [], Figure.paint
    monkeypatch.setattr(Figure, "paint", lambda self, *rest: (seen.append(self), paint(self, *rest)))
    return seen


def words_in(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def frames_of(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB"), dtype=int) for frame in ImageSequence.Iterator(image)]


def open_dialog(window, ui, kind):
    window.findChild(QAction, "export-action").trigger()
    ui.click(f"export-{kind}-button")
    return ui["export-dialog"]


@pytest.mark.parametrize(("size", "pixels"), [("1601x899", (1601, 899)), ("16:9", (1600, 900)), ("", (2400, 2220))])
def test_a_png_has_exactly_the_pixels_asked_for(figure, size, pixels):
    assert frames_of(figure("f.png", *(["--size", size] if size else [])))[0].shape[1::-1] == pixels


@pytest.mark.parametrize(("width", "height"), [(320, 240), (1600, 900), (3840, 2160)])
def test_type_is_legible_at_any_size(figure, width, height):
    root = ElementTree.parse(figure("f.svg", "--plots", "function", "--size", f"{width}x{height}")).getroot()
    groups = [each for each in root.iter() if any(child.tag.endswith("text") for child in each)]
    zooms = [np.hypot(*map(float, each.get("transform")[7:].split(",")[:2])) for each in groups]
    least = min(float(each.get("font-size")) * zoom for each, zoom in zip(groups, zooms, strict=True))
    assert root.get("viewBox") == f"0 0 {width} {height}" and least >= max(11, height / 45)


def test_the_axis_ranges_are_those_given(figure):
    assert {"100", "110", "0.9"} <= set(words_in(figure("f.svg", "--x-range", "100,110", "--y-range", "0.9,1.1")))
    rows = figure("f.csv", "--x-range", "100,110").read_text(encoding="utf-8").splitlines()
    assert [float(row.partition(",")[0]) for row in (rows[1], rows[-1])] == [100, 110]


def test_over_time_covers_a_run_that_was_read_from_a_file(figure, painted, tmp_path):
    al.train(epochs=9, samples=20).save(tmp_path / "run.actlab")
    figure("f.svg", tmp_path / "run.actlab", "--plots", "over_time", "--epochs", "3")
    assert painted[0].caption.startswith("Epoch 0 → 12:") and "checkpoints" not in painted[0].caption


@pytest.mark.parametrize("hidden", ["2", "5"])
def test_space_holds_its_axes_through_training(figure, monkeypatch, hidden):
    ranges, paint = set(), Scene.paint_whole

    def noting_ranges(scene, *rest):
        ranges.add((scene.x_range, scene.y_range))
        paint(scene, *rest)

    monkeypatch.setattr(Scene, "paint_whole", noting_ranges)
    figure("s.gif", "--epochs", "5", "--hidden", hidden, "--samples", "40", "--plots", "space", *SMALL)
    assert len(ranges) == 1


def test_a_title_stays_text(figure):
    assert "<b>R&D</b> $x^2$" in words_in(figure("f.svg", "--title", "<b>R&D</b> $x^2$"))


@pytest.mark.parametrize("view", NETWORK_VIEWS)
def test_every_view_of_the_network_page_is_drawn_with_its_finding(figure, open_window, hands, painted, view):
    settings = {"activation": "relu", "samples": 40, "dataset": "wave" if view == "pieces" else "circle"}
    settings["gated"] = view == "gate"
    options = [f"--{name}={value}" for name, value in settings.items()]
    path = figure("f.svg", "--plots", view, *options)
    figure("g.svg", "--view", view, *options)
    window = open_window(**settings, **{"network.view": view})
    window.show_page("network")
    finding = window.page.views[view].caption()
    assert finding and finding in window.page.views[view].finding.words.text()
    assert [each.caption for each in painted] == [finding, finding]
    assert "".join(finding.split()) in "".join("".join(words_in(path)).split())


def test_any_setting_can_be_set(figure):
    assert "7.5" in words_in(figure("f.svg", "--page", "softmax", "--set", "softmax.logits=7.5,1"))


def test_a_sweep_moves_the_curve_over_still_axes_and_loops_cleanly(figure, painted):
    frames = frames_of(figure("s.gif", "--sweep", "bias=-4:4", "--plots", "function", *SMALL))
    turn = len(frames) // 2
    assert frames[0].shape == (360, 480, 3) and all((each[0] == 255).all() for each in frames)
    np.testing.assert_array_equal(frames[1:turn], frames[:turn:-1])
    assert (painted[-1].status, painted[-turn - 1].status) == ("Bias b = 4", "Bias b = −4")
    for index, bias in ((0, "-4"), (turn, "4")):
        scene = painted[index - turn - 1].parts[0].part.paint.__self__
        curve = max((each for each in scene.marks if hasattr(each, "width")), key=lambda each: each.width)
        np.testing.assert_allclose(curve.y, 1 / (1 + np.exp(-curve.x - float(bias))))
    # The y axis's ticks and caption.
    assert all((each[60:280, :45] == frames[0][60:280, :45]).all() for each in frames)


def test_a_linked_weight_keeps_its_sign_through_zero(figure, painted):
    figure("s.gif", "--sweep", "weight=-3:3", "--linked", "1,1", "--plots", "derivative", *SMALL)
    for each in painted[-13:]:
        assert each.parts[0].part.remark.endswith(each.status.removeprefix("Weight"))


@pytest.mark.parametrize("words", [("--sweep", "weight=0.1:30"), ("--epochs", "120", "--samples", "20")])
def test_axes_that_would_grow_hold_still_around_every_frame(figure, painted, words):
    figure("s.gif", *words, *SMALL)
    scenes = [each.parts[1].part.paint.__self__ for each in painted]
    ((x_range, y_range),) = {(scene.x_range, scene.y_range) for scene in scenes}
    assert y_range[1] >= 30 / 4 if "--sweep" in words else x_range[1] >= 120


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o f.gif", "needs something that changes"),
        ("-o f.png --sweep bias=0:1", ".gif"),
        ("-o f.csv --title x", "title"),
        ("-o f.gif --epochs 999999999 --size 4000x2000", "2,560"),
        ("-o f.gif --epochs 999999999 --seconds 31", "1 to 30"),
        ("-o f.gif --epochs 5 --page compare", "cannot be animated"),
        ("-o f.gif --sweep alpha=0:1 --size 400x400 --seconds 1", "changes nothing"),
        ("-o f.png --page workbench --size 300x200", "too small"),
        ("-o f.png --set depth.nrom=layer", "'depth.norm'"),
        ("-o f.png --set depth.norm", "KEY=VALUE"),
        ("-o f.png --view gradient", "'gradients'"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(figure, command, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    status, _, errors = command("figure", *words.split())
    assert (status, errors.count("\n"), list(tmp_path.iterdir())) == (2, 1, []) and cause in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console.")
def test_ctrl_c_leaves_the_old_file(tmp_path):
    (tmp_path / "f.gif").write_bytes(b"GIF89a old")
    words = [sys.executable, "-m", "activation_lab", "figure", "-o", "f.gif", "--sweep=bias=0:4", "--report-progress"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        next(line for line in child.stdout if int(line) > 25)
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate()
    assert (child.returncode, errors) == (130, b"activation-lab: interrupted\n")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"GIF89a old"]


def test_the_api_animates_training(tmp_path):
    al.figure(tmp_path / "t.gif", al.train(epochs=2), epochs=3, size=(480, 300), title="-x", plots="loss")
    assert [each.shape for each in frames_of(tmp_path / "t.gif")] == [(300, 480, 3)] * 4


def test_the_dialog_saves_the_size_and_title_that_it_shows(qtbot, window, hands, tmp_path):
    dialog = open_dialog(window, ui := hands(window), "svg")
    ui["export-title-field"].setText("<i>Mine</i>")
    dialog.shape.setCurrentIndex(dialog.shape.count() - 1)
    ui["export-size-field"].setText("90x90")
    ui.click("export-save-button")
    assert "from 200" in dialog.error.text()
    ui["export-size-field"].setText("1000 x 700")
    ui.click("export-save-button")
    ui.name_file(tmp_path / "f.svg")
    qtbot.waitUntil(dialog.isHidden)
    assert "<i>Mine</i>" in words_in(tmp_path / "f.svg")
    assert 'viewBox="0 0 1000 700"' in (tmp_path / "f.svg").read_text(encoding="utf-8")


def test_the_window_cancels_a_gif_then_makes_one_and_its_work_is_untouched(qtbot, open_window, hands, tmp_path):
    window, folder = open_window(linked=(1, 1)), tmp_path / "slides"
    folder.mkdir()
    lab, dialog = window.store.lab, open_dialog(window, ui := hands(window), "gif")
    assert dialog.minimumSizeHint().width() <= 1000 and dialog.minimumSizeHint().height() <= 560
    ui["export-seconds-field"].setText("1")
    ui.click("export-save-button")
    ui.name_file(folder / "cancelled")
    qtbot.waitUntil(lambda: ui["export-progress"].value() > 0, timeout=60_000)
    process = dialog.findChild(QProcess)
    ui.click("export-cancel-button")
    assert dialog.isVisible() and process.state() == QProcess.ProcessState.NotRunning
    ui.click("export-save-button")
    ui.name_file(folder / "sweep")
    qtbot.waitUntil(lambda: dialog.isHidden() or dialog.error.isVisible(), timeout=60_000)
    assert dialog.error.text() == "" and [each.name for each in folder.iterdir()] == ["sweep.gif"]
    frames = frames_of(folder / "sweep.gif")
    assert frames[0].shape == (720, 1280, 3) and len(frames) > 20
    assert window.store.lab is lab and window.store.undo_stack.count() == 0
