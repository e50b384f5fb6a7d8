"""Checks the manual, whose pages are data files."""

from activation_lab.files import manual
from activation_lab.view.help.commands import Help

from .harness import open_window, require


def help_opens() -> None:
    require(manual.GLOSSARY in manual.pages(), "the manual's pages were not found")
    with open_window() as window:
        epoch = manual.term("epoch")
        commands = window.findChild(Help)
        shown = commands.open_at(epoch.address).reader.textCursor().block().text() if commands else ""
        require(shown == epoch.heading, "the glossary did not open at a term")
