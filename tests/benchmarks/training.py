"""Epochs a second through the API, against scikit-learn and against tanh."""

import warnings
from functools import partial

from measuring import seconds, table
from sklearn.neural_network import MLPClassifier

import activation_lab as al

SHAPES = [((4, 2), 250, 10, 1000), ((8, 8), 250, 10, 1000), ((8,) * 6, 250, 10, 400), ((64, 64), 2000, 32, 40)]


def ours(epochs, **options):
    def train():
        assert al.train(epochs=epochs, **{"activation": "tanh"} | options).status == "finished"

    return epochs / seconds(train)


def theirs(hidden, rows, batch, epochs):
    data = al.train(samples=2 * rows, epochs=0).lab.data
    model = MLPClassifier(
        hidden, "tanh", solver="sgd", alpha=0, batch_size=batch, learning_rate_init=0.1, momentum=0,
        max_iter=epochs, n_iter_no_change=epochs + 1, random_state=0,
    )  # fmt: skip
    return epochs / seconds(partial(model.fit, data.points(data.train), data.targets[data.train]))


def against_scikit_learn():
    for hidden, rows, batch, epochs in SHAPES:
        own, reference = (
            ours(epochs, hidden=hidden, samples=2 * rows, batch_size=batch),
            theirs(hidden, rows, batch, epochs // 5),
        )
        yield (
            f"{','.join(map(str, hidden))}; {rows}; {batch}",
            f"{own:.0f}",
            f"{reference:.0f}",
            f"{own / reference:.1f}×",
        )
    hidden, rows, batch, epochs = SHAPES[-1]
    own = ours(epochs, hidden=hidden, samples=2 * rows, batch_size=batch, precision=32)
    reference = theirs(hidden, rows, batch, epochs // 5)
    yield "The same in 32 bits", f"{own:.0f}", f"{reference:.0f}", f"{own / reference:.1f}×"
    reference = theirs((4, 2), 250, 10, 200)
    # Only the longer race repays a second process.
    for epochs in (200, 1000):
        summed = (
            32 * epochs / seconds(partial(al.compare, activations=["tanh"], hidden=(4, 2), seeds=32, epochs=epochs))
        )
        yield (
            f"32 seeds of the first, {epochs} epochs",
            f"{summed:.0f}",
            f"{reference:.0f}",
            f"{summed / reference:.0f}×",
        )


def against_tanh():
    variants = {name: {"activation": name} for name in al.ACTIVATIONS}
    variants |= {text: {"activation": al.formula(text)} for text in ("x*sigmoid(x)", "x + sin(x)^2")}
    variants |= {
        "Adam": {"optimizer": "adam"},
        "momentum": {"optimizer": "momentum"},
        "softmax output": {"dataset": "three_blobs"},
    }
    small = partial(ours, 150, hidden=(8, 8), learning_rate=0.003)
    large = partial(ours, 8, hidden=(64, 64), samples=4000, batch_size=32, learning_rate=0.003)
    for name, options in variants.items():
        yield name, f"{small() / small(**options):.2f}", f"{large() / large(**options):.2f}"


warnings.simplefilter("ignore")
table(["Hidden layers; training rows; batch", "Ours", "scikit-learn", "Ratio"], against_scikit_learn())
table(["Time per epoch, with tanh as 1", "8,8", "64,64"], against_tanh())
