"""DeepSHAP of a few sequences and of many."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial

from benchmarks.compare import Baseline, Outcome, compare, flat_memory
from benchmarks.jobs import shap_ours, shap_peers
from benchmarks.launch import Case, launch
from benchmarks.options import Options
from benchmarks.shapes import REFERENCES, Shape
from benchmarks.table import Row

_GOAL = 4
#: Pairs of a sequence and a reference in a batch.
_BATCHES = {"cpu": (5, 10, 20, 40), "cuda": (80, 320, 1280)}


def _best_batch(name: str, shape: Shape, count: int, device: str, options: Options) -> int:
    """Found in a process of its own, so that larger batches leave no mark on the peak memory."""
    if name == "shap":
        return REFERENCES
    choices = _BATCHES[device][: options.size(4, 2)]
    count = min(count, max(choices) // REFERENCES)
    job = partial(shap_peers.best_batch, name, shape, count, choices, device)
    return int(launch(job, options).details["pairs"])


def _peer(
    name: str, shape: Shape, count: int, repeats: int, device: str, options: Options
) -> Baseline:
    pairs = _best_batch(name, shape, count, device, options)
    case = Case(partial(shap_peers.time_peer, name, shape, count, pairs, repeats, device))
    note = f"timed on {count:,} sequences, {pairs} pairs a batch"
    return Baseline(name, case, _GOAL if device == "cpu" else None, note)


def rows(shape: Shape, device: str, options: Options) -> Iterator[Row]:
    title = f"{shape.kind.capitalize()} DeepSHAP{', GPU' if device == 'cuda' else ''}"
    few, many = options.size(8, 2), options.size(1000, 6)
    subset = many if device == "cuda" else options.size(64, 3)

    def at_size(
        count: int, repeats: int, peers: Sequence[Baseline]
    ) -> Generator[Row, None, Outcome]:
        work = f"{title}, {count:,} sequences"
        case = Case(partial(shap_ours.ours, shape, count, repeats, device))
        outcome = yield from compare(work, "sequences/s", case, peers, options)
        share = 100 * outcome.ours.details["shuffle_share"]
        yield Row(f"{work}: time in shuffles", "%", share, goal="under 10%", met=share < 10)
        return outcome

    repeats = options.size(3, 1)
    peers = [_peer(name, shape, few, repeats, device, options) for name in shap_peers.PEERS]
    small = yield from at_size(few, options.size(5, 1), peers)
    fastest = min(small.theirs, key=lambda name: small.theirs[name].seconds)
    large = yield from at_size(many, 1, [_peer(fastest, shape, subset, 1, device, options)])
    work = f"{title}: peak memory, {many:,} sequences over {few}"
    yield flat_memory(work, small.ours, large.ours, ", inputs and scores included")
