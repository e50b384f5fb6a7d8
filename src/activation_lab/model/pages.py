"""The window's pages. Each has a folder of the same name in view/pages."""

from typing import NamedTuple


class PageInfo(NamedTuple):
    title: str
    help: str


PAGES = {
    "workbench": PageInfo("Workbench", "Explore one function, and watch a network of them learn."),
    "network": PageInfo("Network", "How does the network do it? Look inside, layer by layer."),
    "compare": PageInfo("Compare", "Which activation is better here? Race them over many seeds."),
    "softmax": PageInfo("Softmax", "How do scores become probabilities, and which activation suits which task?"),
    "depth": PageInfo("Depth", "What happens to the signal and the gradient through many layers?"),
}
