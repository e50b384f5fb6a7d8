"""Seconds for whole tasks, through the API, the command line and, for tables and the race, the window."""

import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from measuring import open_window, seconds, table, wait, write_table
from PySide6.QtWidgets import QWidget

import activation_lab as al
from activation_lab.assets import resource
from activation_lab.files.assignments.hand_in import write_hand_in
from activation_lab.files.assignments.handout import EXAMPLE, read_key
from activation_lab.files.assignments.model_hand_in import model_hand_in
from activation_lab.view.documents.commands import FileCommands
from activation_lab.view.lessons.assignment.marks_dialog import MarksDialog

RANGE = {"learning_rates": "auto"}
SHEET = {"shapes": "none/2/4/8/4,4/8,8", "datasets": "circle,xor,wave", "seeds": 1, "epochs": 200}
TASKS = {
    "Train the default network for 200 epochs": ("train", {}),
    "Load a table of 300 rows and 9 columns": ("train", {"data": "300.csv", "epochs": 0}),
    "Load a table of 200,000 rows and 9 columns": ("train", {"data": "200000.csv", "epochs": 0}),
    "Race 40 runs at one rate": ("compare", {}),
    "Race the default 400 runs, over ten rates": ("compare", RANGE),
    "A lab sheet of 72 set-ups, 200 epochs each": ("compare", SHEET),
    "Draw the curves to SVG": ("figure", {"file": "figure.svg"}),
    "Draw a 4-second sweep at 1280 × 720 to GIF": ("figure", {"file": "sweep.gif", "sweep": "bias=-4:4"}),
}


def through_api(command, options):
    return getattr(al, command)(**{"path" if name == "file" else name: value for name, value in options.items()})


def through_command_line(command, options):
    words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    subprocess.run([sys.executable, "-m", "activation_lab", command, *words], check=True, capture_output=True)


def through_window(window, name):
    window.findChild(FileCommands).open_table(Path(name).absolute())
    use = window.findChild(QWidget, "table-use-button")
    while not use.isEnabled():
        wait(0.005)
    use.click()
    while use.isVisible():
        wait(0.005)


def race_in_window(window):
    window.page.work_out()
    while window.page.race.running:
        wait(0.005)


def mark_in_window(window, key, folder):
    dialog = MarksDialog(window, key, folder)
    while dialog.job.running:
        wait(0.005)
    dialog.reject()


def marking_row(window):
    key, folder = resource(*EXAMPLE), Path("hand-ins").absolute()
    folder.mkdir()
    for number in range(300):
        write_hand_in(folder / f"{number}.handin", model_hand_in(read_key(key), f"Student {number}"), durable=False)
    words = [sys.executable, "-m", "activation_lab", "lesson", "mark", key, folder]
    ways = partial(subprocess.run, words, check=True, capture_output=True), partial(mark_in_window, window, key, folder)
    return "Mark 300 hand-ins of the example assignment", "", *(f"{seconds(way):.2f}" for way in ways)


def rows(window):
    for name, (command, options) in TASKS.items():
        ways = [partial(through_api, command, options), partial(through_command_line, command, options)]
        ways += [partial(through_window, window, options["data"])] if "data" in options else []
        if options is RANGE:
            window.store.edit({"dataset": "circle"})  # The large table is still in use.
            window.show_page("compare")
            wait(1)
            ways.append(partial(race_in_window, window))
        yield name, *[*(f"{seconds(way):.2f}" for way in ways), ""][:3]
    yield marking_row(window)


window = open_window()
with tempfile.TemporaryDirectory() as folder, chdir(folder):
    for count in (300, 200_000):
        write_table(f"{count}.csv", count)
    table(["Seconds", "API", "Command line", "Window"], rows(window))
    print(f"The sweep’s GIF takes {Path('sweep.gif').stat().st_size / 1e6:.1f} MB.")
window.close()
