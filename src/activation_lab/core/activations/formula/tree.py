"""A formula as a tree. Equal subtrees are one object, so they compare at once and are computed once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from weakref import WeakValueDictionary


@dataclass(frozen=True, eq=False)
class Node:
    """Make one with `call`, `number` or the operators."""

    kind: str
    """ "number", "x", "a", "e", "pi", or a key of `OPERATIONS`."""
    arguments: tuple["Node", ...]
    value: float
    """Of a number."""
    varies: bool
    """Whether it depends on x."""
    size: int
    """How many nodes it takes to write out."""
    depth: int

    def __add__(self, other: "Node") -> "Node":
        return call("+", self, other)

    def __sub__(self, other: "Node") -> "Node":
        return call("-", self, other)

    def __mul__(self, other: "Node") -> "Node":
        return call("*", self, other)

    def __truediv__(self, other: "Node") -> "Node":
        return call("/", self, other)

    def __pow__(self, other: "Node") -> "Node":
        return call("^", self, other)

    def __neg__(self) -> "Node":
        return call("negative", self)


_MADE: WeakValueDictionary[object, Node] = WeakValueDictionary()


def call(kind: str, *arguments: Node, value: float = 0.0) -> Node:
    varies = kind == "x" or any(each.varies for each in arguments)
    size, depth = sum(each.size for each in arguments), max((each.depth for each in arguments), default=0)
    return _MADE.setdefault((kind, arguments, value), Node(kind, arguments, value, varies, size + 1, depth + 1))


def number(value: float) -> Node:
    return call("number", value=value + 0.0)


X, A, E, PI = map(call, ("x", "a", "e", "pi"))
ZERO, ONE, TWO = map(number, (0, 1, 2))


def parts(*roots: Node) -> Iterator[Node]:
    """Every distinct node, each after its arguments."""
    seen: set[Node] = set()
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        node, ready = waiting.pop()
        if ready:
            yield node
        elif node not in seen:
            seen.add(node)
            waiting += [(node, True), *((each, False) for each in reversed(node.arguments))]


def rewritten(root: Node, rule: Callable[[Node], Node]) -> Node:
    """The tree with `rule` applied to each node, from the leaves up."""
    new: dict[Node, Node] = {}
    for node in parts(root):
        new[node] = rule(call(node.kind, *(new[each] for each in node.arguments), value=node.value))
    return new[root]
