"""The arithmetic that the method needs: direct-form products, unpadded, a multiply-add as two."""

from benchmarks.shapes import REFERENCES, Shape
from seqprior.settings import Binary, Profile


def _layers(shape: Shape) -> list[int]:
    """The FLOPs of each layer, for one pass of one row."""
    filters = shape.filters
    binary, profile = Binary(), Profile()
    if shape.kind == "binary":
        convolutions = [(width, 1, filters) for width in binary.widths]
    else:
        dilated = [(3, 2**i, filters) for i in range(1, profile.layers)]
        head = (profile.head_width, 1, shape.tasks * shape.strands)
        convolutions = [(profile.first_width, 1, filters), *dilated, head]
    flops, length, inputs = [], shape.length, 4
    for width, dilation, outputs in convolutions:
        length -= (width - 1) * dilation
        flops.append(2 * length * width * inputs * outputs)
        inputs = outputs
    if shape.kind == "binary":
        inputs *= length // binary.pool
        for outputs in (*binary.dense, shape.tasks):
            flops.append(2 * inputs * outputs)
            inputs = outputs
    return flops


def training_flops(shape: Shape, prior: bool) -> float:
    """Per row: forwards, and backwards to the weights and to each layer's input but the first.

    The prior adds, for positives only, a pass back to the sequence and two passes to train it.
    """
    layers = _layers(shape)
    for_prior = 3 * sum(layers) * shape.positives / shape.rows if prior else 0
    return 3 * sum(layers) - layers[0] + for_prior


def deep_shap_flops(shape: Shape) -> float:
    """Per sequence: its own forward pass, and one each way for each reference."""
    return (1 + 2 * REFERENCES) * sum(_layers(shape))
