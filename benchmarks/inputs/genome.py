"""A genome like hg38, or a scale model of it, with peaks and signal for four tasks."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.inputs.cache import cached
from benchmarks.shapes import Shape
from seqprior.examples.batches import Sources
from seqprior.examples.build import Layout, TaskPeaks, build_examples
from seqprior.examples.splits import Splits
from seqprior.examples.windows import save_examples
from seqprior.genome.contigs import Contigs, Positions
from seqprior.genome.packed import write_packed_signal
from seqprior.settings import Labels

# fmt: off
_MEGABASES = (
    249, 242, 198, 190, 182, 171, 159, 145, 138, 134, 135, 133,
    114, 107, 102, 90, 83, 80, 59, 64, 47, 51, 156, 57,
)
# fmt: on
_NAMES = [f"chr{name}" for name in (*range(1, 23), "X", "Y")]
_SPLITS = Splits(test=("chr1",), validation=("chr8", "chr10"))
_CONFIDENT, _RELAXED, _SIGNAL_READS = 50_000, 300_000, 10_000_000
_MARGIN = 2000
_CHUNK = 2**26
_SEQUENCE, _SUMMITS, _PEAKS, _SIGNAL = range(4)


@dataclass(frozen=True)
class Genome:
    """Every length and count is the full-size one over `shrink`."""

    scratch: Path
    shrink: int = 1

    @property
    def folder(self) -> Path:
        return self.scratch / f"genome-1-in-{self.shrink}"

    @property
    def contigs(self) -> Contigs:
        lengths = [size * 10**6 // self.shrink for size in _MEGABASES]
        return Contigs(dict(zip(_NAMES, lengths, strict=True)))

    @property
    def size(self) -> str:
        bases = self.contigs.size
        return f"{bases / 1e9:.1f} Gb" if bases >= 1e9 else f"{bases / 1e6:.0f} Mb"

    def sizes(self) -> Path:
        return cached(self.folder / "contigs.tsv", self.contigs.write)

    def sequence(self) -> Path:
        return cached(self.folder / "sequence.bin", self._write_sequence)

    def read_positions(self, count: int, task: int | None, rng: np.random.Generator) -> Positions:
        """A fifth lie around the task's confident summits, and the rest anywhere."""
        positions = rng.integers(0, self.contigs.size, count)
        if task is not None:
            summits, near = self._summits(task)[: _CONFIDENT // self.shrink], count // 5
            strength = rng.lognormal(size=len(summits))
            centres = rng.choice(summits, near, p=strength / strength.sum())
            positions[:near] = centres + rng.normal(0, 60, near).astype(np.int64)
        return positions

    def layout(self, shape: Shape) -> Layout:
        tasks = tuple(
            TaskPeaks(f"task{task}", self._peaks(task, _CONFIDENT), self._peaks(task, _RELAXED))
            for task in range(shape.tasks)
        )
        labels = Labels() if shape.kind == "binary" else None
        return Layout(tasks, _SPLITS, shape.length, labels, shape.sampling.jitter)

    def sources(self, shape: Shape) -> Sources:
        examples = cached(
            self.folder / f"examples.{shape.kind}.{shape.tasks}.npz",
            lambda path: save_examples(build_examples(self.layout(shape), self.contigs)[0], path),
        )
        if shape.kind == "binary":
            return Sources(self.sequence(), examples)
        signal = tuple(self._signal(task, shape.strands) for task in range(shape.tasks))
        control = (self._signal(None, shape.strands),) * shape.tasks
        return Sources(self.sequence(), examples, signal, control, shape.strands, shape.outputs)

    def _write_sequence(self, path: Path) -> None:
        rng, size = np.random.default_rng(_SEQUENCE), self.contigs.size
        with path.open("wb") as file:
            for start in range(0, size, _CHUNK):
                file.write(rng.integers(0, 4, min(_CHUNK, size - start), np.uint8).data)

    def _summits(self, task: int) -> Positions:
        """Those of the relaxed peaks, of which the first are the confident ones."""
        rng, contigs = np.random.default_rng([_SUMMITS, task]), self.contigs
        shares = contigs.lengths / contigs.size
        index = rng.choice(len(shares), _RELAXED // self.shrink, p=shares)
        return contigs.offsets[index] + rng.integers(_MARGIN, contigs.lengths[index] - _MARGIN)

    def _peaks(self, task: int, count: int) -> Path:
        path = self.folder / f"task{task}.{count // self.shrink}.narrowPeak"
        return cached(path, partial(self._write_peaks, task, count // self.shrink))

    def _write_peaks(self, task: int, count: int, path: Path) -> None:
        indices, summits = self.contigs.locate(self._summits(task)[:count])
        left, right = np.random.default_rng([_PEAKS, task]).integers(75, 300, (count, 2)).T
        peaks = np.stack([indices, summits - left, summits + right, left], 1).tolist()
        with path.open("w") as file:
            for rank, (index, start, end, summit) in enumerate(peaks, 1):
                score = 100 / rank**0.3
                columns = (_NAMES[index], start, end, ".", 1000, ".", f"{10 * score:.4f}", -1)
                print(*columns, f"{score:.5f}", summit, sep="\t", file=file)

    def _signal(self, task: int | None, strands: int) -> Path:
        """No task stands for the control."""

        def write(path: Path) -> None:
            rng = np.random.default_rng([_SIGNAL, 0 if task is None else 1 + task])
            keys = self.read_positions(_SIGNAL_READS // self.shrink, task, rng)
            keys += self.contigs.size * rng.integers(0, strands, len(keys))
            write_packed_signal(path, [np.unique(keys, return_counts=True)])

        name = "control" if task is None else f"task{task}"
        return cached(self.folder / f"{name}.{strands}-stranded.bin", write)
