"""The data and a grid, carried through the network."""

from .view import SpaceView

build = SpaceView
