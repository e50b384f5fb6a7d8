import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.errors import InputError
from activation_lab.files.sources import open_lab
from activation_lab.model.figures import animation
from activation_lab.model.figures.animation import sweep_animation, training_animation
from activation_lab.model.figures.settings import read_size, read_title
from activation_lab.model.figures.sweep import read_sweep


def swept(text, epochs=0, seconds=4, **settings):
    lab = open_lab(None, settings)
    return sweep_animation(lab, read_sweep(text, lab.experiment), epochs, seconds, lambda _: None).frames


def number_in(caption):
    return float(caption.rpartition("= ")[2].replace("−", "-"))


@pytest.mark.parametrize(
    ("text", "settings", "value_of"),
    [
        ("bias=-4:4", {}, lambda lab: lab.neuron.bias),
        ("weight=3:−0,5", {}, lambda lab: lab.neuron.weight),
        ("bias=-1:1", {"linked": (1, 2)}, lambda lab: al.Run(lab).layers[0][1][1]),
        ("weight=0.5:3", {"linked": (1, 2)}, lambda lab: np.linalg.norm(al.Run(lab).layers[0][0][1])),
        ("alpha=0:0.5", {"activation": "leaky_relu"}, lambda lab: -lab.neuron.activation(-1.0)),
        ("k=1:3", {"formula": "k*x"}, lambda lab: lab.neuron.activation(1.0)),
        ("temperature=0.01:100", {}, lambda lab: lab.experiment.softmax.temperature),
        ("softmax.logits.2=-3:3", {}, lambda lab: lab.experiment.softmax.logits[1]),
        ("hidden.1=1:4", {}, lambda lab: len(al.Run(lab).layers[0][1])),
    ],
)
def test_each_frames_caption_is_its_value_and_the_loop_lasts_as_asked(text, settings, value_of):
    frames = swept(text, seconds=3, **settings)
    values = [number_in(frame.caption) for frame in frames]
    np.testing.assert_allclose([value_of(frame.lab()) for frame in frames], values, atol=1e-12)
    ends = [number_in(each.replace(",", ".")) for each in text.partition("=")[2].split(":")]
    assert [values[0], values[-1]] == ends and (np.diff(values) * (ends[1] - ends[0]) > 0).all()
    assert sum(frame.milliseconds for frame in [*frames, *frames[1:-1]]) == 3000


def test_a_sweep_of_what_training_depends_on_trains_each_frame():
    for frame in swept("learning-rate=0.01:1", epochs=2, seconds=1)[::4]:
        alone = al.train(learning_rate=number_in(frame.caption), epochs=2)
        np.testing.assert_array_equal(frame.lab().progress.parameters, alone.lab.progress.parameters)


@pytest.mark.parametrize(("epochs", "seconds"), [(1, 1), (7, 4), (130, 4)])
def test_training_frames_are_the_run_at_their_epochs(epochs, seconds):
    frames = training_animation(open_lab(None, {"samples": 20}), epochs, seconds, lambda _: None).frames
    assert (frames[0].caption, frames[-1].caption) == ("Epoch 0", f"Epoch {epochs}")
    assert sum(frame.milliseconds for frame in frames) == 1000 * seconds
    assert min(frame.milliseconds for frame in frames) >= 40
    middle = frames[len(frames) // 2]
    alone = al.train(samples=20, epochs=int(middle.caption.split()[1]))
    np.testing.assert_array_equal(middle.lab().progress.parameters, alone.lab.progress.parameters)


def test_a_run_that_diverges_ends_there_and_says_so():
    lab = open_lab(None, {"dataset": "wave", "activation": "linear", "learning_rate": 10})
    frames = training_animation(lab, 500, 4, lambda _: None).frames
    assert frames[-1].caption == f"Epoch {frames[-1].lab().progress.epoch}, after which training diverged"


def test_a_large_network_gets_fewer_frames(monkeypatch):
    lab = open_lab(None, {"samples": 20})
    monkeypatch.setattr(animation, "_MOST_BYTES_OF_WEIGHTS", 5 * lab.progress.parameters.nbytes)
    frames = training_animation(lab, 40, 4, lambda _: None).frames
    assert [frame.caption for frame in frames] == [f"Epoch {epoch}" for epoch in range(0, 41, 10)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bias", "NAME=FROM:TO"),
        ("bias=1:2:3", "NAME=FROM:TO"),
        ("bais=0:1", "'bias'"),
        ("bias=2:2", "two different ends"),
        ("bias=nan:1", "Bias"),
        ("activation=0:1", "cannot be swept"),
        ("temperature=0:1", "Temperature"),
        ("softmax.logits.4=0:1", "list of 3"),
        ("beta=0:1", "no parameter"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        swept(text)


def test_sizes_and_titles_are_read_as_people_write_them():
    assert {read_size(each) for each in ("1600x900", "1600 × 900", "1600X900", (1600, 900), "16:9")} == {(1600, 900)}
    assert read_title(" a\n<b>\x00& \udcff") == "a <b> & ?"
    for bad in ("1600", "-5x900", "1e3x900", "199x900", "8001x900", (1600.5, 900)):
        with pytest.raises(InputError):
            read_size(bad)
