"""Tidying a tree: like terms are collected, so that they cancel on paper and not in floating point."""

import math
from collections.abc import Iterable
from functools import reduce
from operator import mul

from .tree import ONE, TWO, ZERO, Node, call, number, rewritten

Powers = dict[Node, int]
Term = tuple[float, Powers]
"""A coefficient, and each factor with its whole power."""

_HIGHEST_POWER, _MOST_EXPANDED_TERMS, _LARGEST_EXPANDED = 64, 24, 120


def tidied(tree: Node, expand: bool = False) -> Node:
    """Flattens the sums and products at the top of a tree. With `expand`, multiplies out if that is shorter."""
    plain = _sum_of(_terms(tree, expand=False))
    if not expand or tree.size > _LARGEST_EXPANDED:
        return plain
    return min(plain, _sum_of(_terms(tree, expand=True)), key=lambda each: each.size)


def _terms(tree: Node, expand: bool) -> list[Term]:
    if tree.kind == "number":
        return [(tree.value, {})] if tree.value else []
    if tree.kind == "negative":
        return [(-factor, powers) for factor, powers in _terms(tree.arguments[0], expand)]
    if tree.kind not in ("+", "-", "*", "/", "^"):
        return [(1.0, {tree: 1})]
    left, right = tree.arguments
    if tree.kind in ("+", "-"):
        return _collected([*_terms(left, expand), *_terms(right if tree.kind == "+" else -right, expand)])
    first, second = _terms(left, expand), _terms(right, expand and tree.kind == "*")
    if tree.kind == "*":
        terms = _product(first, second, expand)
    elif tree.kind == "/":
        terms = _product(first, _power(second, -1), expand)
    elif (exponent := _sum_of(second)).kind == "number" and abs(exponent.value) in range(_HIGHEST_POWER):
        terms = _product(first, first, True) if expand and exponent is TWO else _power(first, int(exponent.value))
    else:
        terms = [(1.0, {left**exponent: 1})]
    return terms if all(0 < abs(factor) < math.inf for factor, _ in terms) else [(1.0, {tree: 1})]


def _single(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else (1.0, {_sum_of(terms): 1})


def _power(terms: list[Term], exponent: int) -> list[Term]:
    if exponent == 1:
        return terms
    factor, powers = _single(terms)
    raised = {base: power * exponent for base, power in powers.items() if exponent}
    if abs(factor) != 1 and exponent < 0:
        # A divisor stays one: 1/3 reads better than 0.333…
        return [(math.copysign(1, factor) ** exponent, {number(abs(factor)): exponent} | raised)]
    return [(math.prod([factor] * abs(exponent)), raised)]


def _product(first: list[Term], second: list[Term], expand: bool) -> list[Term]:
    count = len(first) * len(second)
    if count > (_MOST_EXPANDED_TERMS if expand else 1):
        first, second = [_single(first)], [_single(second)]
    return _collected(_times(left, right) for left in first for right in second)


def _times(left: Term, right: Term) -> Term:
    factor, powers = left[0] * right[0], dict(left[1])
    for base, power in right[1].items():
        powers[base] = powers.get(base, 0) + power
    for base, power in list(powers.items()):
        if base.kind == "number" and power < 0 and base.value and (factor / base.value).is_integer():
            factor, powers[base] = factor / base.value, power + 1
        elif base.kind == "sign" and power == 1 and powers.get(inner := base.arguments[0], 0) > 0:
            powers[base], powers[inner] = 0, powers[inner] - 1
            powers[call("abs", inner)] = powers.get(call("abs", inner), 0) + 1
    return factor, {base: power for base, power in powers.items() if power}


def _collected(terms: Iterable[Term]) -> list[Term]:
    alike: dict[object, Term] = {}
    for factor, powers in terms:
        key = frozenset(powers.items())
        so_far, powers = alike.get(key, (0.0, powers))
        alike[key] = (so_far + factor, powers)
    return [term for term in alike.values() if term[0]]


def _sum_of(terms: list[Term]) -> Node:
    if not terms:
        return ZERO
    (factor, powers), *rest = sorted(terms, key=lambda term: term[0] < 0)
    total = _product_of(factor, powers)
    for factor, powers in rest:
        total = call("+" if factor > 0 else "-", total, _product_of(abs(factor), powers))
    return total


def _product_of(factor: float, powers: Powers) -> Node:
    def side(sign: int) -> list[Node]:
        bases = sorted(powers, key=lambda base: (base.varies, bool(base.arguments), base.kind != "number"))
        chosen = [(base, sign * powers[base]) for base in bases if sign * powers[base] > 0]
        return [base if power == 1 else base ** number(power) for base, power in chosen]

    above, below = side(1), side(-1)
    if not above and not below:
        return number(factor)
    product = reduce(mul, above if above and abs(factor) == 1 else [number(abs(factor)), *above])
    product = product / reduce(mul, below) if below else product
    return -product if factor < 0 else product


def stabilised(tree: Node) -> Node:
    """The same function, in forms that keep their digits and are quick to compute."""
    return rewritten(tree, _stable_form)


def _stable_form(node: Node) -> Node:
    match node:
        case Node("-", (Node("exp", (u,)), one)) if one is ONE:
            return call("expm1", u)
        case Node("-", (one, Node("exp", (u,)))) if one is ONE:
            return -call("expm1", u)
        case Node("-", (one, Node("sigmoid", (u,)))) if one is ONE:
            return call("sigmoid", -u)
        case Node("-", (one, Node("cos", (u,)))) if one is ONE:
            return TWO * call("square", call("sin", u / TWO))
        case Node("-", (one, Node("square", (Node("tanh", (u,)),)))) if one is ONE:
            return ONE / call("square", call("cosh", u))
        case Node("-", (Node("exp", (u,)), Node("exp", (v,)))) if v is -u:
            return TWO * call("sinh", u)
        case Node("+", (one, Node("tanh", (u,))) | (Node("tanh", (u,)), one)) if one is ONE:
            return TWO * call("sigmoid", TWO * u)
        case Node("+", (one, Node("erf", (u,))) | (Node("erf", (u,)), one)) if one is ONE:
            return TWO * call("normal", call("sqrt", TWO) * u)
        case Node("ln", (Node("+", (left, right)),)) if ONE in (left, right):
            return call("log1p", right if left is ONE else left)
        case Node("ln", (Node("sigmoid", (u,)),)):
            return -call("log1p", call("exp", -u))
        case Node("*", (Node("sigmoid", (u,)), Node("sigmoid", (v,)))) if v is -u:
            return call("sigmoid'", u)
        case Node("^", (u, two)) if two is TWO:
            return call("square", u)
        case Node("^", (u, three)) if three is number(3):
            return call("square", u) * u
        case Node("negative", (Node("negative", (u,)),)):
            return u
    return node
