"""The default race against JAX, with each function's rates and seeds in one compiled, vectorised call.

Both work out the loss on all rows and the test accuracy after each epoch. JAX must be installed.
"""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from measuring import seconds, table

import activation_lab as al
from activation_lab.files.sources import open_lab

FUNCTIONS = {"linear": lambda z: z, "sigmoid": jax.nn.sigmoid, "tanh": jnp.tanh, "relu": jax.nn.relu}
LAB = open_lab(None, {})
SETTINGS, DATA = LAB.experiment, LAB.data


def run(function, x, y, key, rate):
    """One network with one hidden layer, trained by SGD."""

    def losses(weights, rows):
        z = function(x[rows] @ weights[0] + weights[1]) @ weights[2] + weights[3]
        return jax.nn.softplus(z) - y[rows] * z, (z > 0) == y[rows]

    def step(weights, rows):
        gradient = jax.grad(lambda weights: losses(weights, rows)[0].mean())(weights)
        return jax.tree.map(lambda each, slope: each - rate * slope, weights, gradient), None

    def epoch(weights, key):
        batches = jax.random.permutation(key, DATA.train_count).reshape(-1, SETTINGS.batch_size)
        weights, _ = jax.lax.scan(step, weights, batches)
        loss, right = losses(weights, slice(None))
        return weights, (loss[DATA.train].mean(), loss[DATA.test].mean(), right[DATA.test].mean())

    (units,), (first, second, later) = SETTINGS.hidden, jax.random.split(key, 3)
    draw = partial(jax.random.normal, dtype=x.dtype)
    start = 0.6 * draw(first, (2, units)), jnp.zeros(units, x.dtype), 0.6 * draw(second, (units,)), x.dtype.type(0)
    return jax.lax.scan(epoch, start, jax.random.split(later, SETTINGS.compare.epochs))[1]


def race_in_jax(dtype):
    x, y = jnp.asarray(DATA.rows[:, :-1], dtype), jnp.asarray(DATA.targets, dtype)
    keys = jax.random.split(jax.random.key(0), SETTINGS.compare.seeds)
    rates = jnp.asarray(SETTINGS.compare.range_for("sgd"), dtype)
    over_seeds = [jax.vmap(partial(run, FUNCTIONS[name], x, y), (0, None)) for name in SETTINGS.compare.activations]
    compiled = [jax.jit(jax.vmap(each, (None, 0))) for each in over_seeds]
    return lambda: jax.block_until_ready([each(keys, rates) for each in compiled])


def results():
    for bits in (64, 32):
        race = race_in_jax(f"float{bits}")
        first, again = seconds(race, repeats=1), seconds(race)
        assert np.median(race()[-1][2][..., -1], axis=1).max() > 0.9, "ReLU should learn the circle at some rate"
        ours = seconds(partial(al.compare, learning_rates="auto", precision=bits))
        yield bits, f"{ours:.2f}", f"{again:.2f}", f"{again / ours:.1f}×", f"{first:.1f}"


jax.config.update("jax_enable_x64", True)
table(["Bits", "Activation Lab, seconds", "JAX, compiled", "Ratio", "JAX, first call"], results())
