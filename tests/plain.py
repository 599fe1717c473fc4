"""The obvious PyTorch version of the method: the oracle of the tests, the baseline of benchmarks.

Nothing here imports seqprior. Layers are `nn.Conv1d`, the profile model pads and then crops, and
the prior differentiates twice. Parameters have our models' names, so state dicts carry over.
"""

import torch
from torch import nn
from torch.nn import functional as F


class Block(nn.Module):
    def __init__(self, linear, features):
        super().__init__()
        self.linear, self.relu, self.norm = linear, nn.ReLU(), nn.BatchNorm1d(features)

    def forward(self, x, hold_statistics=False):
        h, norm = self.relu(self.linear(x)), self.norm
        if hold_statistics and self.training:
            variance, mean = torch.var_mean(h.detach(), (0, 2)[: h.ndim - 1], correction=0)
            return F.batch_norm(h, mean, variance, norm.weight, norm.bias)
        return norm(h)


class Binary(nn.Module):
    def __init__(
        self, tasks, length=1000, filters=64, widths=(15, 15, 13), pool=40, dense=(50, 15)
    ):
        super().__init__()
        self.convolutions = nn.ModuleList(
            Block(nn.Conv1d(filters if i else 4, filters, width), filters)
            for i, width in enumerate(widths)
        )
        self.pool = nn.MaxPool1d(pool)
        sizes = [(length - sum(widths) + len(widths)) // pool * filters, *dense]
        self.dense = nn.ModuleList(
            Block(nn.Linear(a, b), b) for a, b in zip(sizes, dense, strict=False)
        )
        self.output = nn.Linear(sizes[-1], tasks)

    def forward(self, x, hold_statistics=False):
        for block in self.convolutions:
            x = block(x, hold_statistics)
        x = self.pool(x).flatten(1)
        for block in self.dense:
            x = block(x, hold_statistics)
        return self.output(x)


class Profile(nn.Module):
    def __init__(
        self, tasks, strands=2, filters=64, layers=7, first_width=21, head_width=75, outputs=1000
    ):
        super().__init__()
        self.tasks, self.strands, self.kept = tasks, strands, outputs + head_width - 1
        self.convolutions = nn.ModuleList(
            [nn.Conv1d(4, filters, first_width, padding=first_width // 2)]
            + [
                nn.Conv1d(filters, filters, 3, dilation=2**i, padding=2**i)
                for i in range(1, layers)
            ]
        )
        self.relus = nn.ModuleList(nn.ReLU() for _ in range(layers))
        self.profile_head = nn.Conv1d(filters, tasks * strands, head_width)
        self.profile_mix = nn.Conv1d(2 * tasks * strands, tasks * strands, 1, groups=tasks)
        self.count_head = nn.Linear(filters, tasks * strands)
        self.count_mix = nn.Conv1d(2 * tasks * strands, tasks * strands, 1, groups=tasks)

    def forward(self, x, control=None):
        h = total = self.relus[0](self.convolutions[0](x))
        for convolution, relu in zip(self.convolutions[1:], self.relus[1:], strict=True):
            h = relu(convolution(total))
            total = total + h
        start = (h.shape[2] - self.kept) // 2
        u = h[:, :, start : start + self.kept]
        shape = (len(x), self.tasks, self.strands, -1)
        q = self.profile_head(u).view(shape)
        control = torch.zeros_like(q) if control is None else control
        logits = self.profile_mix(torch.cat([q, control], 2).flatten(1, 2))
        r = self.count_head(u.mean(2)).view(shape)
        counts = self.count_mix(torch.cat([r, control.sum(3, keepdim=True)], 2).flatten(1, 2))
        return logits.view(shape), counts.view(shape[:3])


class Explained(nn.Module):
    """The scalar that attributions explain, as a module with one output for the peers.

    For a profile model `weights` (tasks, strands, outputs) are frozen at their values on x.
    """

    def __init__(self, model, weights=None):
        super().__init__()
        self.model, self.weights = model, weights

    def forward(self, x, weights=None):
        if isinstance(self.model, Binary):
            return self.model(x).sum(1, keepdim=True)
        logits = self.model(x)[0]
        weights = self.weights if weights is None else weights
        return ((logits - logits.mean(3, keepdim=True)) * weights).sum((1, 2, 3))[:, None]


def binary_loss(logits, labels):
    ones, zeros = -F.logsigmoid(logits[labels == 1]), -F.logsigmoid(-logits[labels == 0])
    return torch.stack([part.mean() for part in (ones, zeros) if len(part)]).mean()


def profile_loss(logits, log_counts, counts, count_weight=20):
    total = counts.sum(3)
    nll = (
        -torch.lgamma(total + 1)
        + torch.lgamma(counts + 1).sum(3)
        - (counts * logits.log_softmax(3)).sum(3)
    )
    return nll.mean() + count_weight * ((log_counts - torch.log(1 + total)) ** 2).mean()


def fourier(g, cutoff):
    kernel = torch.exp(-(torch.arange(-3, 4).to(g) ** 2) / 18)
    smooth = F.conv1d(g.abs()[:, None], (kernel / kernel.sum())[None, None], padding=3)[:, 0]
    m = torch.fft.rfft(smooth).abs()
    w = torch.ones(m.shape[1]).to(g)
    w[0] = 0
    w[cutoff + 1 :] = 1 / (1 + torch.arange(1, len(w) - cutoff).to(g) ** 0.2)
    return 1 - (m * w).sum(1) / m.sum(1)


def smoothness(g, cutoff):
    return (g.abs()[:, 1:] - g.abs()[:, :-1]).abs().sum(1)


def sparsity(g, cutoff):
    a = g.abs()
    return -(a[:, :, None] - a[:, None, :]).abs().sum((1, 2)) / (a.shape[1] * a.sum(1))


def objective(model, x, targets, control=None, positives=0, prior=None, weight=1.0, cutoff=150):
    """The training objective of one batch whose first `positives` rows are its positives.

    With batch norm, the gradient of the summed logits is zero unless the statistics are held, so
    the binary prior needs a forward pass of its own.
    """
    x = x.detach().requires_grad_(prior is not None)
    if isinstance(model, Binary):
        loss = binary_loss(model(x.detach()), targets)
        explained = model(x, hold_statistics=True).sum() if prior else None
    else:
        logits, log_counts = model(x, control)
        loss = profile_loss(logits, log_counts, targets)
        centred = logits - logits.mean(3, keepdim=True)
        explained = (centred * logits.softmax(3).detach()).sum()
    if prior is None:
        return loss
    (gradient,) = torch.autograd.grad(explained, x, create_graph=True)
    return loss + weight * prior((gradient * x).sum(1)[:positives], cutoff).mean()
