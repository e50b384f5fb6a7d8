"""Which changes flag a step, with no window."""

import pytest

from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import after_setting, built_in_lessons, parse_lesson
from activation_lab.files.lesson_replay import StepState
from activation_lab.model.editing import edited
from activation_lab.model.lessons.departures import SetUp, describe
from activation_lab.model.lessons.lesson import Doing

CURVES = 'panels = ["sliders", "function"]\n'
TRAIN = 'task = "Go"\ngoal = { epoch = { at_least = 3 } }\nshow_me = { train = 3 }\n'
SOFTMAX = 'page = "softmax"\nset = { softmax.logits = [1.5, 0] }\nhighlight = "logit1"\n'
OVERLAY = (
    'set = { activation = "tanh", overlays = ["sigmoid"] }\nhighlight = "activation"\ntask = "Tick"\n'
    'goal = { overlays = { includes = "arctan" } }\nshow_me = { set = { overlays = ["sigmoid", "arctan"] } }\n'
)


def set_up_of(lesson, step):
    start = StepState.at_start(lesson, step).lab
    return SetUp.of(lesson, step, start, after_setting(start, step.show_me.set))


def written(keys, version=2):
    lesson = parse_lesson(
        "a.toml", f'version = {version}\ntitle = "A"\n[[step]]\ntitle = "B"\ntext = ""\n{keys}'.encode()
    )
    return set_up_of(lesson, lesson.step[0])


def done(lab, **doing):
    return StepState("workbench", lab).after(Doing(**doing)).lab


@pytest.mark.parametrize(
    ("keys", "changes", "flagged"),
    [
        (CURVES + 'highlight = "bias"', {"bias": 2}, ()),
        (CURVES + 'highlight = "bias"', {"bias": 2, "weight": 2}, ("weight",)),
        (CURVES + 'free = ["weight"]', {"weight": 2}, ()),
        (CURVES + 'highlight = "bias"\nkeep = "bias"', {"bias": 2}, ("bias",)),
        (CURVES, {"x_range": (-1, 1), "log_derivative": True, "overlays": ["tanh"]}, ()),
        (CURVES, {"noise": 0.3, "depth.layers": 3, "alpha": 0.5}, ()),
        (CURVES + 'set = { activation = "softplus" }', {"beta": 3}, ("parameters.softplus",)),
        (CURVES + "set = { log_derivative = true }", {"log_derivative": False}, ("log_derivative",)),
        (OVERLAY, {"overlays": ["sigmoid", "arctan", "relu"]}, ()),
        (OVERLAY, {"overlays": ["arctan"]}, ("overlays",)),
        (OVERLAY, {"activation": "sigmoid"}, ("activation",)),
        (SOFTMAX, {"softmax.logits": [4, 0], "noise": 0.2}, ()),
        (SOFTMAX, {"softmax.logits": [4, 2]}, ("logit2",)),
        (SOFTMAX, {"softmax.logits": [1.5, 0, 0]}, ("softmax.logits",)),
        (TRAIN, {"dataset": "blobs", "hard_map": True, "weight": 3}, ("dataset",)),
        ('page = "compare"', {"activation": "relu", "learning_rate": 1}, ("learning_rate",)),
        ('page = "depth"', {"learning_rate": 1, "depth.gain": 2, "depth.view": "units"}, ("depth.gain",)),
    ],
)
def test_a_setting_flags_a_step_that_it_bears_on_unless_the_step_is_about_it(keys, changes, flagged):
    set_up = written(keys)
    assert set_up.departures(after_setting(set_up.start, changes)) == flagged


def test_training_and_edits_flag_only_a_step_that_shows_the_network_and_asks_for_neither():
    for keys, by_training, by_editing in (
        ('panels = ["map"]', ("training",), ("hand_edits",)),
        ('panels = ["map"]\ntrain = 2', ("training",), ("hand_edits",)),
        (TRAIN, (), ("hand_edits",)),
        ('set = { linked = [1, 1] }\nhighlight = "bias"', ("training",), ()),
        ('free = ["training", "hand_edits"]', (), ()),
        (CURVES, (), ()),
    ):
        set_up = written(keys)
        start = set_up.start
        assert set_up.departures(done(start, train=4)) == by_training, keys
        assert set_up.departures(start.with_parameters(start.progress.parameters + 1)) == by_editing, keys


def test_a_step_that_begins_trained_is_flagged_by_starting_over_but_not_by_a_leak():
    set_up = written('set = { activation = "relu" }\ntrain = 3\nhighlight = "leak"')
    leaky = set_up.start.with_leak()
    assert set_up.departures(leaky) == ()
    assert set_up.departures(done(leaky, press=("reset",))) == ("restart",)


def test_moving_alpha_past_a_change_of_initialisation_is_no_edit_of_the_weights():
    for first in ("leaky_relu", "tanh"):
        set_up = written(f'set = {{ activation = "{first}" }}\npanels = ["map"]\nfree = ["alpha", "activation"]')
        lab = after_setting(after_setting(set_up.start, {"activation": "leaky_relu"}), {"alpha": 1})
        assert (lab.progress.parameters != lab.config.start().parameters).any()
        assert set_up.departures(lab) == ()


def test_a_step_of_the_first_format_that_asks_nothing_is_never_flagged():
    for keys, flagged in (("", ()), (TRAIN, ("noise",))):
        set_up = written(keys, version=1)
        assert set_up.departures(after_setting(set_up.start, {"noise": 0.2})) == flagged


def test_the_changes_are_named_as_on_screen():
    assert describe(("noise", "parameters.softplus", "logit2")) == "You changed Noise, β and logit 2"
    assert describe(("noise", "seed", "l1", "l2")) == "You changed Noise, Seed and more"


@pytest.mark.parametrize("lesson", built_in_lessons(), ids=lambda lesson: lesson.title)
def test_no_built_in_step_is_flagged_by_its_own_solution_or_by_a_cosmetic_change(lesson):
    for step in lesson.step:
        set_up = set_up_of(lesson, step)
        doing = step.show_me
        epoch = min(doing.train, set_up.start.progress.epoch + 1)
        solved = done(set_up.start, set=doing.set, press=doing.press, train=epoch)
        zoomed = solved.changed_to(edited(solved.experiment, {"y_range": (-2, 2), "network.turn": 30}))
        assert [set_up.departures(lab) for lab in (set_up.start, solved, zoomed)] == [(), (), ()], step.title


def test_an_unknown_name_in_free_is_refused():
    with pytest.raises(InputError, match="step 1, key free"):
        written('free = "wieght"')
