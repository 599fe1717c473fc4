"""The way back through a convolution whose outputs were max-pooled.

One output in each window carries a multiplier, so the transposed convolution is a weighted sum of
shifted filters: a table lookup, with a fraction of the dense form's multiplications.
"""

import torch
from torch import Tensor
from torch.nn import functional as F

# Each lookup fetches a tile of neighbouring positions, with about this many values in all.
_TILE_VALUES = 256


class SparseTranspose:
    """For weights (out, in, width), and windows of `pool` outputs."""

    def __init__(self, weight: Tensor, pool: int) -> None:
        _, self.channels, self.width = weight.shape
        self.pool, self.tile = pool, max(1, min(4, _TILE_VALUES // self.channels))
        # Every tile of every filter, from one wholly before its taps to one wholly after them.
        taps = F.pad(weight.mT, (0, 0, self.tile, self.tile))
        self.table = taps.unfold(1, self.tile, 1).mT.flatten(2).contiguous()

    def __call__(self, positions: Tensor, multipliers: Tensor, length: int) -> Tensor:
        """Both are (windows, batch, out). Returns (length, batch, in)."""
        (windows, batch, filters), shifts = positions.shape, self.table.shape[1]
        span = self.pool + self.width - 1
        tiles = torch.arange(0, span, self.tile, dtype=torch.int32) + self.tile
        offsets = (positions - self.pool * torch.arange(windows)[:, None, None]).int()
        rows = (tiles[:, None] - offsets[:, :, None]).clamp_(0, shifts - 1)
        rows += shifts * torch.arange(filters, dtype=torch.int32)
        weights = multipliers[:, :, None].expand_as(rows).reshape(-1, filters)
        sums = F.embedding_bag(
            rows.reshape(-1, filters),
            self.table.flatten(0, 1),
            mode="sum",
            per_sample_weights=weights,
        )
        sums = sums.view(windows, batch, -1, self.channels).transpose(1, 2)

        # A window's inputs reach into the next window.
        x = sums.new_empty(windows + 2, self.pool, batch, self.channels)
        x[:windows], x[windows:] = sums[:, : self.pool], 0
        x[1 : windows + 1, : self.width - 1] += sums[:, self.pool : span]
        return x.flatten(0, 1)[:length]
