"""A seeded walk through files, lessons, undo and relaunches, against a model of what each must hold.

WALK_ACTIONS and WALK_SEED set its length and course. Each bias, epoch count and table name occurs only once, so
each identifies a piece of work.
"""

import itertools
import os
import random
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from activation_lab.controller.documents import backups
from activation_lab.controller.documents.kept_work import recoverable
from activation_lab.core.data.table import Table
from activation_lab.files import experiment_file, session_file
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.files.sources import switch_to

ACTIONS, SEED = int(os.environ.get("WALK_ACTIONS", 400)), int(os.environ.get("WALK_SEED", 0))
ANSWER = QMessageBox.StandardButton


@dataclass(frozen=True)
class State:
    bias: float = 0
    epoch: int = 0
    table: str = ""
    in_use: bool = False

    @staticmethod
    def of(lab):
        table = lab.experiment.table
        return State(lab.experiment.bias, lab.progress.epoch, table.name if table else "", lab.data.table is table)

    @property
    def as_saved(self):
        return self if self.in_use else replace(self, table="")


@dataclass
class Model:
    state: State
    path: object = None
    undo: list = field(default_factory=list)
    """For each step: the state beyond it, the file name beyond it, and which of "epoch" and "path" it restores."""
    redo: list = field(default_factory=list)


class Walk:
    def __init__(self, launch, hands, folder):
        self.launch, self.hands, self.folder, self.random = launch, hands, folder, random.Random(SEED)
        self.window, self.numbers = launch(), itertools.count(1000)
        self.own = self.shown = Model(State())
        self.steps, self.files = {}, {}
        self.owed = set()
        """The epoch counts and table names that must be recoverable."""

    def move(self, state, declined=False):
        """Whatever leaves the screen is in its file, or was given up when asked, or is owed."""
        before, saved = self.shown.state, self.files.get(self.shown.path, State())
        if self.shown is self.own:
            if before.epoch not in (0, state.epoch, saved.epoch) and not declined:
                self.owed.add(before.epoch)
            if before.table not in ("", state.table, saved.table) and not (declined and before.in_use):
                self.owed.add(before.table)
        self.shown.state = state

    def push(self, state, *restores, declined=False):
        model = self.shown
        model.undo, model.redo = [*model.undo[-99:], (model.state, model.path, restores)], []
        self.move(state, declined)

    def swap(self, source, target):
        if source:
            model, (state, path, restores) = self.shown, source.pop()
            target.append((model.state, model.path, restores))
            self.move(state if "epoch" in restores else replace(state, epoch=model.state.epoch))
            if "path" in restores:
                model.path = path

    def undo(self):
        self.window.menus.undo.trigger()
        self.swap(self.shown.undo, self.shown.redo)

    def redo(self):
        self.window.menus.redo.trigger()
        self.swap(self.shown.redo, self.shown.undo)

    def edit(self):
        bias = next(self.numbers) / 10_000
        self.window.store.edit({"bias": bias})
        self.push(replace(self.shown.state, bias=bias))

    def train(self):
        store, epoch = self.window.store, next(self.numbers)
        store.advance(replace(store.lab.progress, epoch=epoch, history=store.lab.progress.history.copy()), None)
        self.shown.state = replace(self.shown.state, epoch=epoch)

    def new_data(self):
        self.window.trainer.new_data()
        self.push(replace(self.shown.state, epoch=0), "epoch")

    def use_table(self):
        self.leave()
        name, points = f"table {next(self.numbers)}", np.arange(40.0).reshape(20, 2)
        self.window.store.edit(switch_to(Table(name, points, np.arange(20.0) % 2, ("p", "q"), "kind", ("a", "b"))))
        self.push(replace(self.own.state, epoch=0, table=name, in_use=True), "epoch")

    def put_table_away(self):
        if self.shown.state.in_use:
            self.window.store.edit({"dataset": "circle"})
            self.push(replace(self.shown.state, epoch=0, in_use=False), "epoch")

    def save(self, command="save"):
        getattr(self.window.files, command)()
        path = self.shown.path
        if dialog := self.hands(self.window)["save-dialog"]:
            dialog.setOption(dialog.Option.DontConfirmOverwrite)
            dialog.selectFile(str(self.folder / f"{self.random.randrange(3)}.actlab"))
            path = Path(dialog.selectedFiles()[0])
            assert path.parent == self.folder
            dialog.accept()
        self.files[path] = self.shown.state.as_saved
        if self.shown is self.own:
            self.own.path = path

    def save_as(self):
        self.save("save_as")

    def open(self):
        path = self.random.choice([None, *self.files])
        if path:
            self.window.files.open(path)
        else:
            self.window.files.new()
        self.shown, question = self.own, self.hands(self.window)["unsaved-dialog"]
        answer = self.random.choice([ANSWER.Discard, ANSWER.Discard, ANSWER.Cancel]) if question else None
        if question:
            question.button(answer).click()
        if answer != ANSWER.Cancel:
            self.push(self.files.get(path, State()), "epoch", "path", declined=answer is not None)
            self.own.path = path

    def lesson(self):
        player = self.window.lessons.player
        if player.lesson:
            player.go(self.random.randrange(1, 4))
        else:
            self.window.lessons.start(built_in_lessons()[0])
        self.shown = self.steps.setdefault(player.index, Model(State.of(self.window.store.lab)))

    def leave(self):
        self.window.lessons.player.leave()
        self.shown = self.own

    def relaunch(self):
        self.window, self.steps = self.launch(), {}
        self.own = self.shown = Model(self.own.state, self.own.path)
        kept = [State.of(session_file.read_session(each.folder)[1]) for each in recoverable()]
        assert self.owed <= {each for state in [*kept, self.own.state] for each in (state.epoch, state.table)}

    def recover(self):
        if found := recoverable():
            kept = self.random.choice(found)
            state = State.of(session_file.read_session(kept.folder)[1])
            self.window.recovery.recover(kept)
            self.shown = self.own
            self.push(state, "epoch", "path")
            self.own.path = kept.about.path and Path(kept.about.path)
            self.owed -= {state.epoch, state.table}

    def check(self):
        store = self.window.store
        assert (State.of(store.lab), State.of(store.own.lab)) == (self.shown.state, self.own.state)
        assert self.window.files.document.origin.path == self.own.path
        assert {path: State.of(experiment_file.load(path)) for path in self.folder.iterdir()} == self.files
        if self.own.path and not self.window.isWindowModified():
            assert self.files[self.own.path] == self.own.state.as_saved


def test_files_and_kept_work_hold_what_the_model_says(launch, hands, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "NEWEST_KEPT", ACTIONS)
    walk, taken = Walk(launch, hands, tmp_path), []
    weights = {
        "undo": 16,
        "redo": 7,
        "edit": 8,
        "train": 10,
        "new_data": 4,
        "use_table": 4,
        "put_table_away": 4,
        "save": 6,
        "save_as": 3,
    }
    weights |= {"open": 6, "lesson": 6, "leave": 6, "relaunch": 2, "recover": 2}
    for action in walk.random.choices(list(weights), list(weights.values()), k=ACTIONS):
        taken.append(action)
        try:
            getattr(walk, action)()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            walk.check()
        except AssertionError as error:
            raise AssertionError(f"action {len(taken)}, after {taken[-15:]}") from error
    walk.relaunch()
    assert walk.owed
