"""One folder or file per page. Pages do not import each other."""

from importlib import import_module

from activation_lab.view.page import Controllers, Page

PAGES = {
    "workbench": ("Workbench", "Explore one function, and watch a network of them learn."),
    "compare": ("Compare", "Which activation is better here? Race them over many seeds."),
    "softmax": ("Softmax", "How do scores become probabilities, and which activation suits which task?"),
    "depth": ("Depth", "What happens to the signal and the gradient through many layers?"),
}
"""Each page's key, with its tab's title and tooltip."""


def build_page(key: str, controllers: Controllers) -> Page:
    """A page is imported and built when first shown, so that launch pays for one only."""
    return import_module(f"{__name__}.{key}.page").build(controllers)
