"""From the key stored in settings to the function it stands for."""

import copyreg
from functools import lru_cache
from weakref import WeakValueDictionary

from .activation import Activation, Definition
from .catalogue import BUILT_IN

_FORMULAS: WeakValueDictionary[str, Definition] = WeakValueDictionary()


def definition(key: str) -> Definition:
    """A built-in by its name, or a formula by its text. Raises InputError."""
    return BUILT_IN[key] if key in BUILT_IN else _formula(key)


@lru_cache(maxsize=128)
def _formula(text: str) -> Definition:
    """Definitions compare by identity, so one that is still in use must outlive its place in the cache."""
    # Most launches never meet a formula, and need not load its machinery.
    from activation_lab.core.activations.formula.definition import define

    return _FORMULAS.get(text) or _FORMULAS.setdefault(text, define(text))


def activation(key: str, parameter: float | None = None) -> Activation:
    """The function for `key`, with its own default if no parameter is given."""
    found = definition(key)
    if found.parameter is None:
        return Activation(found)
    return Activation(found, found.parameter.default if parameter is None else found.parameter.check(parameter))


# A definition crosses to a worker process as its key.
copyreg.pickle(Definition, lambda found: (definition, (found.name,)))
