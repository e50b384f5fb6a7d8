"""Which plots a figure shows when it is not told."""

from activation_lab.core.errors import unknown
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lab import Lab
from activation_lab.model.pages import PAGES
from activation_lab.model.settings import Choice, Group, canonical

from .settings import CURVES, FigureContent
from .sweep import Sweep

VIEWS = {page: setting for page in PAGES if isinstance(setting := SETTINGS.get(f"{page}.view"), Choice)}
"""For each page that has views, the setting that chooses among them."""
_TRAINING_PLOTS = ("map", "loss")


def page_with_view(view: str, page: str = "") -> str:
    """Raises InputError unless `page`, or without one some page, has this view."""
    pages = {key: setting for key, setting in VIEWS.items() if key == page or not page}
    for key, setting in pages.items():
        if canonical(view) in setting.options:
            return key
    if not pages:
        raise unknown("page with views", page, VIEWS)
    raise unknown("view", view, [name for setting in pages.values() for name in setting.options])


def usual_selection(lab: Lab, epochs: int, animated: bool, sweep: Sweep | None) -> FigureContent:
    """For an animation, the plots that it changes."""
    trained = bool(lab.progress.epoch or epochs)
    if not animated:
        return FigureContent(page="workbench") if trained else FigureContent(CURVES)
    if sweep is None:
        return FigureContent(_TRAINING_PLOTS)
    if (page := sweep.key.partition(".")[0]) in PAGES:
        return FigureContent((lab.experiment.network.view,)) if page == "network" else FigureContent(page=page)
    setting = SETTINGS.get(sweep.key)
    if setting and setting.group is not Group.NEURON:
        return FigureContent(_TRAINING_PLOTS if trained else ("map",))
    return FigureContent((*CURVES, "map") if lab.experiment.linked else CURVES)
