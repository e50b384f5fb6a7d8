"""Taking a lab back to an earlier epoch, with the settings that were in force then."""

from dataclasses import replace
from typing import Any

from activation_lab.core.nn.checkpoints import rewound
from activation_lab.core.nn.training import TrainingConfig

from .editing import edited
from .experiment import Experiment, parameter_key, settings_in
from .lab import Lab
from .settings import Group


def rewound_to(lab: Lab, epoch: float) -> Lab:
    """At the nearest epoch that has a checkpoint."""
    then = rewound(lab.progress, lab.config, epoch)
    if then.config == lab.config:
        return lab.with_progress(then.progress)
    experiment = edited(lab.experiment, _settings_of(then.config, lab.experiment))
    return replace(lab, experiment=experiment, config=then.config, progress=then.progress)


def _settings_of(config: TrainingConfig, now: Experiment) -> dict[str, Any]:
    """All that can change while a network runs."""
    functions = config.architecture.activations
    settings = {key: getattr(config.optimizer_config, key) for key in settings_in(Group.LEARNING)}
    settings |= {parameter_key(each.name): each.parameter for each in functions if each.definition.parameter}
    names = tuple(each.name for each in functions)
    if names != now.layer_keys:
        settings |= {"layer_activations": names} if now.layer_activations else {"activation": names[0]}
    return settings
