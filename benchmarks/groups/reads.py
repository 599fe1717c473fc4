"""From reads to two bigWigs of 5' ends."""

import shlex
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.compare import Baseline, compare, flat_memory, our_row
from benchmarks.inputs.bam import bam
from benchmarks.inputs.genome import Genome
from benchmarks.jobs import tracks
from benchmarks.jobs.shell import shell
from benchmarks.launch import Case
from benchmarks.options import Options
from benchmarks.table import Row

_GOAL = 8
_ZOOM_LEVELS = 10


def _chain(reads: Path, threads: int = 1) -> Case:
    """With several threads, samtools uses them and the strands run side by side."""
    view = f"samtools view -@ {threads - 1} -u -F 780 -q 30 -o kept.bam {shlex.quote(str(reads))}"
    plus, minus = (
        f"bedtools genomecov -5 -bg -strand {sign} -ibam kept.bam | sort -k1,1 -k2,2n > {name}.bg"
        for sign, name in (("+", "plus"), ("-", "minus"))
    )
    strands = f"({plus}) & {minus}; wait $!" if threads > 1 else f"{plus}; {minus}"
    return Case(partial(shell, f"{view}; {strands}"))


def _figwig(reads: Path, sizes: Path, options: Options, *flags: object) -> Case:
    program = Path(sys.executable).with_name("figwig")
    words = [program, "bam2bw", reads, "-s", sizes, "-n", "out", "-p", options.threads, *flags]
    job = partial(shell, shlex.join(map(str, words)))
    return Case(job, options.size(3, 1), warm_up=job)


def rows(options: Options) -> Iterator[Row]:
    genome = Genome(options.scratch, options.size(1, 300))
    few = options.size(4_000_000, 20_000)
    reads, sizes = bam(genome, few), genome.sizes()
    no_bigwig, unfiltered = "stops at sorted bedGraphs", "has no read filter"
    baselines = [
        Baseline("samtools, bedtools, sort", _chain(reads), _GOAL, no_bigwig),
        Baseline(
            "the same, threaded",
            _chain(reads, options.threads),
            _GOAL,
            f"{no_bigwig}; samtools -@, and both strands at once",
        ),
        Baseline(
            "figwig bam2bw", _figwig(reads, sizes, options), note=f"{unfiltered}; no zoom levels"
        ),
        Baseline(
            f"figwig bam2bw -z {_ZOOM_LEVELS}",
            _figwig(reads, sizes, options, "-z", _ZOOM_LEVELS),
            note=f"{unfiltered}; zoom levels from 16 bases, ours from 4,096",
        ),
    ]
    job = partial(tracks.ours, reads, sizes)
    ours = Case(job, options.size(3, 1), warm_up=job)
    small = yield from compare(f"{few:,} reads to two bigWigs", "s", ours, baselines, options)

    many = 10 * few
    job = partial(tracks.ours, bam(genome, many), sizes)
    large = Case(job).over_rounds(options)
    yield our_row(f"{many:,} reads to two bigWigs", "s", large)
    yield flat_memory(f"Peak memory, {many:,} reads over {few:,}", small.ours, large)
