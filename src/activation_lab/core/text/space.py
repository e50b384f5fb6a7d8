"""Words for the Space view: its stages, its axes, and what each stage has done."""

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.analysis.network.regions import plain_inputs
from activation_lab.core.analysis.network.space import Space
from activation_lab.core.analysis.network.space_camera import Shot
from activation_lab.core.nn.architecture import NORMS, Architecture

from .grammar import listed
from .numbers import percent, show, subscript
from .scaled_inputs import scaled, scaling_word

_VISIBLE_BEND = 0.01
NOT_FINITE = "Some numbers here are undefined or too large to draw. Press Start over, or lower the learning rate."
TURN = "Drag the picture to turn it."


def stage_names(architecture: Architecture) -> list[str]:
    """Short, for under the slider."""
    names, several = ["Inputs"], len(architecture.hidden) > 1
    for layer, function in enumerate(architecture.activations, start=1):
        label = function.label if len(function.label) <= 12 else "f(z)"
        names += [f"{layer}: {name}" if several else name for name in ("Weights", label)]
    return names


def stage_title(stage: int) -> str:
    return f"{'az'[stage % 2]} in layer {(stage + 1) // 2}" if stage else "the inputs"


def unit_names(space: Space, stage: int) -> list[str]:
    if not stage:
        return list(space.plane.data.feature_labels)
    return [f"{'az'[stage % 2]}{subscript(unit + 1)}" for unit in range(len(space.stages[stage]))]


def axis_names(space: Space, shot: Shot) -> tuple[str, str]:
    if shot.stage is None:
        return " ", " "
    units, title = unit_names(space, shot.stage), stage_title(shot.stage)
    if len(units) <= 2:
        where = f" in layer {(shot.stage + 1) // 2}" if shot.stage else ""
        if not shot.stage and (scaling := scaling_word(space.plane.data)):
            where = f", {scaling}" if plain_inputs(space.plane) else f", from {scaling} inputs"
        return units[0] + where, units[1] + where if len(units) == 2 else " "
    if not shot.stage:
        title = f"the {scaled(space.plane.data, 'inputs')}"
    if shot.along_weights:
        return f"{title}, along the output’s weights", "at right angles to those weights"
    return f"{title}, projected on direction 1", "direction 2"


def projection_note(space: Space, shot: Shot) -> str:
    if shot.stage is None or (units := len(space.stages[shot.stage])) <= 2:
        return ""
    if units == 3:
        return "3 dimensions"
    return f"2 of {units} dimensions, {percent(shot.variance_shown, 0)} of the variance"


def _lines(space: Space, stage: int) -> str:
    """The state of the grid, as a clause."""
    bent, single = space.bent(stage), space.lines == 1
    if not space.joined(stage).all():
        return f"{'the input’s line' if single else 'the grid'} is torn where a function jumps"
    if len(space.stages[stage]) == 1:
        return "everything lies on one line"
    shape = "straight" if not bent else "bent" if space.bent(stage, _VISIBLE_BEND) else "very slightly bent"
    if single:
        return f"the input’s line is {shape}"
    if bent in (0, space.lines):
        return f"every grid line is {shape}"
    return f"{bent} of the {space.lines} grid lines {'is' if bent == 1 else 'are'} {shape}"


def _step(space: Space, stage: int) -> str:
    if not space.shows_grid:
        values = f"layer {(stage + 1) // 2}’s {'z' if stage % 2 else 'outputs'}" if stage else "its pixels"
        return f"Each mark is one picture, placed by {values}."
    options, layer, lines = space.architecture.options, (stage + 1) // 2, _lines(space, stage)
    if not stage:
        if not plain_inputs(space.plane):
            return f"The input features reshape space before any layer does{f': {lines}' if space.bent(0) else ''}."
        held = " The grid holds the other inputs at their mean." if space.plane.is_slice else ""
        return f"The inputs, as the network gets them: {lines}.{held}"
    if stage % 2:
        if options.norm in ("layer", "rms"):
            return f"After layer {layer}’s weights and {NORMS[options.norm].replace('Layer', 'layer')}, {lines}."
        norm = " and batch norm" if options.norm == "batch" else ""
        action = f"Layer {layer}’s weights{norm} can only turn, stretch and shift space"
        return f"{action}. They add no bend of their own." if space.bent(stage) else f"{action}: {lines}."
    function = space.functions[layer - 1]
    name = function.label if len(function.label) <= 24 else "the function"
    skips = options.skips(*space.architecture.sizes[layer - 1 : layer + 1])
    extras = [words for words, present in (("the gate", options.gated), ("the skip", skips)) if present]
    if properties_of(function).linear and not extras:
        return f"A straight function adds no bend: {lines}."
    return f"After {listed([name, *extras])}, {lines}."


def _decision(space: Space, shot: Shot) -> str:
    score, answers = space.score, len(space.scores)
    points = (
        f"the {space.points} {'training points' if space.points == space.plane.data.train_count else 'points shown'}"
    )
    if score.r_squared is not None:
        fit = f"R²\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{show(round(score.r_squared, 3))} on {points}"
        return f"The prediction depends only on the position along the output’s weights: {fit}."
    if score.share_right is None:
        return ""
    share = f"{percent(score.share_right)} of {points}"
    if score.one_answer:
        return f"No cut passes between the points: all get one answer, which is right for {share}."
    if answers > 2 and shot.scores is None:
        return f"The output gets {share} right. This view cannot show its cuts."
    if answers > 2:
        return f"The output’s straight cuts put {share} in their own class."
    return f"One {'flat' if shot.scores is None else 'straight'} cut puts {share} on their own side."


def describe_space(space: Space, shot: Shot, position: float) -> str:
    if shot.stage is None:
        stage = int(position) + 1
        return f"On the way to {stage_title(stage)}. {_step(space, stage)}"
    step = _step(space, shot.stage)
    if shot.stage == space.last > 0 and space.linear:
        step = f"No layer bends anything, so {_lines(space, shot.stage)}."
    decision = _decision(space, shot) if shot.stage == space.last else ""
    if decision and len(space.plane.data.table.target_names) > 1:
        decision = f"For {space.plane.target_name}, {decision[0].lower()}{decision[1:]}"
    return f"{step} {decision}".strip()
