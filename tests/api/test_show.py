"""Opening the window from Python."""

import sys
from importlib import import_module

import pytest

import activation_lab as al
from activation_lab.app import build_window
from activation_lab.files import experiment_file

showing = import_module("activation_lab.api.show")


@pytest.fixture
def children(monkeypatch):
    started, start = [], showing.start_child
    monkeypatch.setattr(showing, "start_child", lambda name: started.append(start(name)) or started[-1])
    yield started
    for child in started:
        child.kill()
        child.wait()


def test_the_window_stays_open_and_no_file_is_made(children, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    al.show(al.train(epochs=2))
    assert children[0].poll() is None and not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_with_no_display_it_says_so(children, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(al.InputError, match=r"no display.*run\.save"):
        al.show(al.train(epochs=0, samples=20_000))
    assert children[0].returncode is not None


@pytest.mark.parametrize("rates", [[0.3], [1, 0.1]])
def test_the_compare_page_holds_the_very_runs(rates, qtbot, tmp_path):
    functions = [al.activation("leaky_relu", alpha=0.3), al.formula("a * sin(x)", a=2)]
    runs = al.compare(activations=functions, learning_rates=rates, seeds=2, seed=7, epochs=3, samples=40)
    lab, page, finished = showing._opening(runs)
    qtbot.addWidget(window := build_window(lab))
    window.show_page(page)
    race = window.page.race
    race.show_finished(finished)
    window.store.edit({"compare.shown_rate": rates[0]})
    assert race.finished and not race.running and window.store.work.origin.path is None
    assert [each.activation for each in race.statistics] == functions
    held = [result.metrics.test_loss for each in race.statistics for result in each.results]
    assert held == [run.test_loss for run in runs if run.learning_rate == rates[0]]
    experiment_file.save(path := tmp_path / "race.actlab", lab.experiment, lab.progress)
    assert experiment_file.load(path).experiment == lab.experiment


def test_the_depth_page_gets_the_same_stacks():
    stacks = al.depth(activations=["tanh", al.activation("elu", alpha=2)], layers=3, norm="rms", gain=2, seed=4)
    for given, expected in ((stacks, stacks), (stacks[1], stacks[1:])):
        lab, page, _ = showing._opening(given)
        settings = lab.experiment.depth
        assert (page, settings.stack) == ("depth", stacks[0].stack)
        assert list(map(lab.experiment.function, settings.activations)) == [each.flow.activation for each in expected]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"activations": ["relu"], "shapes": [2, 3]}, r"runs\[:1\]"),
        ({"activations": ["elu", al.activation("elu", alpha=2)]}, "one value of its parameter"),
        ({"activations": ["relu"], "seeds": 33}, "does not fit.*32"),
    ],
)
def test_a_race_that_the_page_cannot_hold_is_refused(settings, reason):
    with pytest.raises(al.InputError, match=reason):
        al.show(al.compare(**{"seeds": 1, "epochs": 1, "samples": 20} | settings))


def test_anything_else_is_refused():
    with pytest.raises(al.InputError, match="this is a str"):
        al.show("relu")
