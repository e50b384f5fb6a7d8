"""The Compare page’s settings."""

from msgspec import Struct


class CompareSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
