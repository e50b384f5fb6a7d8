"""Checking the arguments that a function is given."""

from .tokens import Token
from .tree import Node, call
from .vocabulary import CALLABLE

# A lower bound is taken with max, and an upper one with min.
_BOUNDS = {"min": "max", "a_min": "max", "max": "min", "a_max": "min"}


def applied(name: Token, given: list[Node], options: dict[Token, Node]) -> Node:
    """`options` are the arguments given by name, as in clamp(x, min=0)."""
    function = CALLABLE[name.text]
    allowed = _BOUNDS if name.text == "clip" else function.options
    for option in options:
        if option.text not in allowed or len(given) > 1:
            raise option.error(f"{name.text} cannot take {option.text} here.")
    if options and name.text == "clip":
        tree = given[0]
        for option in sorted(options, key=lambda each: _BOUNDS[each.text]):
            tree = call(_BOUNDS[option.text], tree, options[option])
        return tree
    given = [*given, *options.values()]
    if not function.fewest <= len(given) <= function.most:
        count = str(function.fewest) if function.most == function.fewest else f"{function.fewest} to {function.most}"
        noun = "argument" if function.most == 1 else "arguments"
        raise name.error(f"{name.text} takes {count} {noun}, not {len(given)}.")
    if function.fewest == 1 and any(each.varies for each in given[1:]):
        raise name.error(f"The second argument of {name.text} is its parameter, and cannot depend on x.")
    return function.build(*given)
