"""One module or folder for each view, named by its key. Each has a `build(controllers)`."""

from importlib import import_module

from activation_lab.view.page import Controllers

from .base import NetworkView


def build_view(key: str, controllers: Controllers) -> NetworkView:
    return import_module(f"{__name__}.{key}").build(controllers)
