"""The fixtures, and the numbers expected of them, were written by 0.1.0. They are never written again."""

import json
from pathlib import Path

import numpy as np
import pytest

import activation_lab as al

FOLDER = Path(__file__).with_name("fixtures") / "version-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_version_1_file_predicts_and_trains_as_it_did_and_so_does_its_version_2_copy(name, tmp_path):
    expected, copy = EXPECTED[name], tmp_path / "copy.actlab"
    al.train(FOLDER / f"{name}.actlab", epochs=0).save(copy)
    assert json.loads(copy.read_text(encoding="utf-8"))["version"] == 2
    for path in (FOLDER / f"{name}.actlab", copy):
        run = al.train(path, epochs=0)
        predict = run.probabilities if run.classes else run.predict
        np.testing.assert_allclose(predict(expected["points"]), expected["predictions"], rtol=1e-9)
        assert run.test_loss == pytest.approx(expected["test_loss"], rel=1e-9)
        assert al.train(path, epochs=1).train_loss == pytest.approx(expected["next_train_loss"], rel=1e-9)


def test_the_old_rules_end_when_the_data_is_changed():
    assert al.train(FOLDER / "truth-table.actlab", epochs=0, learning_rate=1).test_loss is not None
    assert al.train(FOLDER / "truth-table.actlab", epochs=0, data_seed=5).test_loss is None


def test_a_cell_that_an_old_note_quoted_is_not_saved_again(tmp_path):
    old = FOLDER / "quoted-cell.actlab"
    al.train(old, epochs=0).save(tmp_path / "new.actlab")
    assert "such as" in old.read_text(encoding="utf-8")
    assert "such as" not in (tmp_path / "new.actlab").read_text(encoding="utf-8")


def test_a_table_that_was_put_away_is_not_saved(tmp_path):
    run = al.train(FOLDER / "rare-class.actlab", dataset="circle", epochs=1)
    run.save(tmp_path / "circle.actlab")
    assert run.lab.experiment.table is not None
    assert json.loads((tmp_path / "circle.actlab").read_text(encoding="utf-8"))["table"] is None
    assert al.train(tmp_path / "circle.actlab", epochs=0).test_loss == run.test_loss
