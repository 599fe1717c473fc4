"""Times seqprior beside its baselines. Run `python -m benchmarks` from the repository root."""
