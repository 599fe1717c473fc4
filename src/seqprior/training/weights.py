"""The paper's rules for a prior's weight, each of which looks at a run of another condition."""

from dataclasses import replace

from seqprior.examples.batches import Loader
from seqprior.models.base import SequenceModel
from seqprior.settings import Penalty
from seqprior.training.fit import run_epoch
from seqprior.training.objective import Objective


def half_the_loss(validation_loss: float) -> float:
    """Half of the loss without a prior, on a grid of 5 unless that would turn the prior off."""
    return 5.0 * round(validation_loss / 10) or validation_loss / 2


def same_share(model: SequenceModel, validation: Loader, penalty: Penalty, like: float) -> float:
    """The weight at which the penalty on this model comes to `like`, in size."""
    losses, _ = run_epoch(Objective(model, replace(penalty, weight=0.0)), validation.fixed_epoch())
    return like / abs(losses["prior"])
