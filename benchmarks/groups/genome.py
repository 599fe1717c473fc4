"""What must stay cheap on a whole genome: labels, starting a job, and holding the sequence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.compare import our_row
from benchmarks.inputs.genome import Genome
from benchmarks.jobs.labels import labels
from benchmarks.jobs.sharing import shared_pages
from benchmarks.jobs.startup import first_step
from benchmarks.launch import Case, launch
from benchmarks.options import Options
from benchmarks.shapes import standard
from benchmarks.table import Row


def _genome(options: Options) -> Genome:
    return Genome(options.scratch, options.size(1, 300))


def label_rows(options: Options) -> Iterator[Row]:
    genome, shape = _genome(options), standard("binary")
    job = partial(labels, genome.layout(shape), genome.sizes())
    ours = Case(job, options.size(3, 1)).over_rounds(options)
    row = our_row(f"Labels, {genome.size}, {shape.tasks} tasks", "s", ours)
    yield replace(row, goal="20 s, 1 GB", met=ours.seconds <= 20 and ours.peak_mb <= 1000)


def startup_rows(options: Options) -> Iterator[Row]:
    genome = _genome(options)
    for shape in standard("binary"), standard("profile"):
        job = partial(first_step, genome.sources(shape), shape.small() if options.quick else shape)
        ours = Case(job, options.size(3, 1), warm_up=job).over_rounds(options)
        row = our_row(f"Launch to the end of the first {shape.kind} step, {genome.size}", "s", ours)
        note = "with the prior; the peak includes shared pages of the packed files"
        yield replace(row, goal="5 s", met=ours.seconds <= 5, note=note)

    sizes = launch(partial(shared_pages, genome.sequence()), options).details
    private = 100 * sizes["private"] / sizes["resident"]
    yield Row(
        f"Genome pages private to one of two processes, {genome.size}",
        "%",
        private,
        goal="under 5%",
        met=private < 5,
        note="Rss {resident:,.0f} MB, Pss {proportional:,.0f} MB, Private {private:,.0f} MB".format(
            **sizes
        ),
    )
