"""The Softmax page’s settings."""

from msgspec import Struct


class SoftmaxSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
