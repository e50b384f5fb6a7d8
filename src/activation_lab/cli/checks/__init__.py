"""The self-test's checks. A feature that needs a data file, a plug-in or a late import adds a line to the table."""

from collections.abc import Callable

from . import commands, course, drawing, in_window, manual, views

CHECKS: dict[str, Callable[[], None]] = {
    "text draws": drawing.text_draws,
    "formulas draw": drawing.formulas_draw,
    "icons draw": drawing.icons_draw,
    "each page opens in both themes": in_window.pages_open,
    "each view draws and exports": views.views_draw,
    "a slider moves the curve": in_window.slider_moves_curve,
    "the worker process trains": in_window.worker_trains,
    "About shows the licences": in_window.licences_show,
    "the lessons load": course.lessons_load,
    "an assignment is marked": course.assignment_is_marked,
    "the manual opens": manual.help_opens,
    "train learns": commands.train_learns,
    "a typed formula trains": commands.formula_trains,
    "a table is read": commands.table_is_read,
    "a saved run resumes": commands.saved_run_resumes,
    "export writes both scripts": commands.scripts_are_written,
    "compare races": commands.race_runs,
    "depth measures a stack": commands.depth_is_measured,
    "figure draws each format": commands.figures_draw,
    "figure animates a sweep": commands.sweep_animates,
}
DISPLAY_CHECKS: dict[str, Callable[[], None]] = {
    "a window opens on the display": in_window.window_shows,
    "text draws": drawing.text_draws,
}
