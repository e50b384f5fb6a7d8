"""The hand-in of a student who does every step as the teacher's file does."""

from activation_lab.files.lesson_replay import StepState
from activation_lab.model.lessons.assignment import for_student, student_key
from activation_lab.model.lessons.lesson import Lesson, Step

from .hand_in import FORMAT, VERSION, HandIn, Response, StoredState
from .handout import fingerprint, handout_of


def model_hand_in(key: Lesson, student: str) -> HandIn:
    lesson = for_student(key, student)
    steps = tuple(_response(lesson, step) for step in lesson.step)
    saved = "2030-01-01T12:00:00.000"
    return HandIn(FORMAT, VERSION, key.title, fingerprint(handout_of(key)), student, student_key(student), saved, steps)


def _response(lesson: Lesson, step: Step) -> Response:
    start = StepState.at_start(lesson, step)
    end = start.after(step.show_me)
    answer = next((each.text for each in step.answer if each.right), step.why)
    if number := step.number:
        value = end.value(number.reading) if number.reading else number.answer
        answer = f"{100 * value} %" if number.percent and value is not None else str(value)
    return Response(step.title, answer, tried=True, state=StoredState.of(end, start.lab.experiment.table))
