"""Type or paste a worked example: a few rows, and each layer's matrix."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.by_hand import enter_example
from activation_lab.core.nn.losses import LOSSES, OUTPUT_FUNCTIONS
from activation_lab.files.worked_example import EXAMPLES, PLAIN, Entry
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, boxed, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine

_MOST_HIDDEN = 4
_FORMS = "Spaces, commas, brackets, decimal commas and a spreadsheet’s cells are all understood."


def _box(name: str, title: str, example: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=example)
    box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    box.setObjectName(f"example-{name}")
    explain(box, title, _FORMS)
    return box


class _Layer(QWidget):
    def __init__(self, key: str, title: str) -> None:
        super().__init__()
        self.weights = _box(f"weights-{key}", f"{title}: weights", "A row for each unit")
        self.bias = QLineEdit(placeholderText="0 if left empty")
        self.bias.setObjectName(f"example-bias-{key}")
        explain(self.bias, f"{title}: biases", "A bias for each unit, or one for them all.")
        self.setLayout(column(label(f"{title}: W"), self.weights, row(label("b"), self.bias), spacing=4))


class EntryDialog(QDialog):
    """It keeps what was typed, so that an example can be corrected or varied."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.setObjectName("example-dialog")
        self.setWindowTitle("Enter an example")
        self._rows = _box("rows", "Rows", "A line for each point. Leave this empty to keep the present data.")
        self._hidden = [_Layer(str(number), f"Hidden layer {number}") for number in range(1, _MOST_HIDDEN + 1)]
        self._output_layer = _Layer("output", "Output layer")
        self._depth = Combo("Hidden layers", "How many hidden layers there are. Their matrices give their sizes.")
        self._activation = Combo("Activation", "The hidden layers’ function.")
        self._output = Combo("Output", "The output layer’s function.")
        self._loss = Combo("Loss", "With several outputs, it is summed over them.")
        self._rate = QLineEdit()
        explain(self._rate, "Learning rate", "η, which multiplies each gradient in the update.")
        self._plain = QCheckBox("Plain layers and plain gradient descent")
        self._plain.setChecked(True)
        explain(self._plain, self._plain.text(), "Switch off momentum, Adam, penalties, norms, gates and the like.")
        self._source, self._error = label(kind="muted", wrap=True), ErrorLine()
        use = Button("Use this example", "Start the network from these numbers (Ctrl+Enter).", self._use, "primary")
        use.setDefault(True)
        QShortcut(QKeySequence("Ctrl+Return"), self, self._use)
        ready = {
            key: Button(text, EXAMPLES[key].source, partial(self._fill, EXAMPLES[key]), "link")
            for key, text in (("mazur", "Mazur’s example"), ("xor", "XOR"))
        }
        choices = {"depth": self._depth, "activation": self._activation, "output": self._output, "loss": self._loss}
        named: dict[str, QWidget] = {f"{key}-choice": each for key, each in choices.items()}
        named |= {f"{key}-button": each for key, each in (ready | {"use": use}).items()}
        for name, widget in (named | {"rate-field": self._rate, "plain-switch": self._plain}).items():
            widget.setObjectName(f"example-{name}")
        self._loss.setMinimumContentsLength(15)
        settings = (column(label(each.accessibleName()), each, spacing=4) for each in (*choices.values(), self._rate))
        self.setLayout(
            column(
                row(label("Rows: the inputs, then the targets"), STRETCH, label("Fill in", "muted"), *ready.values()),
                self._rows,
                row(*self._hidden, self._output_layer, spacing=10),
                boxed(row(*settings, spacing=10)),
                *(self._source, self._error),
                row(self._plain, STRETCH, Button("Cancel", "Change nothing (Esc).", self.reject), use),
                spacing=8,
                margins=(14, 12),
            )
        )
        self._depth.currentIndexChanged.connect(self._show_layers)
        self._rows.textChanged.connect(self._source.hide)
        self._offer_depth(min(len(store.experiment.hidden), _MOST_HIDDEN))
        self.resize(720, 440)

    def ask(self) -> None:
        lab = self._store.lab
        experiment, output = lab.experiment, lab.config.architecture.output
        self._offer(experiment.activation, output.function, output.loss, f"{experiment.learning_rate:.12g}")
        self._plain.setVisible(any(experiment.value(key) != value for key, value in PLAIN.items()))
        self._source.hide()
        self._error.say("")
        self._rows.setFocus()
        self.open()

    @property
    def _layers(self) -> list[_Layer]:
        return [*self._hidden[: self._depth.currentIndex()], self._output_layer]

    def _offer(self, activation: str, output: str, loss: str, rate: str) -> None:
        experiment = self._store.experiment
        self._activation.offer({key: experiment.function(key).label for key in experiment.function_keys}, activation)
        self._output.offer({key: text[0].upper() + text[1:] for key, text in OUTPUT_FUNCTIONS.items()}, output)
        self._loss.offer({key: text.capitalize() for key, text in LOSSES.items()}, loss)
        self._rate.setText(rate)

    def _offer_depth(self, hidden: int) -> None:
        self._depth.offer({str(count): str(count) for count in range(_MOST_HIDDEN + 1)}, str(hidden))
        self._show_layers()

    def _show_layers(self) -> None:
        for layer in self._hidden:
            layer.setVisible(layer in self._layers)

    def _fill(self, entry: Entry) -> None:
        self._rows.setPlainText(entry.rows)
        self._offer_depth(len(entry.layers) - 1)
        for layer, (weights, bias) in zip(self._layers, entry.layers, strict=True):
            layer.weights.setPlainText(weights)
            layer.bias.setText(bias)
        self._offer(entry.activation, entry.output, entry.loss, entry.learning_rate)
        self._source.setText(entry.source)
        self._source.show()
        self._error.say("")

    def _use(self) -> None:
        entry = Entry(
            self._rows.toPlainText(),
            [(layer.weights.toPlainText(), layer.bias.text()) for layer in self._layers],
            self._activation.currentData(),
            self._output.currentData(),
            self._loss.currentData(),
            self._rate.text(),
        )
        if self._error.attempt(lambda: enter_example(self._store, entry, self._plain.isChecked())):
            self.accept()
