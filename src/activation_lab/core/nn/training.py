"""Training by epochs. The API, the command line and the worker process all drive this one object."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from activation_lab.core.arrays import Floats, Indices, frozen
from activation_lab.core.callbacks import never
from activation_lab.core.data.preprocessing import Data

from .architecture import Architecture
from .batches import BatchOrder, gather, spans
from .chunking import CHUNK, ChunkedNetwork
from .initialisation import Weights, resolved_scheme, starting_parameters
from .layers import Mode
from .optimizers import OPTIMIZERS, Optimizer, OptimizerConfig
from .progress import EPOCH, HISTORY_COLUMNS, TEST_ACCURACY, TEST_LOSS, TRAIN_LOSS, Progress, extend_history
from .spread import spread_bends

_LONGEST_LOG = 1024


@dataclass(frozen=True)
class TrainingConfig:
    """With the data, all that decides a run."""

    architecture: Architecture
    optimizer_config: OptimizerConfig
    init: str = "auto"
    seed: int = 0
    weights: Weights = ()
    """To start from, in place of drawn ones."""
    bits: int = 64
    """The size of the numbers that training works in."""
    spread_bends: bool = False

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(f"float{self.bits}")

    def starts_like(self, other: "TrainingConfig") -> bool:
        """Whether `start` gives the same for both, as it does for most functions that share an initialisation."""
        return self._start_key() == other._start_key()

    def _start_key(self) -> object:
        architecture = self.architecture
        if self.spread_bends or architecture.options.learn_parameter:
            return self
        schemes = [resolved_scheme(self.init, each) for each in architecture.activations]
        return schemes, replace(self, architecture=replace(architecture, activations=()))

    def start(self) -> Progress:
        parameters = starting_parameters(self.architecture, self.init, self.seed, self.weights)
        if self.spread_bends and self.architecture.hidden and not self.weights:
            spread_bends(self.architecture, parameters)
        parameters = parameters.astype(self.dtype)
        memory = np.zeros((OPTIMIZERS[self.optimizer_config.optimizer].memory_rows, len(parameters)))
        memory.flags.writeable = False  # Until they are copied or written, zeros take no time and no memory.
        return Progress(frozen(parameters), memory)


class Training:
    """One run, or one per seed in lockstep, each with its own entry of `rates` if that is given.

    Results do not depend on how the epochs are chunked.
    A run that stops being finite is held at its last finite state, and leaves the others unharmed.
    """

    def __init__(
        self,
        config: TrainingConfig,
        data: Data,
        resume: Progress | None = None,
        seeds: Sequence[int] = (),
        rates: Sequence[float] = (),
    ) -> None:
        seeds = seeds or [config.seed]
        self._runs = [resume] if resume else [replace(config, seed=seed).start() for seed in seeds]
        self.epoch = self._runs[0].epoch
        self._data, self._optimizer_config, self._output = data, config.optimizer_config, config.architecture.output
        self._order = BatchOrder(seeds, data.train_count)
        self._whole_batches = config.architecture.options.norm == "batch"
        self._rows = data.rows_in_32_bits if config.bits == 32 else data.rows
        with np.errstate(over="ignore"):
            self._targets = self._output.encode(data.scaled_targets).astype(config.dtype)
        self._target_rows = np.ascontiguousarray(self._targets.T)

        # Parameters and the optimiser's memory share one array, to be checked and restored together.
        self._state = np.stack([np.vstack([run.parameters, run.memory]) for run in self._runs], axis=1)
        with np.errstate(over="ignore"):
            self._state = self._state.astype(config.dtype)
        self._last_finite = self._state.copy()
        self._stack = 0 if len(self._runs) == 1 else slice(None)
        parameters, memory = self._state[0, self._stack], self._state[1:, self._stack]
        self._learner = ChunkedNetwork(config.architecture, parameters, Mode.TRAIN)
        self._predictor = ChunkedNetwork(config.architecture, parameters)
        self._optimizer = Optimizer(
            config.optimizer_config,
            config.architecture,
            parameters,
            memory,
            self._runs[0].steps,
            np.array(rates)[self._stack] if len(rates) else None,
        )
        self._last_steps = self._optimizer.steps

        self._alive = np.array([not run.diverged for run in self._runs])
        self._log = np.zeros((_LONGEST_LOG, len(self._runs), len(HISTORY_COLUMNS)))
        self._logged = 0
        if not self.epoch:
            with np.errstate(all="ignore"):
                self._measure(0)
            self._logged = 1

    @property
    def diverged(self) -> bool:
        """Whether every run has."""
        return not self._alive.any()

    def advance(self, epochs: int, interrupted: Callable[[], bool] = never) -> None:
        """Train for `epochs` more. Once `interrupted()` is true, the epoch under way is dropped."""
        with np.errstate(all="ignore"):
            for _ in range(0 if self.diverged else epochs):
                if not self._train_one_epoch(interrupted):
                    self._state[...], self._optimizer.steps = self._last_finite, self._last_steps
                    return
                row = self._measure(self.epoch + 1)
                if not (np.isfinite(self._state).all() and np.isfinite(row).all()):
                    self._retire_broken_runs()
                    if self.diverged:
                        return
                self.epoch += 1
                self._logged += 1
                self._last_finite[...], self._last_steps = self._state, self._optimizer.steps
                if self._logged == _LONGEST_LOG:
                    self._settle()

    def advance_reporting(
        self, epochs: int, show_progress: Callable[[float], object], interrupted: Callable[[], bool] = never
    ) -> None:
        """As `advance`, and call `show_progress` often with the share done."""
        start = self.epoch

        def report_and_ask() -> bool:
            show_progress((self.epoch - start) / epochs)
            return interrupted()

        self.advance(epochs, report_and_ask)

    def snapshots(self) -> list[Progress]:
        """Each run's progress, in the order of the seeds."""
        self._settle()
        return list(self._runs)

    def snapshot(self) -> Progress:
        return self.snapshots()[0]

    def _train_one_epoch(self, interrupted: Callable[[], bool]) -> bool:
        order = self._order.at(self.epoch)[self._stack]
        for span, size in spans(self._data.train_count, self._optimizer_config.batch_size):
            if interrupted():
                return False
            step = self._optimizer.for_batches_of(size)
            if size <= CHUNK or self._whole_batches:
                backpropagate = self._learner.sized(size).backpropagate
                for inputs, targets in self._batches(order[..., span], size):
                    step(backpropagate(inputs, targets))
                continue
            # The gradient is a sum over the points, so a large batch can go through in chunks.
            gradient = np.zeros_like(self._state[0, self._stack])
            for network, chunk in self._learner.chunks(size):
                if interrupted():
                    return False
                rows = order[..., span][..., chunk]
                gradient += network.backpropagate(*next(self._batches(rows, rows.shape[-1])))
            step(gradient)
        return True

    def _batches(self, rows: Indices, size: int) -> Iterator[tuple[Floats, Floats]]:
        return zip(gather(self._rows, rows, size), gather(self._target_rows, rows, size), strict=True)

    def _measure(self, epoch: int) -> Floats:
        """Fill in the log's next row, without counting it yet."""
        data, row = self._data, self._log[self._logged]
        logits = self._predictor.logits(self._rows)
        row[:, EPOCH] = epoch
        row[:, TRAIN_LOSS], row[:, TEST_LOSS] = data.means(self._output.losses(logits, self._targets))
        if data.task.has_accuracy:
            row[:, TEST_ACCURACY] = data.means(self._output.correct(logits, data.targets))[1]
        return row

    def _retire_broken_runs(self) -> None:
        row = self._log[self._logged].copy()
        broken = ~(np.isfinite(self._state).all(axis=(0, 2)) & np.isfinite(row).all(axis=1))
        if (broken & self._alive).any():
            self._settle()
            for index in np.flatnonzero(broken):
                self._runs[index] = replace(self._runs[index], diverged=True)
            self._alive &= ~broken
            self._log[0] = row
        self._state[:, broken] = self._last_finite[:, broken]

    def _settle(self) -> None:
        """Bring each living run's progress up to the last finished epoch."""
        for index in np.flatnonzero(self._alive):
            run, state = self._runs[index], frozen(self._last_finite[:, index])
            log = self._log[: self._logged, index]
            self._runs[index] = replace(
                run,
                parameters=state[0],
                memory=state[1:],
                steps=self._last_steps,
                epoch=self.epoch,
                history=extend_history(run.history, log[np.isfinite(log).all(axis=1)]),
            )
        self._logged = 0
