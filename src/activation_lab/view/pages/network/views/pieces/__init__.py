"""How the neurons of a network with one input add up to its curve."""

from .view import PiecesView

build = PiecesView
