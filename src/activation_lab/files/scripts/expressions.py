"""A formula's tree as Python. The code comes from the tree alone, so none of the typed text reaches it."""

import math

from activation_lab.core.activations.formula.operations import COMPARISONS
from activation_lab.core.activations.formula.program import constant
from activation_lab.core.activations.formula.tree import A, Node, parts

_CONDITION, _SUM, _PRODUCT, _NEGATIVE, _POWER, _ATOM = range(6)
_LEVELS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_LOGIC = {"and": "&", "or": "|"}
_IN_BOTH = (
    *("exp", "expm1", "log1p", "log2", "log10", "sqrt", "abs", "sign", "floor", "ceil", "round", "sin", "cos", "tan"),
    *("sinh", "cosh", "tanh", "arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh"),
)
_IN_TORCH_FUNCTIONAL = ("relu6", "selu", "gelu", "silu", "mish", "softsign", "hardtanh", "hardsigmoid", "hardswish")
_LIBRARY_NAMES = {
    "numpy": {name: f"np.{name}" for name in (*_IN_BOTH, "cbrt")}
    | {"ln": "np.log", "max": "np.maximum", "min": "np.minimum"},
    "torch": {name: f"torch.{name}" for name in (*_IN_BOTH, "erf", "sigmoid", "relu")}
    | {name: f"F.{name}" for name in _IN_TORCH_FUNCTIONAL}
    | {"ln": "torch.log", "max": "torch.maximum", "min": "torch.minimum", "normal": "torch.special.ndtr"},
}
_ALWAYS_FINITE = ("+", "-", "*", "negative", "abs", "max", "min", "sin", "cos", "tanh", "sigmoid", "relu")


def function_name(kind: str, library: str) -> str:
    """The library's own, or else the name of a definition in resources/scripts."""
    return _LIBRARY_NAMES[library].get(kind, kind.replace("'", "_slope"))


def number_code(value: float) -> str:
    if not math.isfinite(value):
        return f'float("{value}")'
    return str(int(value)) if value.is_integer() and abs(value) < 1e6 else repr(value)


def _may_raise(node: Node) -> bool:
    """Whether Python's own numbers could raise an error, or turn complex, where an array gives infinity or NaN."""
    if node.kind not in ("/", "^"):
        return False
    left, right = node.arguments
    if node.kind == "/":
        return not node.varies and (A in parts(right) or constant(right) == 0)
    is_small_power = right.kind == "number" and right.value in range(10)
    # A choice between whole numbers is an array of integers, which has no negative powers.
    return not is_small_power and (not node.varies or any(each.kind == "if" for each in parts(left)))


class Expression:
    """`code` is in terms of z and the parameter k, and needs the statements in `setup` before it."""

    def __init__(self, tree: Node, library: str) -> None:
        self._library, self._torch = library, library == "torch"
        self.setup: list[str] = []
        self.code = self._operand(tree, "z", _SUM)
        if not tree.varies:
            self.code = f"0 * z + {self._operand(tree, 'z', _PRODUCT)}"

    def _operand(self, node: Node, z: str, level: int) -> str:
        code, own = self._value(node, z)
        return code if own >= level else f"({code})"

    def _left_operand(self, node: Node, z: str, level: int) -> str:
        left = node.arguments[0]
        if not _may_raise(node):
            return self._operand(left, z, level)
        return self._array(left, z) if self._torch else f"np.float64({self._operand(left, z, _SUM)})"

    def _array(self, node: Node, z: str) -> str:
        """PyTorch's functions take no plain numbers."""
        code = self._operand(node, z, _SUM)
        return f"torch.as_tensor({code}, dtype=z.dtype)" if self._torch and not node.varies else code

    def _condition(self, node: Node, z: str) -> str:
        if node.kind in _LOGIC:
            left, right = (self._condition(each, z) for each in node.arguments)
            return f"({left}) {_LOGIC[node.kind]} ({right})"
        if node.kind not in COMPARISONS:
            return f"{self._array(node, z)} != 0"
        first, second = node.arguments
        left = self._operand(first, z, _SUM) if second.varies else self._array(first, z)
        return f"{left} {node.kind} {self._operand(second, z, _SUM)}"

    def _branch(self, node: Node, z: str, condition: str, taken: bool) -> str:
        """Autograd also goes through the branch that is not taken, where it may meet NaN; so z is detached there."""
        risky = any(each.varies and each.arguments and each.kind not in _ALWAYS_FINITE for each in parts(node))
        if not (self._torch and risky):
            return self._array(node, z)
        name, choices = f"z{len(self.setup) + 1}", [z, f"{z}.detach()"]
        self.setup.append(f"{name} = torch.where({condition}, {', '.join(choices if taken else choices[::-1])})")
        return self._array(node, name)

    def _value(self, node: Node, z: str) -> tuple[str, int]:
        """The code, and how tightly it binds."""
        kind, arguments = node.kind, node.arguments
        if not arguments:
            code = {"x": z, "a": "k", "e": "math.e", "pi": "math.pi"}.get(kind) or number_code(node.value)
            return code, _NEGATIVE if code.startswith("-") else _ATOM
        if kind in _LEVELS:
            level = _LEVELS[kind]
            return f"{self._left_operand(node, z, level)} {kind} {self._operand(arguments[1], z, level + 1)}", level
        if kind == "negative":
            return f"-{self._operand(arguments[0], z, _POWER)}", _NEGATIVE
        if not node.varies and A not in parts(node) and kind != "sqrt":
            return number_code(constant(node)), _NEGATIVE
        if kind in ("^", "square"):
            exponent = "2" if kind == "square" else self._operand(arguments[1], z, _NEGATIVE)
            return f"{self._left_operand(node, z, _ATOM)} ** {exponent}", _POWER
        if kind in COMPARISONS or kind in _LOGIC:
            condition = self._condition(node, z)
            return f"({condition}).to(z.dtype)" if self._torch else f"np.where({condition}, 1.0, 0.0)", _ATOM
        if kind == "if":
            condition = self._condition(arguments[0], z)
            branches = (self._branch(arguments[1], z, condition, True), self._branch(arguments[2], z, condition, False))
            return f"{'torch' if self._torch else 'np'}.where({condition}, {', '.join(branches)})", _ATOM
        name = function_name(kind, self._library)
        given = [self._array(each, z) for each in arguments]
        return f"{name}({', '.join(given)})", _ATOM
