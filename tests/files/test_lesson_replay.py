import pytest

import activation_lab as al
from activation_lab.files.lesson_file import parse_lesson
from activation_lab.files.lesson_replay import StepState
from activation_lab.model.lessons.lesson import Doing


def start(keys):
    lesson = parse_lesson("a.toml", f'title = "A"\n[[step]]\ntitle = "B"\ntext = "C"\n{keys}'.encode())
    return StepState.at_start(lesson, lesson.step[0])


def test_training_carries_on_to_the_epoch_that_is_named():
    state = start("train = 5").after(Doing(train=12)).after(Doing(press=("step",)))
    assert state.value("epoch") == 13
    assert state.value("test_loss") == pytest.approx(al.train(epochs=13).test_loss)


def test_the_probe_reads_the_curve():
    assert start("set = { weight = 2, bias = -3 }\nprobe = 1.5").value("probe_slope") == pytest.approx(0.5)


def test_presses_change_the_lab():
    state = start('page = "softmax"\npress = "logits_raise"')
    assert state.value("softmax.logits") == (1002, 1001, 1000.1)
    assert state.value("p1") == pytest.approx(0.659, abs=1e-3)


def test_a_race_has_readings_only_once_it_is_run():
    state = start('page = "compare"\nset = { compare = { activations = ["tanh"], seeds = 1, epochs = 5 } }')
    assert (state.value("race_finished"), state.value("tanh_loss")) == (0, None)
    alone = al.train(activation="tanh", epochs=5)
    assert state.after(Doing(press=("race",))).value("tanh_loss") == pytest.approx(alone.test_loss)
