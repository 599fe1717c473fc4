"""The layers that every model is made of, and the one backward pass that explains them.

Activations are (length, batch, channels) here. Channels-last suits the convolution kernels, and
with positions first a crop or a block of positions is a contiguous view.
"""
