rule simulate_experiment:
    """Simulate the demo's genome, reads, control and peaks."""
    output:
        genome="resources/simulated/genome.fa",
        reads="resources/simulated/reads.bam",
        control="resources/simulated/control.bam",
        peaks="resources/simulated/peaks.narrowPeak",
    log:
        "logs/simulate_experiment.log",
    localrule: True
    conda:
        "../envs/genomics.yaml"
    params:
        **script("simulate_experiment"),
        settings=lambda wildcards: as_json(read_layer(ROOT / "config/studies/demo-simulation.yaml")),
    shell:
        "{params.script} --genome {output.genome:q} --reads {output.reads:q}"
        " --control {output.control:q} --peaks {output.peaks:q} --settings {params.settings:q}"
        " --log {log:q}"
