rule pack_genome:
    """Pack a FASTA file into one byte per base."""
    input:
        fasta=lambda wildcards: GENOMES[wildcards.genome],
    output:
        sequence="resources/genomes/{genome}/sequence.u8",
        contigs="resources/genomes/{genome}/contigs.tsv",
    log:
        "logs/pack_genome/{genome}.log",
    conda:
        "../envs/genomics.yaml"
    shell:
        "{RUN}/pack_genome.py --fasta {input.fasta:q} --sequence {output.sequence:q}"
        " --contigs {output.contigs:q} --log {log:q}"


rule make_examples:
    """Turn peaks into each split's positives and negatives."""
    input:
        contigs=contigs,
        peaks=layout_files,
    output:
        examples="results/{dataset}/examples/{model}.npz",
        account="results/{dataset}/examples/{model}.tsv",
    params:
        layout=setting(lambda dataset, wildcards: derived.layout(dataset, wildcards.model)),
    log:
        "logs/make_examples/{dataset}/{model}.log",
    conda:
        "../envs/genomics.yaml"
    shell:
        "{RUN}/make_examples.py --contigs {input.contigs:q} --layout {params.layout:q}"
        " --examples {output.examples:q} --account {output.account:q} --log {log:q}"


rule check_inputs:
    """Hold back the heavy jobs until every dataset's files agree with its genome."""
    input:
        examples=lambda wildcards: [
            f"results/{name}/examples/{model}.npz"
            for name, dataset in STUDIES[wildcards.study].items()
            for model in dataset.models
        ],
        files=lambda wildcards: [file for one in headers(wildcards) for file in one["reads"] + one["bigwigs"]],
    output:
        touch("resources/checks/{study}.ok"),
    params:
        datasets=lambda wildcards: as_json(headers(wildcards)),
    log:
        "logs/check_inputs/{study}.log",
    conda:
        "../envs/genomics.yaml"
    shell:
        "{RUN}/check_inputs.py --datasets {params.datasets:q} --log {log:q}"
