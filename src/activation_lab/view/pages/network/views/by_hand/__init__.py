"""One step of learning, worked out as a student would on paper."""

from .view import ByHandView

build = ByHandView
