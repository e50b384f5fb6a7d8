"""What a student has yet to answer."""

from collections.abc import Sequence

from activation_lab.core.errors import InputError
from activation_lab.core.text.typed_number import read_answer
from activation_lab.files.lesson_replay import untrained_start
from activation_lab.model.lessons.assignment import Item, items, objection
from activation_lab.model.lessons.lesson import Lesson

from .hand_in import Response


def still_to_do(handout: Lesson, responses: Sequence[Response]) -> list[tuple[Item, str]]:
    """Each with what it lacks. A handout cannot tell whether a task's goal is met, only whether it was tried."""
    return [(item, lack) for item in items(handout) if (lack := _lack(item, responses[item.index]))]


def runs_that_cannot_count(handout: Lesson, responses: Sequence[Response]) -> list[str]:
    """`handout` is the student's own, from `for_student`."""
    found = []
    for number, (step, response) in enumerate(zip(handout.step, responses, strict=True), start=1):
        if step.keep and response.state and response.tried:
            start = untrained_start(handout, step)
            try:
                words = objection(step, start, response.state.opened(step.page, start.experiment.table).lab)
            except InputError as error:
                words = str(error)
            if words:
                found.append(f"Step {number}. {step.title}: {words}")
    return found


def _lack(item: Item, response: Response) -> str:
    if item.kind == "task":
        return "" if response.tried else "not tried"
    offered = [answer.text for answer in item.step.answer]
    if not response.answer.strip() or (offered and response.answer not in offered):
        return "not answered"
    if item.kind == "number":
        try:
            read_answer(response.answer)
        except InputError:
            return "not a number"
    return ""
