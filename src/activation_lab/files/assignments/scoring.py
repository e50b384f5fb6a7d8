"""Working out one hand-in's points from its answers and its stored states."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import msgspec

from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import EPOCH, LONGEST_HISTORY, TRAIN_LOSS
from activation_lab.core.text.typed_number import read_answer, show_answer
from activation_lab.files.lesson_replay import StepState, untrained_start
from activation_lab.model.lessons.assignment import Item, for_student, is_close, items, objection
from activation_lab.model.lessons.lesson import Lesson, NumberAnswer
from activation_lab.model.lessons.page_runs import seconds_to_read

from .hand_in import HandIn, Response, StoredState
from .handout import fingerprint, handout_of

MOST_SECONDS_FOR_A_STATE = 20
_MOST_UPDATES_BY_HAND = 100
_LOSS_TOLERANCE = 1e-3
"""Room for training in 32 bits."""


@dataclass(frozen=True)
class Score:
    points: float | None
    """None if it is left to the teacher."""
    given: str = ""
    expected: str = ""
    note: str = ""


class _TooSlowError(Exception):
    pass


class Scorer:
    def __init__(self, key: Lesson) -> None:
        self.key, self.items, self._handout = key, items(key), handout_of(key)
        self.fingerprint = fingerprint(self._handout)
        self._slow_states: dict[Hashable, StepState] = {}

    def scores(self, hand_in: HandIn) -> list[Score]:
        lesson = for_student(self.key, hand_in.student)

        return [self._score(item, hand_in.steps[item.index], lesson) for item in self.items]

    def _score(self, item: Item, response: Response, lesson: Lesson) -> Score:
        number = item.step.number
        if item.kind == "task" or (number and number.reading and response.answer.strip()):
            final = self._score_on(response.state, item, response, lesson)
            if item.kind == "task" or final.points or not response.state_when_answered:
                return final
            return self._score_on(response.state_when_answered, item, response, lesson)
        try:
            return _plain_score(item, response)
        except InputError as error:
            return Score(0, response.answer, note=str(error))

    def _score_on(self, stored: StoredState | None, item: Item, response: Response, lesson: Lesson) -> Score:
        given = "" if item.kind == "task" else response.answer.strip()
        if stored is None:
            return Score(0, given, note="No run is stored." if given else "")
        try:
            state = self._verified(lesson, item.index, stored)
            if item.kind != "task" and (number := item.step.number):
                return _number_score(item, number, given, state.value(number.reading))
            met = state.meets(item.step)
            return Score(item.points * met, "met" if met else "not met")
        except InputError as error:
            return Score(0, given, note=str(error))
        except _TooSlowError:
            return Score(None, given, note="The stored set-up would take too long to work out again.")

    def _verified(self, lesson: Lesson, index: int, stored: StoredState) -> StepState:
        """Raises InputError for a state that the step does not allow, or that contradicts itself."""
        step = lesson.step[index]
        start = untrained_start(lesson, step)
        state = stored.opened(step.page, start.experiment.table)
        if words := objection(self._handout.step[index], start, state.lab):
            raise InputError(words)
        if (state.raced or step.page != "compare") and seconds_to_read(step.page, state.lab) > MOST_SECONDS_FOR_A_STATE:
            raise _TooSlowError
        if step.page in ("compare", "depth"):
            # Races and deep stacks are slow, and many students leave the same one.
            return self._slow_states.setdefault(_set_up_of(state), state)
        if step.page != "softmax":
            _check_history(state)
        return state


def _set_up_of(state: StepState) -> Hashable:
    experiment = state.lab.experiment
    data_seed = experiment.data_seed if state.page == "compare" else 0
    settings = msgspec.json.encode(msgspec.structs.replace(experiment, table=None, data_seed=data_seed))
    return state.page, state.raced, settings, experiment.table_in_use


def _plain_score(item: Item, response: Response) -> Score:
    given, step = response.answer.strip(), item.step
    if not given:
        return Score(0)
    if item.kind == "text":
        return Score(None, given)
    if step.number:
        return _number_score(item, step.number, given, step.number.answer)
    right = [answer.text.strip() for answer in step.answer if answer.right]
    if given not in (answer.text.strip() for answer in step.answer):
        return Score(None, given, " or ".join(right), "The answer is not one of those in the key.")
    return Score(item.points * (given in right), given, " or ".join(right))


def _number_score(item: Item, number: NumberAnswer, given: str, expected: float | None) -> Score:
    if not isinstance(expected, int | float):
        raise InputError(f"The stored run has no {number.reading}.")
    right = is_close(number, read_answer(given, number.percent), expected)
    return Score(item.points * right, given, show_answer(expected, number.percent, 4))


def _check_history(state: StepState) -> None:
    """The epoch, the count of updates, the loss history and the weights must tell one story."""
    lab, progress = state.lab, state.lab.progress
    history, epoch = progress.history, progress.epoch
    batches = math.ceil(lab.data.train_count / lab.experiment.batch_size)
    # Painting points, which counts as an edit, also changes how many batches make an epoch.
    rebatched = any(words.startswith(("batch", "edit")) for _, words in progress.marks)
    if not rebatched and not 0 <= progress.steps - epoch * batches <= _MOST_UPDATES_BY_HAND:
        raise InputError("The stored epoch does not match the number of updates.")
    if not 0 < epoch < LONGEST_HISTORY:
        return
    if len(history) < epoch or history[-1, EPOCH] != epoch:
        raise InputError("The stored epoch does not match the loss history.")
    loss, edited_since = state.value("train_loss"), any(at == epoch for at, _ in progress.marks)
    # Setting a learnt parameter back to its starting value leaves no mark.
    if loss is None or edited_since or lab.experiment.learn_parameter:
        return
    if not math.isclose(loss, history[-1, TRAIN_LOSS], rel_tol=_LOSS_TOLERANCE, abs_tol=1e-6):
        raise InputError("The stored weights do not give the stored loss on this student’s data.")
