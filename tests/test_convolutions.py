"""Each algorithm for a convolution, against torch's, on shapes drawn at random."""

import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional as F

from seqprior.layers.convolution import DirectConvolution, PolyphaseConvolution
from seqprior.layers.spectral import SpectralConvolution
from seqprior.layers.winograd import WinogradConvolution

# Outputs, batch, channels in and out.
sizes = st.tuples(st.integers(1, 150), st.integers(1, 3), st.integers(1, 9), st.integers(1, 9))


def assert_like_torch(make, sizes, width, dilation=1):
    length, batch, inputs, outputs = sizes
    shapes = [
        (length + dilation * (width - 1), batch, inputs),
        (length, batch, outputs),
        (outputs, inputs, width),
        (outputs,),
    ]
    generator = torch.Generator().manual_seed(0)
    leaves = [torch.randn(s, generator=generator).double().requires_grad_() for s in shapes]
    x, y, weight, bias = leaves

    def with_gradients(*results):
        return results, torch.autograd.grad(sum(r.sin().sum() for r in results), leaves)

    layer = make(weight)
    forward = F.conv1d(x.permute(1, 2, 0), weight, bias, dilation=dilation)
    back = F.conv_transpose1d(y.permute(1, 2, 0), weight, dilation=dilation)
    torch.testing.assert_close(
        with_gradients(layer(x, bias), layer.transposed(y)),
        with_gradients(forward.permute(2, 0, 1), back.permute(2, 0, 1)),
        rtol=0,
        atol=1e-9,
    )


@given(sizes, st.integers(1, 9), st.integers(1, 9))
def test_direct(sizes, width, dilation):
    assert_like_torch(lambda weight: DirectConvolution(weight, dilation), sizes, width, dilation)


@given(sizes, st.integers(1, 70))
def test_winograd(sizes, dilation):
    assert_like_torch(lambda weight: WinogradConvolution(weight, dilation), sizes, 3, dilation)


@given(sizes, st.integers(9, 80))
def test_spectral(sizes, width):
    assert_like_torch(SpectralConvolution, sizes, width)


@given(sizes, st.integers(9, 80))
def test_polyphase(sizes, width):
    assert_like_torch(PolyphaseConvolution, sizes, width)
