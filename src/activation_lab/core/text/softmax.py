"""What the Softmax page says about logits, and about the network that they can be taken from."""

from collections.abc import Sequence

from activation_lab.core.analysis.logits import Logits
from activation_lab.core.nn.losses import OUTPUT_FUNCTIONS, Output

from .grammar import listed
from .numbers import percent, show_unrounded

_NEARLY_ALL = 0.999
_LONGEST_CLASS_NAME = 24


def _classes(indices: Sequence[int]) -> str:
    noun = "class" if len(indices) == 1 else "classes"
    return f"{noun} {listed([str(index + 1) for index in indices])}"


def _shares(logits: Logits) -> str:
    largest = float(logits.probabilities.max())
    if logits.ranking == "equal":
        return f"every class the same share, {percent(largest)}"
    if logits.ranking == "nearly_equal":
        return f"every class almost the same share, about {percent(largest)}"
    share = f"over {percent(_NEARLY_ALL)}" if largest > _NEARLY_ALL else percent(largest)
    if logits.ranking == "tie":
        share += " each"
    return f"{_classes(logits.leaders)} the largest share, {share}"


def describe_logits(logits: Logits) -> str:
    accepted = _classes(logits.accepted) if logits.accepted else "no class"
    return (
        f"Softmax gives {_shares(logits)}, and its shares sum to 1. "
        f"Separate sigmoids sum to {show_unrounded(logits.sigmoids.sum())} and say yes to {accepted}."
    )


def describe_network_logits(output: Output, classes: Sequence[str], point_class: int | None, temperature: float) -> str:
    """`point_class` is the class of the point whose logits the sliders hold, if they hold any point's."""
    taken = "Click a point on the map to take its logits. Until then, those above need not be this network’s."
    if point_class is not None:
        taken = f"The sliders hold the logits of the ringed point, of class {point_class + 1}."
    names = ", ".join(f"{number} is {name[:_LONGEST_CLASS_NAME]}" for number, name in enumerate(classes, 1))
    sentences = [taken, f"Classes: {names}."]
    if output.size == 1:
        sentences.append("This network has a single logit z and a sigmoid, which is the same as softmax of 0 and z.")
    elif output.function != "softmax":
        function = OUTPUT_FUNCTIONS[output.function]
        sentences.append(f"This network’s output is {function}, so the Softmax bars are not its own outputs.")
    if point_class is not None and temperature != 1:
        sentences.append("The network itself uses a temperature of 1.")
    return " ".join(sentences)
