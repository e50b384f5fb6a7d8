import json
import subprocess
import sys
from argparse import ArgumentParser

import pytest

import activation_lab as al
from activation_lab.cli import main
from activation_lab.cli.arguments import add_function_options
from activation_lab.model.experiment import SETTINGS


def test_json_has_the_public_keys_and_agrees_with_the_api(capsys):
    words = "train --activation leaky_relu --alpha 0.2 --hidden 8,8 --bias -1e-3 --epochs 5 --seed 3 --json"
    assert main(words.split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (
        printed == al.train(activation="leaky_relu", alpha=0.2, hidden=(8, 8), bias=-1e-3, epochs=5, seed=3).summary()
    )
    assert (printed["status"], printed["epochs"], printed["rows"], printed["rows_skipped"]) == ("finished", 5, 500, 0)
    assert (printed["settings"]["hidden"], printed["settings"]["alpha"], len(printed["classes"])) == ([8, 8], 0.2, 2)


def test_the_printed_settings_repeat_the_run():
    run = al.train(activation="softplus", beta=3, dataset="wave", optimizer="adam", epochs=3)
    assert al.train(epochs=3, **run.settings).test_loss == run.test_loss
    assert (run.test_accuracy, run.classes) == (None, None)


def test_divergence_exits_1_with_strict_json(capsys):
    assert main(["train", "--learning-rate", "1", "--l2", "10", "--json"]) == 1
    printed = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert printed["status"] == "diverged"
    assert 0 < printed["epochs"] < 200


@pytest.mark.parametrize("command", [["train"], []])
@pytest.mark.parametrize("words", [["--activation", "sigmod"], ["--hidden", "x"], ["--nonsense"], ["--seed"]])
def test_bad_input_exits_2_with_one_line(capsys, command, words):
    assert main([*command, *words]) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)


def test_the_api_raises_the_message_that_the_command_prints(capsys):
    main(["train", "--dataset", "nope"])
    with pytest.raises(ValueError, match="nope") as raised:
        al.train(dataset="nope")
    assert capsys.readouterr().err == f"activation-lab: {raised.value}\n"


@pytest.mark.parametrize("words", [["--version"], ["--help"], ["train", "--help"]])
def test_help_and_version(capsys, words):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert "activation-lab" in capsys.readouterr().out


def test_training_never_loads_qt():
    script = (
        "import sys; from activation_lab.cli import main; main(['train', '--epochs', '1']); print(list(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "finished" in printed
    assert "PySide6" not in printed


def test_predictions_follow_the_data():
    run = al.train(activation="tanh", epochs=80)
    assert run.predict([[0, 0], [4.2, 0]]).tolist() == [0, 1]
    wave = al.train(dataset="wave", activation="tanh", epochs=200)
    assert wave.predict([-2, 2]) == pytest.approx([-1, 1], abs=0.2)
    with pytest.raises(ValueError, match="2 values"):
        run.predict([1, 2, 3])


def test_running_out_of_memory_is_said_in_words(command, monkeypatch):
    monkeypatch.setattr("activation_lab.cli.train.open_lab", lambda *_: bytearray(2**62))
    status, _, errors = command("train")
    assert (status, errors.count("\n"), "not enough memory" in errors) == (2, 1, True)


def test_options_are_explained_alike_and_in_full():
    assert SETTINGS["init"].help == SETTINGS["depth.init"].help
    add_function_options((parser := ArgumentParser()).add_argument_group())
    assert "linear or a formula" in " ".join(parser.format_help().split())
