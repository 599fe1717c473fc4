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
    resources:
        **on_cpu(gigabytes=4, hours=1),
    params:
        **script("pack_genome"),
    shell:
        "{params.script} --fasta {input.fasta:q} --sequence {output.sequence:q}"
        " --contigs {output.contigs:q} --log {log:q}"


rule make_examples:
    """Turn peaks into each split's positives and negatives."""
    input:
        contigs=contigs,
        peaks=given(paths.layout_files),
    output:
        examples="results/{dataset}/examples/{model}.npz",
        account="results/{dataset}/examples/{model}.tsv",
    log:
        "logs/make_examples/{dataset}/{model}.log",
    conda:
        "../envs/genomics.yaml"
    resources:
        **on_cpu(gigabytes=4, hours=1),
    params:
        **script("make_examples"),
        layout=setting(derived.layout),
    shell:
        "{params.script} --contigs {input.contigs:q} --layout {params.layout:q}"
        " --examples {output.examples:q} --account {output.account:q} --log {log:q}"
