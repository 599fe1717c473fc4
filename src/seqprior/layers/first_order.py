"""What every hand-written backward pass needs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import torch

from seqprior.tensors import without_cpu_autocast


def first_order(backward: Callable[..., Any]) -> Callable[..., Any]:
    """Refuse a second derivative, which writing into buffers rules out."""

    @wraps(backward)
    @without_cpu_autocast
    def checked(*arguments: Any) -> Any:
        if torch.is_grad_enabled():
            raise RuntimeError(
                "seqprior's models cannot be differentiated twice (create_graph=True). To train on "
                "their input gradients, use seqprior.attribution_prior."
            )
        return backward(*arguments)

    return checked
