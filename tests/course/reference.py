"""The textbook's formulas in plain NumPy, which share no code with the app."""

import numpy as np


def sigmoid(z):
    return (1 + np.tanh(np.asarray(z) / 2)) / 2


def relu(z):
    return np.maximum(z, 0)


def slope(function, x, h=1e-6):
    return (function(x + h) - function(x - h)) / (2 * h)


def layers_of(state):
    """(W, b) for each layer, with a row of W for each unit."""
    lab = state.lab
    return [(each.weights, each.bias) for each in lab.config.architecture.unpack(lab.progress.parameters)]


def weighted_sums(layers, function, points):
    """Each layer's z, with a row for each point."""
    sums = []
    for weights, bias in layers:
        sums.append(points @ weights.T + bias)
        points = function(sums[-1])
    return sums


def training_points(state):
    data = state.lab.data
    return data.rows[: data.train_count, : state.lab.config.architecture.inputs]


def accuracy(state, function):
    """On the test points, for two classes."""
    data = state.lab.data
    points = data.rows[data.train_count :, : state.lab.config.architecture.inputs]
    said = weighted_sums(layers_of(state), function, points)[-1][:, 0] > 0
    return np.mean(said == np.ravel(data.targets)[data.train_count :])


def worked_neuron(weights=(0.5, -1), bias=1, function=sigmoid):
    """The loss of the neuron that the first lessons work by hand, whose inputs are 2 and 3 and whose target is 1."""
    return (function(np.dot(weights, (2, 3)) + bias) - 1) ** 2 / 2
