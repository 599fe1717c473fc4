"""Fitting a model: the objective, the loop over epochs, and the weight of a prior."""
