"""`seqprior.deep_shap` as a user calls it: with its shuffles, and the default allocator."""

import time
from dataclasses import replace
from importlib import import_module
from typing import Any
from unittest.mock import patch

import seqprior
from benchmarks.flops import deep_shap_flops
from benchmarks.inputs.networks import sequences
from benchmarks.jobs.device import timed, wait
from benchmarks.measurement import Measurement
from benchmarks.shapes import REFERENCES, Shape
from seqprior.attribution.shuffle import dinucleotide_shuffles
from seqprior.training.fit import new_model


def ours(shape: Shape, count: int, repeats: int, device: str) -> Measurement:
    model = new_model(shape.architecture, 0).to(device)
    x = sequences(count, shape.length).to(device)
    shuffling = []

    def timed_shuffles(*arguments: Any, **keywords: Any) -> Any:
        started = time.perf_counter()
        shuffles = dinucleotide_shuffles(*arguments, **keywords)
        shuffling.append(time.perf_counter() - started)
        return shuffles

    seqprior.deep_shap(model, x[:8], REFERENCES)
    wait(device)
    caller = import_module(seqprior.deep_shap.__module__)
    with patch.object(caller, "dinucleotide_shuffles", timed_shuffles):
        started = time.perf_counter()
        measurement = timed(
            lambda: len(seqprior.deep_shap(model, x, REFERENCES)),
            repeats,
            device,
            deep_shap_flops(shape),
        )
        share = sum(shuffling) / (time.perf_counter() - started)
    if not shuffling:
        raise RuntimeError("deep_shap made its shuffles without dinucleotide_shuffles")
    return replace(measurement, details=measurement.details | {"shuffle_share": share})
