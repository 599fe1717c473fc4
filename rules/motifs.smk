rule discover_motifs:
    """Run TF-MoDISco."""
    input:
        scores="results/{dataset}/scores/{model}.{prior}.{task}.h5",
    output:
        patterns="results/{dataset}/motifs/{model}.{prior}.{task}.h5",
    log:
        "logs/discover_motifs/{dataset}/{model}.{prior}.{task}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        **on_cpu(gigabytes=32, hours=24),
    params:
        **script("discover_motifs"),
        settings=section("discovery"),
    shell:
        "NUMBA_NUM_THREADS={threads} {params.script} --scores {input.scores:q}"
        " --settings {params.settings:q} --patterns {output.patterns:q} --log {log:q}"


rule call_motifs:
    """Filter TF-MoDISco's patterns, and find the instances of those that pass."""
    input:
        patterns=rules.discover_motifs.output.patterns,
        scores="results/{dataset}/scores/{model}.{prior}.{task}.h5",
        contigs=contigs,
        peaks=given(paths.peaks),
    output:
        meme="results/{dataset}/motifs/{model}.{prior}.{task}.meme",
        calls="results/{dataset}/motifs/{model}.{prior}.{task}.calls.tsv",
        summary="results/{dataset}/motifs/{model}.{prior}.{task}.json",
    log:
        "logs/call_motifs/{dataset}/{model}.{prior}.{task}.log",
    conda:
        "../envs/analysis.yaml"
    resources:
        **on_cpu(gigabytes=8, hours=1),
    params:
        **script("call_motifs"),
        settings=section("motif_filters"),
        sample=setting(lambda dataset: dataset.attribution.sample),
    shell:
        "{params.script} --patterns {input.patterns:q} --scores {input.scores:q}"
        " --contigs {input.contigs:q} --peaks {input.peaks:q} --settings {params.settings:q}"
        " --sample {params.sample} --meme {output.meme:q} --calls {output.calls:q}"
        " --summary {output.summary:q} --log {log:q}"
