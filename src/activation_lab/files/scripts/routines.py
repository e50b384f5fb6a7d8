"""A script's `prepare`, `predict` and `train`, with the run's own features, output and settings."""

from activation_lab.core.data.task import Task
from activation_lab.core.nn.optimizers import MOMENTUM
from activation_lab.model.lab import Lab

_FEATURES = {
    "x1": "x[:, 0]",
    "x2": "x[:, 1]",
    "x1_squared": "x[:, 0] ** 2",
    "x2_squared": "x[:, 1] ** 2",
    "x1_x2": "x[:, 0] * x[:, 1]",
    "sin_x1": "np.sin(x[:, 0])",
    "sin_x2": "np.sin(x[:, 1])",
}
_TORCH_OUTPUTS = {
    "sigmoid": "torch.sigmoid({})",
    "softmax": "torch.softmax({}, dim=1)",
    "tanh": "torch.tanh({})",
    "relu": "torch.relu({})",
}
_TORCH_OPTIMIZERS = {
    "sgd": "torch.optim.SGD(model.parameters(), lr=learning_rate)",
    "momentum": f"torch.optim.SGD(model.parameters(), lr=learning_rate, momentum={MOMENTUM})",
    "adam": "torch.optim.Adam(model.parameters(), lr=learning_rate)",
}
_NUMPY_OPTIMIZERS = {"sgd": "SGD", "momentum": "Momentum", "adam": "Adam"}
_DEFAULT_EPOCHS = 100


def _function(signature: str, summary: str, lines: list[str]) -> str:
    return "\n    ".join([f"def {signature}:", f'"""{summary}"""', *lines])


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class Routines:
    def __init__(self, lab: Lab, library: str) -> None:
        self._lab, self._data, self._torch = lab, lab.data, library == "torch"
        self._output, self._settings = lab.config.architecture.output, lab.config.optimizer_config
        self.scales_inputs = bool(self._data.input_mean.any() or (self._data.input_scale != 1).any())

    def prepare(self) -> str:
        features, inputs = self._data.features, len(self._data.table.input_names)
        lines = ["x = np.array(rows, dtype=float, ndmin=2)" + (".reshape(-1, 1)" if inputs == 1 else "")]
        lines.append('assert x.shape[1:] == (len(INPUTS),), "each row needs a value for each of INPUTS"')
        if self.scales_inputs:
            lines.append("x = (x - INPUT_MEAN) / INPUT_SCALE")
        if features and features != list(_FEATURES)[:inputs]:
            lines.append(f"x = np.column_stack([{', '.join(_FEATURES[name] for name in features)}])")
        lines.append("return torch.tensor(x)" if self._torch else "return x")
        return _function("prepare(rows)", "From rows of INPUTS, in their own units, to what the model takes.", lines)

    def _outputs(self, logits: str) -> str:
        function = self._output.function
        if function == "linear":
            return logits
        return _TORCH_OUTPUTS[function].format(logits) if self._torch else f"{function}({logits})"

    def predict(self) -> str:
        task, function = self._data.task, self._output.function
        lines = [f"y = {self._outputs('model.forward(prepare(rows))')}"]
        if self._torch:
            lines = [
                "model.eval()",
                "with torch.no_grad():",
                f"    y = {self._outputs('model(prepare(rows))')}.numpy()",
            ]
        if task is Task.REGRESSION:
            if self._data.targets_are_scaled:
                lines.append("y = y * TARGET_SCALE + TARGET_MEAN")
            lines.append("return y" if self._data.table.target_names else "return y[:, 0]")
            return _function("predict(rows)", "For each row, TARGETS in their own units.", lines)
        if function == "tanh":
            lines.append("y = (y + 1) / 2")
        elif function in ("linear", "relu"):
            lines.append("y = np.clip(y, 0, 1)")
        lines.append("return np.hstack([1 - y, y])" if self._output.target_count > self._output.size else "return y")
        names = "CLASSES" if task.is_classification else "TARGETS"
        return _function("predict(rows)", f"For each row, the probability of each of {names}.", lines)

    def _targets(self) -> list[str]:
        lines = ["y = np.asarray(targets, dtype=float).reshape(len(x), -1)"]
        if self._output.size > 1 and self._data.task.is_classification:
            lines = ["y = np.eye(len(CLASSES))[np.asarray(targets, dtype=int)]"]
        if self._data.targets_are_scaled:
            lines.append("y = (y - TARGET_MEAN) / TARGET_SCALE")
        if self._data.task.has_accuracy and self._output.function == "tanh" and self._output.loss == "squared":
            lines.append("y = 2 * y - 1")
        return lines + (["y = torch.tensor(y)"] if self._torch else [])

    def _torch_gradient(self) -> list[str]:
        if self._output.loss == "squared":
            loss = f"0.5 * (({self._outputs('logits')} - y[batch]) ** 2).sum(dim=1).mean()"
        elif self._output.function == "softmax":
            loss = "F.cross_entropy(logits, y[batch])"
        else:
            logits = "2 * logits" if self._output.function == "tanh" else "logits"
            loss = f'F.binary_cross_entropy_with_logits({logits}, y[batch], reduction="sum") / len(batch)'
        lines = ["logits = model(x[batch])", f"loss = {loss}", "optimizer.zero_grad()", "loss.backward()"]
        if self._lab.config.architecture.options.norm == "batch":
            lines.insert(0, "model.train(len(batch) > 1)  # A batch of one row has no spread of its own.")
        return lines

    def _numpy_gradient(self) -> list[str]:
        function = self._output.function
        lines = ["logits = model.forward(x[batch], training=True)"]
        wanted = "(2 * y[batch] - 1)" if (function, self._output.loss) == ("tanh", "cross_entropy") else "y[batch]"
        lines.append(f"grad = {self._outputs('logits')} - {wanted}")
        if self._output.loss == "squared" and function == "softmax":
            lines.append("grad = softmax(logits) * (grad - (softmax(logits) * grad).sum(axis=1, keepdims=True))")
        elif self._output.loss == "squared" and function != "linear":
            lines.append(f"grad *= {function}_slope(logits)")
        lines[-1] += "  # The loss's gradient with respect to the logits."
        return [*lines, "model.backward(grad / len(batch))"]

    def _update(self) -> list[str]:
        settings, value, sign = self._settings, "weight.value", "np.sign"
        if self._torch:
            value, sign = "weight.data", "torch.sign"
        terms = [f"{settings.l1!r} * {sign}({value})"] if settings.l1 else []
        terms += [f"{settings.l2!r} * {value}"] if settings.l2 else []
        lines = ["for weight in weights:  # Biases are not penalised.", f"    weight.grad += {' + '.join(terms)}"]
        if not (settings.l1 and settings.l1_prunes):
            return [*(lines if terms else []), "optimizer.step()"]
        return [
            *lines,
            f"signs = [{sign}({value}) for weight in weights]",
            "optimizer.step()",
            "for weight, sign in zip(weights, signs):  # A weight that L1 pulls to 0 stays there.",
            f"    crossed = {value} * ({value} + learning_rate * {settings.l1!r} * sign) < 0",
            f"    {value}[crossed | (sign == 0)] = 0",
        ]

    def train(self) -> str:
        settings, experiment = self._settings, self._lab.experiment
        lines = ["x = prepare(rows)", *self._targets()]
        if self._torch:
            lines += [f"optimizer = {_TORCH_OPTIMIZERS[settings.optimizer]}", "model.train()"]
            weights = "weights = [parameter for parameter in model.parameters() if parameter.ndim == 2]"
        else:
            lines.append(f"optimizer = {_NUMPY_OPTIMIZERS[settings.optimizer]}(model.parameters, learning_rate)")
            weights = "weights = [parameter for parameter in model.parameters if parameter.value.ndim == 2]"
        lines += [weights] if settings.l1 or settings.l2 else []
        step = [*(self._torch_gradient() if self._torch else self._numpy_gradient()), *self._update()]
        lines += [
            f"random = np.random.default_rng({experiment.seed})",
            "for _ in range(epochs):",
            "    order = random.permutation(len(x))",
            "    for start in range(0, len(x), batch_size):",
            *_indented(_indented(["batch = order[start : start + batch_size]", *step])),
        ]
        options = (
            f"epochs={_DEFAULT_EPOCHS}, learning_rate={settings.learning_rate!r}, batch_size={settings.batch_size}"
        )
        targets = "positions in CLASSES" if self._data.task.is_classification else "the values of TARGETS"
        summary = f"Carry on training ({self._output.label}). `targets` are {targets}."
        return _function(f"train(rows, targets, {options})", summary, lines)
