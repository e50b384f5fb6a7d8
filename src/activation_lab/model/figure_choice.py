"""Which plots a figure shows when it is not told."""

from activation_lab.core.errors import unknown

from .experiment import SETTINGS
from .figure_settings import CURVES, Selection
from .lab import Lab
from .pages import PAGES
from .settings import Choice, Group, canonical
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


def usual_selection(lab: Lab, epochs: int, animated: bool, sweep: Sweep | None) -> Selection:
    """For an animation, the plots that it changes."""
    trained = bool(lab.progress.epoch or epochs)
    if not animated:
        return Selection(page="workbench") if trained else Selection(CURVES)
    if sweep is None:
        return Selection(_TRAINING_PLOTS)
    if (page := sweep.key.partition(".")[0]) in PAGES:
        return Selection((lab.experiment.network.view,)) if page == "network" else Selection(page=page)
    setting = SETTINGS.get(sweep.key)
    if setting and setting.group is not Group.NEURON:
        return Selection(_TRAINING_PLOTS if trained else ("map",))
    return Selection((*CURVES, "map") if lab.experiment.linked else CURVES)
