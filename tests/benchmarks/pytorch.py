"""Epochs a second against eager PyTorch, on one thread: ReLU, SGD, and the loss on all rows after each epoch.

PyTorch must be installed.
"""

from itertools import pairwise

import numpy as np
import torch
from measuring import seconds, table

from activation_lab.core.data.table import Table
from activation_lab.core.nn.training import Training
from activation_lab.model.editing import edited
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

# Sizes, training rows, batch, epochs.
CASES = [
    ((2, 8, 8, 3), 250, 10, 40),
    ((144, 32, 10), 2000, 32, 20),
    ((40, 100, 100, 10), 4000, 100, 10),
    ((784, 128, 10), 4000, 100, 5),
    ((1024, 256, 256, 256, 20), 2000, 100, 3),
]
RATE = 0.01


def examples(sizes, rows):
    random = np.random.default_rng(0)
    return random.standard_normal((rows, sizes[0])), random.integers(sizes[-1], size=rows)


def ours(sizes, rows, batch, epochs, bits):
    x, y = examples(sizes, rows)
    names, classes = (tuple(map(str, range(count))) for count in (sizes[0], sizes[-1]))
    settings = {"table": Table("noise", x, y.astype(float), names, "y", classes), "dataset": "table", "train_share": 1}
    settings |= {"hidden": sizes[1:-1], "activation": "relu", "batch_size": batch, "learning_rate": RATE}
    lab = Lab.start(edited(Experiment(), settings | {"precision": bits}))
    training = Training(lab.config, lab.data)
    return epochs / seconds(lambda: training.advance(epochs))


def theirs(sizes, rows, batch, epochs):
    x, y = map(torch.tensor, examples(sizes, rows))
    x = x.float()
    layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.ReLU())]
    model = torch.nn.Sequential(*layers[:-1])
    optimizer, loss = torch.optim.SGD(model.parameters(), RATE), torch.nn.functional.cross_entropy

    def train():
        for _ in range(epochs):
            for some in torch.randperm(rows).split(batch):
                optimizer.zero_grad()
                loss(model(x[some]), y[some]).backward()
                optimizer.step()
            with torch.no_grad():
                loss(model(x), y).item()

    return epochs / seconds(train)


def results():
    for case in CASES:
        reference, short, long = theirs(*case), ours(*case, 32), ours(*case, 64)
        name = f"{'-'.join(map(str, case[0]))}; {case[1]}; {case[2]}"
        yield name, f"{reference:.0f}", f"{short:.0f}", f"{short / reference:.2f}×", f"{long:.0f}"


torch.set_num_threads(1)
table(["Sizes; training rows; batch", "PyTorch, 32 bits", "Ours, 32 bits", "Ratio", "Ours, 64 bits"], results())
