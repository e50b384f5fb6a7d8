"""The exact derivative of a tree with respect to x, as another tree."""

from .algebra import tidied
from .operations import OPERATIONS
from .tree import ONE, TWO, ZERO, Node, X, call, parts


def derivative(tree: Node) -> Node:
    slopes: dict[Node, Node] = {}
    for node in parts(tree):
        slopes[node] = _slope(node, [slopes[each] for each in node.arguments]) if node.varies else ZERO
    return slopes[tree]


def _slope(node: Node, inner: list[Node]) -> Node:
    """`inner` holds the derivatives of the node's arguments."""
    if node is X:
        return ONE
    match node.kind, node.arguments, inner:
        case "+" | "-" | "negative", _, _:
            return tidied(call(node.kind, *inner))
        case "*", (u, v), (du, dv):
            return tidied(du * v + u * dv, expand=True)
        case "/", (u, v), (du, dv):
            return tidied(tidied(du * v - u * dv, expand=True) / v**TWO if v.varies else du / v)
        case "^", (u, v), (du, dv):
            if not v.varies:
                return tidied(v * u ** (v - ONE) * du)
            return tidied(node * (dv * call("ln", u) + v * du / u))
        case "if", (condition, _, _), (_, chosen, otherwise):
            return _either(condition, chosen, otherwise)
        case "max" | "min", (u, v), (du, dv):
            # At the kink the flatter arm's slope is used, as it is for the built-in ReLUs.
            if (du is not ZERO, du is ONE) < (dv is not ZERO, dv is ONE):
                u, v, du, dv = v, u, dv, du
            return _either(call(">" if node.kind == "max" else "<", u, v), du, dv)
    outer = OPERATIONS[node.kind].slope
    return tidied(outer(*node.arguments) * inner[0]) if outer else ZERO


def _either(condition: Node, chosen: Node, otherwise: Node) -> Node:
    return chosen if chosen is otherwise else call("if", condition, chosen, otherwise)
