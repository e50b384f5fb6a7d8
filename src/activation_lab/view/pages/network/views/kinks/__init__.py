"""Where each neuron switches, drawn on the map."""

from .view import KinksView

build = KinksView
