"""The exact derivative of a tree with respect to x, as another tree."""

from .algebra import tidied
from .operations import OPERATIONS
from .tree import ONE, TWO, ZERO, Node, X, call, parts

_VERTICAL_SOMEWHERE = ("sqrt", "cbrt", "arcsin", "arccos", "arccosh")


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
                slope = tidied(v * u ** (v - ONE) * du)
                return slope if v.kind == "number" and v.value >= 1 else _zero_where_flat(u, du, slope)
            slope = tidied(node * (dv * call("ln", u) + v * du / u))
            away_from_zero = call("or", call("!=", u, ZERO), call("!=", du, ZERO))
            return _either(away_from_zero, slope, ZERO) if _has_pieces(u) else slope
        case "if", (condition, _, _), (_, chosen, otherwise):
            return _either(condition, chosen, otherwise)
        case "max" | "min", (u, v), (du, dv):
            # At the kink the flatter arm's slope is used, as it is for the built-in ReLUs.
            if (du is not ZERO, du is ONE) < (dv is not ZERO, dv is ONE):
                u, v, du, dv = v, u, dv, du
            return _either(call(">" if node.kind == "max" else "<", u, v), du, dv)
    outer = OPERATIONS[node.kind].slope
    slope = tidied(outer(*node.arguments) * inner[0]) if outer else ZERO
    return _zero_where_flat(node.arguments[0], inner[0], slope) if node.kind in _VERTICAL_SOMEWHERE else slope


def _zero_where_flat(inner: Node, inner_slope: Node, slope: Node) -> Node:
    """Below 0, sqrt(relu(x)) is constant, although the chain rule gives ∞ × 0."""
    return _either(call("!=", inner_slope, ZERO), slope, ZERO) if _has_pieces(inner) else slope


def _has_pieces(tree: Node) -> bool:
    """Only such a function can be constant over a stretch without being so everywhere."""
    smooth = ("/", "^", "ln", "log1p", "log2", "log10", "tan", *_VERTICAL_SOMEWHERE)
    calls = [node for node in parts(tree) if node.varies and node.arguments and node.kind not in smooth]
    return any(OPERATIONS[node.kind].edges(*node.arguments) for node in calls)


def _either(condition: Node, chosen: Node, otherwise: Node) -> Node:
    return chosen if chosen is otherwise else call("if", condition, chosen, otherwise)
