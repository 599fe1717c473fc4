from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/simulation.smk"
include: "rules/genome.smk"
include: "rules/tracks.smk"
include: "rules/training.smk"
include: "rules/attribution.smk"
include: "rules/motifs.smk"
include: "rules/report.smk"


rule all:
    """Everything for the datasets in your config."""
    default_target: True
    input:
        own_reports,


rule demo:
    """A small simulated study, offline, through the same rules."""
    input:
        "results/demo/report.html",
