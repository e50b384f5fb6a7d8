"""Why a run is failing, with a next step."""

import math

from activation_lab.core.analysis.training.diagnostics import Cause, Diagnosis, Symptom, diagnose
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.losses import OUTPUT_FUNCTIONS
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig

from .grammar import listed
from .numbers import percent, show


def explain_trouble(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics | None) -> str | None:
    found = diagnose(config, data, progress, metrics)
    return " ".join(filter(None, [_symptom(found, data), _cause(found, config)])) if found else None


def _symptom(found: Diagnosis, data: Data) -> str:
    match found.symptom:
        case Symptom.DIVERGED:
            return "Training diverged, and stopped at its last finite state."
        case Symptom.LOSS_GROWS:
            return "The loss is over 10,000 times what it was at the start."
        case Symptom.AT_CHANCE if data.task.has_accuracy:
            result, chance = (percent(found.numbers[key], 0) for key in ("result", "chance"))
            return f"Stuck near chance: {result} right in training, where ignoring the inputs gets {chance}."
        case Symptom.AT_CHANCE:
            result, chance = (show(found.numbers[key], 2) for key in ("result", "chance"))
            return f"Stuck near chance: the train loss is {result}, where ignoring the inputs gets {chance}."
    return ""


def _smaller_signal(config: TrainingConfig) -> str:
    if config.init == "large":
        return "Choose smaller starting weights."
    # A gate multiplies the function by a sum that nothing bounds.
    return "Turn the gates off." if config.architecture.options.gated else "Choose a bounded function, such as Tanh."


def _cause(found: Diagnosis, config: TrainingConfig) -> str:
    numbers, settings = found.numbers, config.optimizer_config
    name = found.activation.label if found.activation else ""
    match found.cause:
        case Cause.UNDEFINED_FUNCTION:
            return (
                f"{name} has no finite value or slope at z = {show(numbers['z'])}, and a hidden unit can receive "
                "any z. Choose a function that is defined everywhere."
            )
        case Cause.PENALTY_OVERSHOOTS:
            return (
                f"The penalty overshoots: rate × L2 is {show(numbers['product'])}, above {show(numbers['limit'])}, so "
                "it flips each weight and makes it larger. Lower the rate or L2, then start over."
            )
        case Cause.LARGE_INPUTS:
            return f"The inputs reach {show(numbers['inputs'], 2)}. Set Input scaling to Standardised."
        case Cause.SIGNAL_EXPLODES:
            size = "overflows" if math.isinf(numbers["signal"]) else f"grows to {show(numbers['signal'], 2)}"
            return f"Before any training, the signal {size} in the layers. {_smaller_signal(config)}"
        case Cause.RATE_TOO_HIGH:
            rate, better = show(settings.learning_rate), show(numbers["better_rate"])
            return f"The learning rate {rate} is too high here. Lower it to {better}, then start over."
        case Cause.RATE_TOO_LOW:
            return f"A learning rate of {show(numbers['better_rate'])} gets going sooner."
        case Cause.SINGLE_SOFTMAX:
            return "Softmax of a single output is always 1, so nothing can be learnt. Use a linear output."
        case Cause.SINGLE_UNIT_NORM:
            return (
                f"Hidden layer {numbers['layer']:.0f} has one unit, and layer norm subtracts the mean of the units, "
                "which leaves nothing. Add units, or choose another norm."
            )
        case Cause.NO_SLOPE:
            return (
                f"{name} has slope 0 wherever it has a slope, so no gradient passes hidden layer "
                f"{numbers['layer']:.0f}, and the weights before it cannot learn. Try Sigmoid, a smooth step."
            )
        case Cause.IDENTICAL_UNITS:
            return (
                "All weights started at zero, so the units of a layer get the same gradient and stay identical. "
                "Choose a random initialisation."
            )
        case Cause.DEAD_LAYER:
            advice = "Use Leaky ReLU, which always has a slope."
            if "better_rate" in numbers:
                advice = f"Lower the learning rate to {show(numbers['better_rate'])} and start over, or use Leaky ReLU."
            return f"Every unit of hidden layer {numbers['layer']:.0f} is dead, so no gradient passes it. {advice}"
        case Cause.OUT_OF_RANGE:
            output = OUTPUT_FUNCTIONS[config.architecture.output.function]
            share = percent(numbers["share"], 0)
            return f"A {output} output cannot reach {share} of the training targets. Use a linear output."
        case Cause.TOO_STRAIGHT if not config.architecture.hidden:
            return "With no hidden layer the network is linear in its inputs, and these points are not. Add a layer."
        case Cause.TOO_STRAIGHT:
            return "Linear layers add up to one linear function, and these points need a bend. Choose another function."
        case Cause.PENALTY_TOO_STRONG:
            penalties = listed([name for name, value in (("L1", settings.l1), ("L2", settings.l2)) if value])
            how_far = "to almost 0" if numbers["share_left"] < 0.05 else "towards 0"
            return f"The penalty has pulled the weights {how_far}. Lower {penalties}, then start over."
        case Cause.GRADIENT_VANISHES:
            return f"The first layer’s gradient is {show(numbers['ratio'], 2)} times smaller than the output layer’s."
        case Cause.MEMORISED:
            train, test, chance = (percent(numbers[key], 0) for key in ("train", "test", "chance"))
            return (
                f"The network gets {train} of the training points right, but {test} of the test points, where "
                f"ignoring the inputs gets {chance}. What it has learnt does not carry over to new points."
            )
    return "Try a lower learning rate, then start over." if numbers.get("can_lower_rate") else ""
