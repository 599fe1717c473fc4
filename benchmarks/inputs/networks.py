"""The plain models, and random sequences."""

import torch
from torch import Tensor, nn

from benchmarks.shapes import Shape
from seqprior.tensors import one_hot
from tests import plain


def plain_model(shape: Shape, seed: int = 0) -> nn.Module:
    torch.manual_seed(seed)
    model = plain.Binary if shape.kind == "binary" else plain.Profile
    return model(**shape.architecture.arguments)


def sequences(count: int, length: int) -> Tensor:
    generator = torch.Generator().manual_seed(0)
    return one_hot(torch.randint(4, (count, length), generator=generator, dtype=torch.uint8))
