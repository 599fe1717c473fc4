rule attribute:
    """Explain a model on the standard sample of test positives."""
    input:
        model=RUN_FOLDER + "/model.pt",
        sources=source_files,
        contigs=contigs,
    output:
        scores=RUN_FOLDER + "/scores.h5",
    params:
        sources=setting(sources),
        sampling=setting(sampling),
        settings=section("attribution", "method", "references", "sample"),
    log:
        "logs/attribute/{dataset}/{model}.{prior}.seed{seed}.log",
    conda:
        "../envs/models.yaml"
    shell:
        "{RUN}/attribute.py --checkpoint {input.model:q} --sources {params.sources:q}"
        " --sampling {params.sampling:q} --contigs {input.contigs:q} --settings {params.settings:q}"
        " --scores {output.scores:q} --log {log:q}"


rule attribute_motif_regions:
    """Explain one task of a condition's best model, on the regions that motifs are sought in."""
    input:
        models=of_every_run("model.pt"),
        histories=of_every_run("history.tsv"),
        sources=source_files,
        contigs=contigs,
    output:
        scores="results/{dataset}/scores/{model}.{prior}.{task}.h5",
    params:
        sources=setting(sources),
        sampling=setting(sampling),
        task=setting(lambda dataset, wildcards: list(dataset.tasks).index(wildcards.task)),
        settings=section("attribution", "method", "references"),
        regions=section("discovery", "min_regions", "max_regions"),
    log:
        "logs/attribute_motif_regions/{dataset}/{model}.{prior}.{task}.log",
    conda:
        "../envs/models.yaml"
    shell:
        "{RUN}/attribute_motif_regions.py --checkpoints {input.models:q}"
        " --histories {input.histories:q} --sources {params.sources:q}"
        " --sampling {params.sampling:q} --contigs {input.contigs:q} --task {params.task}"
        " --settings {params.settings:q} --regions {params.regions:q} --scores {output.scores:q}"
        " --log {log:q}"
