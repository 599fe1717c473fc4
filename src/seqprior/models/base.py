"""What training and attribution need of a model."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from torch import Tensor, nn

from seqprior.layers.tape import Tape

Weighting = Literal["prob", "logprob"]


class SequenceModel(nn.Module, ABC):
    """A network whose forward pass is written once, on a tape."""

    kind: ClassVar[str]
    #: Whether a batch can be cut into pieces whose losses are averaged.
    separable: ClassVar[bool]
    arguments: dict[str, Any]
    tasks: int
    length: int
    filters: int

    @abstractmethod
    def trace(self, x: Tensor, control: Tensor | None, tape: Tape) -> tuple[Tensor, ...]:
        """The outputs, logits first. The tape leads back from the logits."""

    @abstractmethod
    def explained_weights(self, logits: Tensor) -> Tensor:
        """The constants w with which attributions explain the scalar sum(w * logits)."""

    @abstractmethod
    def losses(self, outputs: tuple[Tensor, ...], targets: Tensor) -> dict[str, Tensor]:
        """The batch's `correctness` loss, and any of its parts."""

    def check(self, x: Tensor) -> None:
        if x.ndim != 3 or x.shape[1:] != (4, self.length):
            raise ValueError(
                f"This model takes one-hot sequences of shape (batch, 4, {self.length}), "
                f"but got {tuple(x.shape)}."
            )
