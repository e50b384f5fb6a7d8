"""The Network page’s settings."""

from typing import Annotated

from msgspec import Struct

from .settings import Choice, Number

NETWORK_VIEWS = {
    "by_hand": "By hand",
    "gradients": "Gradients",
}
"""Each has a module of the same name in view/pages/network/views."""


class NetworkSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    view: Annotated[str, Choice("View", "What to show of the network.", NETWORK_VIEWS)] = "gradients"
    point: Annotated[int, Number(
        "Point", "The training point that By hand works on, counted from 1.", 1, 10**6, whole=True)] = 1
    step: Annotated[int, Number(
        "Step of the working", "How far By hand has got, from 0, the given numbers. Past the end is the update.",
        0, 10**4, whole=True)] = 0
    digits: Annotated[int, Number(
        "Digits", "How many significant digits By hand shows. All are used in the working.", 2, 12, whole=True)] = 4
    working: Annotated[str, Choice(
        "By hand", "Whether By hand shows the steps, or a table of every number.",
        {"steps": "Steps", "neurons": "Neurons", "weights": "Weights"})] = "steps"
    # fmt: on
