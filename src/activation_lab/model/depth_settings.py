"""The Depth page’s settings."""

from msgspec import Struct


class DepthSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass
