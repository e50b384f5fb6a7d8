"""The Network page’s settings."""

from typing import Annotated

from msgspec import Struct

from .settings import Choice

NETWORK_VIEWS = {
    "gradients": "Gradients",
}
"""Each has a module of the same name in view/pages/network/views."""


class NetworkSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    view: Annotated[str, Choice("View", "What to show of the network.", NETWORK_VIEWS)] = "gradients"
    # fmt: on
