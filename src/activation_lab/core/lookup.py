"""From the key stored in settings to the function it stands for."""

import copyreg

from .activation import Activation, Definition
from .catalogue import BUILT_IN
from .errors import unknown


def definition(key: str) -> Definition:
    if key not in BUILT_IN:
        raise unknown("activation", key, BUILT_IN)
    return BUILT_IN[key]


def activation(key: str, parameter: float | None = None) -> Activation:
    """The function for `key`, with its own default if no parameter is given."""
    found = definition(key)
    if found.parameter is None:
        return Activation(found)
    return Activation(found, found.parameter.default if parameter is None else found.parameter.check(parameter))


# A definition crosses to a worker process as its key.
copyreg.pickle(Definition, lambda found: (definition, (found.name,)))
