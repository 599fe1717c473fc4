rule discover_motifs:
    """Run TF-MoDISco."""
    input:
        scores=rules.attribute_motif_regions.output.scores,
    output:
        patterns="results/{dataset}/motifs/{model}.{prior}.{task}.h5",
    params:
        settings=section("discovery"),
    log:
        "logs/discover_motifs/{dataset}/{model}.{prior}.{task}.log",
    conda:
        "../envs/analysis.yaml"
    shell:
        "NUMBA_NUM_THREADS={threads} {RUN}/discover_motifs.py --scores {input.scores:q}"
        " --settings {params.settings:q} --patterns {output.patterns:q} --log {log:q}"


rule call_motifs:
    """Filter TF-MoDISco's patterns, and find the instances of those that pass."""
    input:
        patterns=rules.discover_motifs.output.patterns,
        scores=rules.attribute_motif_regions.output.scores,
        contigs=contigs,
        peaks=lambda wildcards: DATASETS[wildcards.dataset].tasks[wildcards.task].peaks,
    output:
        meme="results/{dataset}/motifs/{model}.{prior}.{task}.meme",
        calls="results/{dataset}/motifs/{model}.{prior}.{task}.calls.tsv",
        summary="results/{dataset}/motifs/{model}.{prior}.{task}.json",
    params:
        settings=section("motif_filters"),
        sample=setting(lambda dataset, wildcards: dataset.attribution.sample),
    log:
        "logs/call_motifs/{dataset}/{model}.{prior}.{task}.log",
    conda:
        "../envs/analysis.yaml"
    shell:
        "{RUN}/call_motifs.py --patterns {input.patterns:q} --scores {input.scores:q}"
        " --contigs {input.contigs:q} --peaks {input.peaks:q} --settings {params.settings:q}"
        " --sample {params.sample} --meme {output.meme:q} --calls {output.calls:q}"
        " --summary {output.summary:q} --log {log:q}"
