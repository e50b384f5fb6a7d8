"""The Network page’s settings."""

from typing import Annotated

from msgspec import Struct

from .settings import Choice, Number

NETWORK_VIEWS = {
    "space": "Space",
    "kinks": "Kink lines",
    "pieces": "Pieces",
    "by_hand": "By hand",
    "over_time": "Over time",
    "gradients": "Gradients",
    "confusion": "Confusion",
    "gate": "Gate",
}
"""Each has a module of the same name in view/pages/network/views."""


class NetworkSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    view: Annotated[str, Choice("View", "Which view of the network to show.", NETWORK_VIEWS)] = "space"
    point: Annotated[int, Number(
        "Point", "The training point that By hand works on, counted from 1.", 1, 10**6, whole=True)] = 1
    step: Annotated[int, Number(
        "Step", "The step that By hand shows. Step 0 gives the inputs, and a number past the end shows the result.",
        0, 10**4, whole=True)] = 0
    digits: Annotated[int, Number(
        "Digits", "How many significant digits By hand shows. The arithmetic uses all.", 2, 12, whole=True)] = 4
    working: Annotated[str, Choice(
        "By hand", "Whether By hand shows the steps, or a table of every number.",
        {"steps": "Steps", "neurons": "Neurons", "weights": "Weights"})] = "steps"
    stage: Annotated[float, Number(
        "Stage", "What Space shows: 0 is the inputs, 1 is layer 1’s z, 2 its a, and so on up to the last.",
        0, 24)] = 24.0
    turn: Annotated[float, Number("Turn", "Degrees by which Space turns three units to the right.", -180, 180)] = 0.0
    tilt: Annotated[float, Number("Tilt", "Degrees by which Space tilts three units down.", -90, 90)] = 0.0
    kink_layer: Annotated[int, Number(
        "Layer with lines", "The hidden layer whose kink lines are drawn, or 0 for all.", 0, 12, whole=True)] = 0
    # fmt: on
