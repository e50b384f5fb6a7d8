"""The options that commands share, made from the settings' own declarations."""

import argparse
import re
from typing import Any, NoReturn

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError
from activation_lab.model.experiment import OWN_DATA, SETTINGS, Experiment
from activation_lab.model.options import DISPLAY_OPTIONS, PARAMETER_NAMES, TRAINING_OPTIONS
from activation_lab.model.settings import Choice, Function, Setting, Several, Switch

_TABLE_OPTIONS = {
    "data": "A CSV or TSV file to learn from.",
    "target": "The column to predict, or several, such as a,b. Default: the last, unless another could be meant.",
    "inputs": "The columns to predict it from, such as age,mass or 2-10. Default: every other column of numbers.",
    "task": "classes, regression or multi_label. Default: judged from the targets.",
    "header": "true or false: whether the table’s first row holds names. Default: judged from the row.",
}
_OPTION_NAMES = (*TRAINING_OPTIONS, *DISPLAY_OPTIONS, *PARAMETER_NAMES, *_TABLE_OPTIONS, "formula")


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str | None, description: str | None, epilog: str | None) -> None:
        super().__init__(
            prog=f"activation-lab {command or ''}".strip(),
            usage="%(prog)s [SOURCE] [OPTIONS]",
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        # argparse takes "-1e-3" and "-x^2" for options. Ours all start with "--", or are -h and -o.
        self._negative_number_matcher = re.compile(r"-[^-].|-[\dx]")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def add_settings(parser: Parser, display: bool = False) -> None:
    """SOURCE and the settings. With `display`, also those that only change what is drawn."""
    parser.add_argument(
        "source",
        nargs="?",
        metavar="SOURCE",
        help="An .actlab file, a table, a Playground link or, for the window, a lesson.",
    )
    group = parser.add_argument_group("settings")
    for key in (*TRAINING_OPTIONS, *(DISPLAY_OPTIONS if display else ())):
        add_setting(group, key)
    add_function_options(group)
    for name, text in _TABLE_OPTIONS.items():
        group.add_argument(f"--{name}", metavar="VALUE", help=text)


def add_setting(group: argparse._ArgumentGroup, key: str) -> None:
    """A page's setting, such as depth.layers, is named without its page."""
    flag: dict[str, Any] = {"nargs": "?", "const": "true"} if isinstance(SETTINGS[key], Switch) else {}
    option = f"--{key.rpartition('.')[2].replace('_', '-')}"
    group.add_argument(option, metavar="VALUE", help=help_for(SETTINGS[key], Experiment().value(key)), **flag)


def add_function_options(group: argparse._ArgumentGroup) -> None:
    for name in PARAMETER_NAMES:
        owners = [key for key, each in BUILT_IN.items() if each.parameter and each.parameter.name == name]
        if name == "a":
            owners.append("a formula")
        group.add_argument(f"--{name}", metavar="VALUE", help=f"The parameter of {' or '.join(owners)}.")
    group.add_argument("--formula", metavar="TEXT", help="An activation of your own, such as x*sigmoid(x).")


def settings_given(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in _OPTION_NAMES if (value := getattr(arguments, name, None)) is not None}


def help_for(setting: Setting, default: Any = "") -> str:
    item = setting.item if isinstance(setting, Several) else setting
    names = item.options if isinstance(item, Choice) else BUILT_IN if setting is SETTINGS["activation"] else ()
    choices = f" From: {', '.join(name for name in names if name != OWN_DATA)}." if names else ""
    several = " Separate them with commas." if isinstance(item, Function | Choice) and item is not setting else ""
    shown = ",".join(map(str, default)) if isinstance(default, tuple) else default
    return f"{setting.help}{choices}{several}" + (f" Default: {shown}." if shown != "" else "")
