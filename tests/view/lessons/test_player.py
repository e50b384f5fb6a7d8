import hashlib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

import activation_lab as al
from activation_lab.controller.lesson_records import record_of
from activation_lab.controller.paths import preferences
from activation_lab.files.lesson_file import built_in_lessons, parse_lesson
from activation_lab.view.lessons.commands import Lessons
from activation_lab.view.lessons.course_map import CourseMap
from activation_lab.view.lessons.prose import TermPopup

LEFT = Qt.MouseButton.LeftButton


def named(window, name):
    return window.findChild(QWidget, name)


def written(keys, version=2, title="Mine"):
    return parse_lesson("a.toml", f'version = {version}\ntitle = "{title}"\n[[step]]\ntitle = "One"\n{keys}'.encode())


@pytest.fixture
def lessons(window):
    return window.findChild(Lessons)


def test_the_first_lesson_is_offered_once(qtbot, open_window):
    window = open_window()
    qtbot.mouseClick(named(window, "dismiss-offer-button"), LEFT)
    assert not named(window, "first-lesson-button").isVisible()
    assert not named(open_window(), "first-lesson-button").isVisible()


def test_a_lesson_gives_the_students_own_work_back(qtbot, window, lessons):
    window.store.change(lambda _: al.train(activation="tanh", bias=2, epochs=7).lab, "train")
    own = window.store.lab
    qtbot.mouseClick(named(window, "first-lesson-button"), LEFT)
    assert lessons.player.lesson.title == "How bias and weight shift the sigmoid"
    lessons.start(written('text = ""\nset = { activation = "linear" }'))
    assert (window.store.own.lab, window.store.experiment.activation) == (own, "linear")
    qtbot.mouseClick(lessons.panel.leave, LEFT)
    assert window.store.lab is own
    assert named(window, "bias-slider").isEnabled()
    assert not lessons.panel.isVisible()


def test_a_wrong_answer_is_explained_and_the_goal_is_met_with_the_real_slider(qtbot, window, lessons):
    lessons.start(built_in_lessons()[0])
    panel, slider = lessons.panel, named(window, "bias-slider")
    qtbot.mouseClick(panel.next, LEFT)
    assert not named(window, "weight-slider").isEnabled()
    assert named(window, "highlight-ring").geometry().contains(slider.mapTo(window, slider.rect().center()))
    buttons = panel.choices.answers[:3]
    qtbot.waitUntil(lambda: len({each.y() for each in buttons}) == 3 and min(each.height() for each in buttons) > 10)
    shown = sorted(range(3), key=lambda index: buttons[index].y())
    assert shown == lessons.player.answer_order
    qtbot.mouseClick(panel.choices.answers[0], LEFT)
    assert panel.choices.wrong.words.text().startswith("Not quite: “Left”. A negative bias lowers z")
    assert panel.choices.right.words.text().startswith("The answer is “Right”. x now has to make up")
    for _ in range(2):
        qtbot.keyClick(slider, Qt.Key.Key_PageDown)
    qtbot.waitUntil(panel.outcome.isVisible)
    assert "b = −2 put it at 2" in panel.outcome.words.text()


def test_steps_are_repeatable_and_progress_is_remembered(qtbot, open_window):
    window = open_window()
    lessons = window.findChild(Lessons)
    lessons.start(built_in_lessons()[0])
    lessons.player.go(2)
    at_first = window.store.experiment
    lessons.player.show_me()
    window.store.edit({"activation": "relu", "hidden": (9,)})
    qtbot.mouseClick(lessons.panel.restart, LEFT)
    lessons.player.go(2)
    assert (window.store.experiment, lessons.player.met) == (at_first, False)

    later = open_window().findChild(Lessons)
    later.menu.aboutToShow.emit()
    assert later.menu.actions()[0].text().endswith("1 of 6")
    later.menu.actions()[0].trigger()
    assert later.player.index == 2
    qtbot.mouseClick(later.panel.restart, LEFT)
    assert later.player.index == 0


def test_a_teachers_file_hides_controls_which_can_be_brought_back(qtbot, window, lessons, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'title = "<b>Mine</b>"\n[[step]]\ntitle = "One"\ntext = "<i>w</i> is {w}"\n'
        'hide = ["bias", "noise"]\nlock = "train"'
    )
    lessons.open_file(path)
    assert (lessons.panel.text.text(), lessons.panel.text.textFormat()) == ("<i>w</i> is 1", Qt.TextFormat.PlainText)
    assert not named(window, "bias-slider").isVisible()
    assert not named(window, "train-button").isEnabled()
    assert not window.menus.training.actions()[0].isEnabled()
    qtbot.mouseClick(named(window, "settings-button"), LEFT)
    qtbot.waitUntil(lambda: not named(window, "noise-slider").isVisible())
    qtbot.mouseClick(named(window, "reveal-button"), LEFT)
    assert named(window, "bias-slider").isVisible()
    assert named(window, "noise-slider").isVisible()
    assert named(window, "train-button").isEnabled()


def test_a_faulty_file_is_reported_and_changes_nothing(window, lessons, tmp_path):
    (tmp_path / "bad.toml").write_text('title = "x"\n[[step]]\ntitle = "One"')
    lessons.open_file(tmp_path / "bad.toml")
    assert "step 1" in lessons.problem.words.text()
    assert not window.store.in_lesson


def test_a_playground_links_hidden_controls_can_be_brought_back(qtbot, open_window):
    window = open_window("https://playground.tensorflow.org/#stepButton_hide=true&activation_hide=true")
    qtbot.waitUntil(lambda: not named(window, "step-button").isVisible())
    assert not named(window, "function-list").isVisible()
    qtbot.mouseClick(named(window, "reveal-button"), LEFT)
    assert named(window, "step-button").isVisible()
    assert not named(window, "reveal-button").isVisible()


def test_the_ring_is_round_the_very_control_and_a_lock_holds_against_reset(qtbot, window, lessons):
    lessons.start(built_in_lessons()[0])
    for step, name in ((0, "function-plot"), (3, "weight-slider")):
        lessons.player.go(step)
        control, ring = named(window, name), named(window, "highlight-ring")
        qtbot.waitUntil(
            lambda ring=ring, control=control: (
                ring.isVisible() and ring.geometry().contains(control.mapTo(window, control.rect().center()))
            )
        )
    assert not named(window, "bias-reset").isEnabled()


def test_a_steps_opening_words_keep_the_numbers_that_it_began_with(window, lessons):
    lessons.start(built_in_lessons()[0])
    lessons.player.go(2)
    window.store.edit({"weight": 3})
    assert "0.25 to begin with" in lessons.panel.text.sentence()


TO_97 = """text = ""
task = "Train."
goal = { test_accuracy = { at_least = 0.97 } }
show_me = { train = 300 }
done = "{test_accuracy:%} at epoch {epoch}."
"""


def test_at_full_speed_training_pauses_at_the_first_epoch_that_meets_the_goal(qtbot, window, lessons):
    lessons.start(written(TO_97))
    window.trainer.set_speed("Full speed")
    qtbot.mouseClick(named(window, "train-button"), LEFT)
    qtbot.waitUntil(lambda: lessons.player.met, timeout=30_000)
    epoch, history = window.store.lab.progress.epoch, al.train(epochs=300).lab.progress.history
    assert epoch == history[history[:, 3] >= 0.97][0, 0]
    assert not window.trainer.busy
    words = lessons.panel.outcome.words
    assert words.text().startswith("✓ 9") and words.text().endswith(f"at epoch {epoch}.")
    window.trainer.play(epoch + 5)
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch == epoch + 5, timeout=30_000)
    assert words.text().startswith("✓ Earlier") and words.text().endswith(f"at epoch {epoch}.")


def test_a_changed_set_up_is_named_holds_the_goal_back_and_can_be_reset(qtbot, window, lessons):
    lessons.start(built_in_lessons()[0])
    player, panel = lessons.player, lessons.panel
    player.go(1)
    player.choose(1)
    window.store.edit({"activation": "tanh", "bias": -2})
    assert panel.changed.words.text().startswith("You changed Activation, so")
    assert not player.met
    qtbot.waitUntil(lambda: panel.reset_step.height() > 10)
    qtbot.mouseClick(panel.reset_step, LEFT)
    assert (window.store.experiment.activation, panel.changed.isVisible(), player.chosen_answer) == (
        "sigmoid",
        False,
        1,
    )
    window.store.edit({"bias": -2, "y_range": (-1, 2)})
    assert player.met and not player.outcome_is_past
    window.store.edit({"bias": 1})
    assert player.outcome_is_past and not panel.changed.isVisible()


def test_a_rate_that_was_put_back_still_flags_the_run_that_it_trained(qtbot, window, lessons):
    lessons.start(written(TO_97))
    window.store.edit({"learning_rate": 0.001})
    window.trainer.step()
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch == 1, timeout=30_000)
    window.store.edit({"learning_rate": 0.1})
    assert lessons.player.departures == ("learning_rate",)


def test_an_old_file_counts_a_goal_reached_another_way_but_leaves_its_words_out(window, lessons):
    keys = (
        'text = "$x$ [[bias]]"\ntask = "Go"\ngoal = { midpoint = 2 }\nshow_me = { set = { bias = -2 } }\ndone = "−2."'
    )
    lessons.start(written(keys, version=1))
    assert (lessons.panel.text.text(), lessons.panel.text.textFormat()) == ("$x$ [[bias]]", Qt.TextFormat.PlainText)
    window.store.edit({"weight": 2, "bias": -4})
    assert lessons.player.met and "−2" not in lessons.panel.outcome.words.text()
    window.store.edit({"weight": 1, "bias": -2})
    assert lessons.panel.outcome.words.text() == "✓ −2."


def test_markup_never_lets_html_through_and_a_term_opens_by_keyboard(qtbot, window, lessons):
    lessons.start(written(r"text = '<b>An</b> [[<i>era|epoch]], $\sigma(z)$ and $\frac{$'"))
    text = lessons.panel.text
    assert "&lt;b&gt;An" in text.text() and "&lt;i&gt;era" in text.text() and text.text().count("<img") == 1
    text.setFocus()
    text.focusNextPrevChild(True)
    qtbot.keyClick(text, Qt.Key.Key_Return)
    definition = window.findChild(TermPopup)
    assert definition.words.text().startswith("One pass through all the training points")
    qtbot.keyClick(definition, Qt.Key.Key_Escape)
    assert not definition.isVisible() and lessons.player.lesson is not None


def test_finish_shows_the_recap_and_offers_the_next_lesson(qtbot, window, lessons):
    first, second = built_in_lessons()[:2]
    lessons.start(first)
    player, panel = lessons.player, lessons.panel
    player.go(5)
    player.show_me()
    qtbot.mouseClick(panel.next, LEFT)
    assert player.lesson is first and "slides the curve" in panel.text.sentence()
    assert panel.what_next.skipped.words.text() == "Steps 1, 2, 3, 4 and 5 are not done yet."
    assert second.title in panel.what_next.offer.words.text()
    qtbot.mouseClick(panel.back, LEFT)
    assert (player.index, player.finished, player.met) == (5, False, True)
    for _ in range(2):
        qtbot.mouseClick(panel.next, LEFT)
    assert player.lesson is second


def test_progress_from_0_1_shows_in_the_course_map_and_stays_with_its_steps(qtbot, window, lessons):
    first = built_in_lessons()[0]
    preferences().setValue(f"lessons/{hashlib.sha256(first.title.encode()).hexdigest()[:16]}-done", 0b111111)
    revised = written('text = ""', title=first.title)
    assert (record_of(revised).finished, record_of(revised).steps_done(revised)) == (True, 0)
    lessons.show_map()
    shown = window.findChild(CourseMap)
    assert shown.tree.topLevelItem(0).child(0).text(1) == "✓ Done"
    assert shown.total.text() == f"1 of {len(built_in_lessons())} lessons done"
    qtbot.mouseClick(shown.go, LEFT)
    assert lessons.player.lesson is built_in_lessons()[1]


def test_closing_words_get_the_numbers_that_a_page_works_out_after_the_goal_is_met(qtbot, window, lessons):
    keys = 'text = ""\npage = "depth"\ntask = "Skip."\ngoal = { depth.skip = true }\ndone = "{relu_gradient_ratio}"'
    lessons.start(written(f"{keys}\nset = {{ depth.layers = 50 }}"))
    window.store.edit({"depth.skip": True})
    qtbot.waitUntil(lambda: lessons.player.value("relu_gradient_ratio") is not None, timeout=60_000)
    qtbot.waitUntil(lambda: lessons.player.outcome == lessons.player.fill("{relu_gradient_ratio}"))
    assert not lessons.player.outcome_is_past


def test_train_to_belongs_to_the_work_in_which_it_was_typed(qtbot, window, lessons, hands):
    ui = hands(window)
    ui.type("train-to-field", "2")
    lessons.start(written('text = "Train."'))
    assert ui["train-to-field"].text() == ""
    ui.click("train-button")
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch > 2, timeout=20_000)
    lessons.player.leave()
    window.presenting.action.trigger()
    assert ui["train-to-field"].text() == "2" and ui["train-to-field"].isVisible()


def test_the_page_gives_no_advice_until_the_question_is_answered(window, lessons):
    answers = '[[step.answer]]\ntext = "Left"\nright = true\nwhy = "Yes."\n[[step.answer]]\ntext = "Right"\nwhy = "No."'
    lessons.start(written(f'text = "Look."\nset = {{ bias = 2 }}\nquestion = "Which way?"\n{answers}'))
    assert window.summary.text() == "" and not named(window, "advice-label").isVisible()
    lessons.player.choose(1)
    assert "moves the midpoint left" in window.summary.text()


def test_the_course_map_s_arrow_keys_go_from_lesson_to_lesson(qtbot, window, lessons):
    lessons.show_map()
    tree, count = window.findChild(CourseMap).tree, len(built_in_lessons())

    def after(key):
        qtbot.keyClick(tree, key)
        return int(tree.currentItem().text(0).partition(".")[0])

    assert [after(Qt.Key.Key_Down) for _ in range(count)] == [*range(2, count + 1), count]
    assert after(Qt.Key.Key_Left) == count
    assert [after(Qt.Key.Key_Up) for _ in range(count)] == [*range(count - 1, 0, -1), 1]
    assert after(Qt.Key.Key_Home) == 1
