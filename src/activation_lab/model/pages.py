"""The settings of the pages beyond the Workbench."""

from msgspec import Struct


class CompareSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class SoftmaxSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class DepthSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
