"""Formulas in the notations of books, library manuals, calculators and code."""

import random

import mpmath as mp
import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.formula.examples import EXAMPLES
from activation_lab.core.activations.formula.parser import parse
from activation_lab.core.activations.formula.tokens import FormulaError

X = [-7.1, -3.3, -0.7, -0.01, 0.02, 0.6, 2.5, 7.1]
A = 0.3


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


def softplus(x):
    return mp.log(1 + mp.exp(x))


# fmt: off
PASTED = [
    (sigmoid, [
        r"\frac{1}{1+e^{-x}}", r"$\sigma(x) = \dfrac{1}{1 + \mathrm{e}^{-x}}$", r"$$ {1 \over 1+e^{-z}} $$",
        r"{\displaystyle \sigma (x)\doteq {\frac {1}{1+e^{-x}}}}", r"\[ S(t) = \frac1{1+\exp(-t)}. \]",
        r"\text{Sigmoid}(x) = \sigma(x) = \frac{1}{1 + \exp(-x)}", r"\(\left(1+e^{-x}\right)^{-1}\)", "1/(1+e⁻ˣ)",
        r"S(x)=\frac{1}{1+e^{-x}}=\frac{e^x}{e^x+1}=1-S_0, S_0 = \sigma(-x)", "y = f(x) = 1/(1+e^-x)",
        "def sigmoid(z):\n    return 1.0 / (1.0 + np.exp(-z))  # logistic", "sigmoid = lambda v: 1/(1+math.exp(-v))",
        "x => 1 / (1 + Math.exp(-x));", r"\frac12 + \frac12\tanh\frac{x}{2}", "½ + ½ tanh(½ x)", "`expit(x)`",
        r"f\left(x\right)=\frac{1}{1+e^{-x}}", r":math:`\frac{1}{1 + \exp(-x)}`", "Sigmoid: 1 / (1 + K.exp(-x))",
        "\\begin{aligned} f(x) &= \\sigma(x) \\\\ &= \\frac{1}{1+e^{-x}} \\end{aligned}",
    ]),
    (mp.tanh, [
        r"\tanh(x)\doteq {\frac {e^{x}-e^{-x}}{e^{x}+e^{-x}}}", "2/(1+e^(-2x))-1", r"\frac{2}{1+e^{-2x}}-1",
        r"\text{Tanh}(x) = \tanh(x) = \frac{\exp(x) - \exp(-x)} {\exp(x) + \exp(-x)}", r"2\sigma(2x)-1", r"\tanh x",
        r"\tanh{\left(x \right)}", "sinh x / cosh x", "1/coth(x)", "(e^x - e^-x)/(e^x + e^-x)",
    ]),
    (lambda x: max(x, 0), [
        r"\text{ReLU}(x) = (x)^+ = \max(0, x)", r"\max\{0,x\}", r"\max{\left(0, x \right)}", r"x^{+}",
        r"\begin{cases}0&{\text{if }}x\leq 0\\x&{\text{if }}x>0\end{cases}=\max(0,x)=x\mathbf{1}_{x>0}",
        r"f(x)=\left\{\begin{array}{ll} 0 & \mbox{for } x<0 \\ x & \mbox{for } x \geq 0\end{array}\right.",
        r"\frac{x+\left|x\right|}{2}", r"\frac{x + \lvert x \rvert}2", "x > 0 ? x : 0", "torch.clamp(x, min=0)",
        r"\left\{x<0:0,x\right\}", "{x<0: 0, x>=0: x}", "x if x > 0, 0 otherwise", "0 for x < 0; x for x ≥ 0",
        r"\begin{cases} x & \text{if $x>0$} \\[2pt] 0 & \text{if $x<0$} \end{cases}", "x * (x > 0)",
        r"\begin{cases} 0 & x < 0 \\ 0 & x = 0 \\ x & x > 0. \\ \end{cases}", "{x<0: 0, x=0: 0, x}",
        "𝑓(𝑥)=max(0,𝑥)", "np.where((x > 0) & (x < 99), x, 0)", r"x \quad \text{if } x>0, \quad 0 \text{ else} \tag{1}",
    ]),
    (lambda x: x if x > 0 else A * x, [
        r"f(\alpha, x) = \begin{cases} \alpha x & \text{for } x < 0 \\ x & \text{for } x \ge 0 \end{cases}",
        r"\text{LeakyReLU}(x) = \max(0, x) + \text{negative\_slope} * \min(0, x)", r"\text{Leaky ReLU}(x)=\max(ax,x)",
        "F.leaky_relu(x, negative_slope=0.3)", "def f(x, alpha=0.3): return np.where(x > 0, x, alpha * x)",
        r"\max(\alpha x, x), \quad \text{where } \alpha = 0.3", "Leaky ReLU(x) = max(kx, x)",
    ]),
    (lambda x: x if x > 0 else A * mp.expm1(x), [
        r"\text{ELU}(x) = \begin{cases} x, & \text{ if } x > 0\\ \alpha * (\exp(x) - 1), & \text{ if } x \leq 0"
        r"\end{cases}", "elu(x, alpha=0.3)", r"{\begin{cases}\alpha \left(e^{x}-1\right)&x\leq 0\\x&x>0\end{cases}}",
    ]),
    (lambda x: x - A if x > A else x + A if x < -A else 0, [
        r"\begin{cases} x - \lambda, & \text{ if } x > \lambda \\ x + \lambda, & \text{ if } x < -\lambda \\"
        r"0, & \text{ otherwise } \end{cases}",
    ]),
    (lambda x: x * mp.ncdf(x), [
        r"\text{GELU}(x) = x * \Phi(x)", "xΦ(x)", r"\frac{1}{2}x\left(1+\operatorname{erf}\left(\frac{x}{\sqrt{2}}"
        r"\right)\right)", r"\frac{x}{2}\left[1+{\rm erf}(x/\sqrt2)\right]", "1/2 x[1 + erf(x/√2)]", "x erfc(-x/√2)/2",
    ]),
    (lambda x: x / 2 * (1 + mp.tanh(mp.sqrt(2 / mp.pi) * (x + mp.mpf("0.044715") * x**3))), [
        r"0.5x\big(1+\tanh[\sqrt{2/\pi}(x+0.044715x^3)]\big)",
        r"\text{GELU}(x) \approx 0.5 * x * (1 + \text{Tanh}(\sqrt{2 / \pi} * (x + 0.044715 * x^3)))",
    ]),
    (lambda x: x * sigmoid(x), [r"x \cdot \sigma(x)", "f(x) = x*sigmoid(x) = x/(1+e^-x)", r"x\,\sigma(x)"]),
    (lambda x: softplus(A * x) / A, [r"\text{Softplus}(x) = \frac{1}{\beta} * \log(1 + \exp(\beta * x))"]),
    (lambda x: x * mp.tanh(softplus(x)), [r"\text{Mish}(x) = x * \text{Tanh}(\text{Softplus}(x))"]),
    (softplus, [r"\log_e(1+e^x)", r"\log_2(1+e^x)\ln(2)", "np.logaddexp(0, x)", "-F.logsigmoid(-x)"]),
    (lambda x: 2 * x / (3 + abs(x)), [r"\frac{2x}{3+|x|}"]),
    (lambda x: x / 5 if x < 1 else x, ["{x<1: 0.2x, x}"]),
    (lambda x: 0.4 * x, ["g(x) ≈ 0.4x", "⅖x", "0.4*x # gentle"]),
    (lambda x: mp.tanh(2 * x), ["return np.tanh(2*x)", "lambda x: np.tanh(2*x)", "tanh 2x"]),
    (mp.atan, [r"\tan^{-1}(x)", "tan^-1 x", "tan⁻¹(x)", "atan(x)"]),
    (lambda x: mp.acosh(2 + x * x), ["acosh(2+x^2)", "torch.acosh(2+x^2)", "asech(1/(2+x^2))", "arcosh(2+x^2)"]),
    (lambda x: mp.sign(x) * mp.cbrt(abs(x)), [r"\sqrt[3]{x}"]),
    (lambda x: x**2 * mp.exp(-x), ["x^2e^-x", "x²e⁻ˣ", "x^2 exp(-x)", "e^-x x^2", r"x^{2}e^{-x}"]),
    (lambda x: x + mp.sin(A * x) ** 2 / A, [r"x + \frac{1}{a}\sin^{2}(ax)", "x + (sin^2 ax)/a"]),
    (mp.floor, [r"\lfloor x \rfloor", "⌊x⌋"]),
]
# fmt: on


@pytest.mark.parametrize(("text", "reference"), [(text, reference) for reference, texts in PASTED for text in texts])
def test_value_and_slope_match_mpmath(text, reference):
    function = al.formula(text)
    function = al.formula(text, a=A) if function.definition.parameter else function
    with mp.workdps(30):
        expected = [(float(reference(mp.mpf(x))), float(mp.diff(reference, mp.mpf(x)))) for x in X]
    np.testing.assert_allclose(np.transpose([function(X), function.derivative(X)]), expected, 1e-8, 1e-11)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("2/(1+e^-2x)-1", "(e^-2)x", "e^(-2x)"),
        ("e^-ax", "(e^-a)x", "e^(-ax)"),
        ("e^2x", "(e^2)x", "e^(2x)"),
        ("e^-2*x", "(e^-2)*x", "e^(-2*x)"),
        ("e^-x^2/2", "(e^-x^2)/2", "e^(-x^2/2)"),
        ("e^-2(x-1)", "(e^-2)(x-1)", "e^(-2(x-1))"),
        ("x^2x", "(x^2)x", "x^(2x)"),
        ("2^3x", "(2^3)x", "2^(3x)"),
        ("1/2x", "(1/2)x", "1/(2x)"),
        ("x/2 pi", "(x/2) pi", "x/(2 pi)"),
        ("1/2(1+x)", "(1/2)(1+x)", "1/(2(1+x))"),
        ("sin x^2", "sin(x^2)", "sin(x)^2"),
        ("tanh x/2", "tanh(x)/2", "tanh(x/2)"),
        ("sin 2*x", "sin(2)*x", "sin(2*x)"),
        (r"2\frac12", r"2*\frac12", r"(2 + \frac12)"),
        ("√2x", "√(2x)", "√(2)x"),
        (r"\sigma x", r"\sigma(x)", "k*x"),
        ("1/(1+e−x)", "e - x", "e^(-x)"),
        ("f(x) = x = x + 1", "x", "x + 1"),
        ("GELU(x) = xΦ(x) ≈ xσ(1.702x)", "xΦ(x)", "xσ(1.702x)"),
    ],
)
def test_what_has_two_readings_is_refused_with_both(text, first, second):
    with pytest.raises(FormulaError) as refusal:
        parse(text)
    error = refusal.value
    assert error.readings == (first, second) and first in str(error) and second in str(error)
    one, other = (al.formula(text[: error.start] + reading + text[error.end :])(0.7) for reading in error.readings)
    assert one != other


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xsin(x)", r"write x\*sin"),
        ("acot(x)", "Unknown word 'acot'"),
        ("aexp(x)", "Unknown word 'aexp'"),
        ("sigmoid^-1(x)", "inverse function or 1/sigmoid"),
        (r"x\phi(x)", "normal_cdf .* or normal_pdf"),
        ("{x>0: x}", "No case covers"),
        ("{x<0: 0, x>0: 1}", "No case covers x = 0"),
        (r"\begin{cases} 0 & x<1 \\ x & x>1.001 \end{cases}", "No case covers x = 1"),
        (r"\begin{cases} 0 & x \\ x & x>1 \end{cases}", "needs a condition"),
        (r"\lambda \alpha x", "there is only one"),
        (r"\sum x", "Unknown word"),
        (r"\frac{x}", "Braces are missing"),
        ("1½x", "missing before ½"),
        ("x[x>0]", "index"),
        ("relu(x, alpha=0.1)", "cannot take alpha"),
        ("softplus(x, threshold=20)", "cannot take threshold"),
        ("x if x = 0 else 1", "needs an else"),
        ("ax, a = 1, a = 2", "two values"),
        ("sinc(" * 20 + "x" + ")" * 20, "too large"),
        (r"e^x - 1 \quad x < 0", "does not belong"),
        (r"x\left\{x>0\right\}", "0 elsewhere or no value"),
        ("# nothing", "Type a formula"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "x", "value", "slope"),
    [
        ("acosh(x)", 2, float(mp.acosh(2)), 3**-0.5),
        *((text, x, 0, 0) for text in ("sqrt(relu(x))", "relu(x)^0.5", "cbrt(max(x, 0))") for x in (-2, 0)),
        ("sqrt(relu(x))", 4, 2, 0.25),
        ("x + sqrt(x + |x|)", -2, -2, 1),
        ("relu(x)^(2 + tanh(x))", -2, 0, 0),
        ("asin(clip(x, -1, 1))", 3, np.pi / 2, 0),
        ("max(x,0)+log1p(exp(-abs(x)))", 0, np.log(2), 0.5),
        ("relu(x) - relu(-x)", 0, 0, 1),
        ("max(x, 2) + min(x, 2)", 2, 4, 1),
        ("sign(x)*log1p(|x|)", 0, 0, 1),
        ("cbrt(x^3)", 0, 0, 1),
        ("max(0, x) + 0.1min(0, x)", 0, 0, 0.1),
        ("sqrt(x^2)", 0, 0, 0),
        ("|x|", 0, 0, 0),
        ("max(0, x)", 0, 0, 0),
    ],
)
def test_slopes_where_pieces_are_flat_or_meet(text, x, value, slope):
    function = al.formula(text)
    assert (function(x), function.derivative(x)) == pytest.approx((value, slope), abs=1e-12)
    assert function.joint_kernel()(np.array([float(x)]), function.parameter)[1] == pytest.approx([slope], abs=1e-12)


def test_a_root_of_relu_trains():
    assert al.train(formula="sqrt(relu(x))", epochs=5).status != "diverged"


SHOWN = [
    *BUILT_IN,
    *EXAMPLES,
    "x(x>0)",
    "x if 0<x<1 or x==2 else 1e-7x",
    "log2(2+x^2)/log10(9)",
    "ceil(x)+normal_cdf(x)",
]


@pytest.mark.parametrize("key", SHOWN)
def test_the_latex_on_screen_reads_back_as_the_same_function(key):
    function = al.activation(key) if key in BUILT_IN else al.formula(key)
    definition = function.definition
    for latex, expected in ((definition.latex, function(X)), (definition.slope_latex, function.derivative(X))):
        # These are not whole formulas: they lean on a prime, on words, or on the line above.
        if latex is definition.slope_latex and ("'" in latex or key in ("mish", "hardswish")):
            continue
        again = al.formula(latex)
        again = al.formula(latex, a=function.parameter) if again.definition.parameter else again
        np.testing.assert_allclose(again(X), expected, rtol=1e-4, atol=1e-12)


def test_damaged_formulas_give_a_function_or_a_refusal():
    generator, texts = random.Random(1), [text for _, texts in PASTED for text in texts]
    for _ in range(600):
        first, second = generator.choices(texts, k=2)
        cut = generator.randrange(len(first))
        text = first[:cut] + second[generator.randrange(len(second)) :][:4] + first[cut + generator.randrange(4) :]
        try:
            assert parse(text).size
        except FormulaError as error:
            assert str(error) and 0 <= error.start <= error.end <= len(text)


@pytest.mark.parametrize("text", ["x.^3./(1+x.*x)", "=x^3/(1+x^2)", "= 2.*x.^3./(2+2.*x.^2)"])
def test_formulas_from_matlab_and_from_a_spreadsheet(text):
    assert al.formula(text)([-1, 2]) == pytest.approx([-0.5, 1.6])


@pytest.mark.parametrize("formula", ["a^x", "sqrt(a*x)", "(a*x)^0.3"])
def test_a_formula_that_its_slider_levels_has_slope_zero(formula):
    x = np.array([0.5, 3.0])
    level = al.formula(formula, a=0)
    assert level(x).tolist() == level.derivative(x).tolist() == [0, 0]
    assert not np.isfinite(al.formula("a^x", a=0).derivative(0.0)), "it jumps there"
