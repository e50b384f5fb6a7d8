"""A lab's fitted curve, and the user's own fit beside it."""

from activation_lab.core.analysis.network.grids import Plane, plane_of
from activation_lab.core.analysis.network.pieces import Pieces, kept_fit, misfit, pieces_of

from .lab import Lab


def curve_plane(lab: Lab) -> Plane:
    return plane_of(lab.data, lab.experiment.map_inputs, lab.experiment.map_output)


def bends_in_view(lab: Lab) -> int | None:
    if misfit(lab.config.architecture, lab.data):
        return None
    pieces = pieces_of(lab.config.architecture, lab.progress.parameters, curve_plane(lab))
    return pieces.bends if pieces.handles.keys else None


def own_fit(lab: Lab) -> tuple[Pieces, float | None] | None:
    """The curve and the training loss of the last fit by hand, once training has moved on from it."""
    fit = lab.progress.own_fit
    return kept_fit(fit, curve_plane(lab)) if fit and fit.epoch != lab.progress.epoch else None


def own_fit_loss(lab: Lab) -> float | None:
    fit = lab.progress.own_fit
    return kept_fit(fit, curve_plane(lab))[1] if fit else None
