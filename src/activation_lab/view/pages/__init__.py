"""One folder or file per page. Pages do not import each other."""

from importlib import import_module

from activation_lab.view.page import Controllers, Page


def build_page(key: str, controllers: Controllers) -> Page:
    """A page is imported and built when first shown, so that launch pays for one only."""
    return import_module(f"{__name__}.{key}.page").build(controllers)
