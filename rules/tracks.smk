# The wildcard `role` is empty for a task's own reads, and "control/" for its control's.


rule count_read_ends:
    """Pool and filter reads, and count their 5' ends on each strand."""
    input:
        reads=given(paths.reads),
        contigs=contigs,
        checked=checked,
    output:
        tracks=[f"results/{{dataset}}/tracks/{{role}}{{task}}.{s}.bw" for s in ("plus", "minus")],
        account="results/{dataset}/tracks/{role}{task}.reads.tsv",
    log:
        "logs/count_read_ends/{dataset}/{role}{task}.log",
    wildcard_constraints:
        dataset=datasets_where(lambda dataset: dataset.stranded),
    conda:
        "../envs/genomics.yaml"
    threads: 2
    resources:
        **on_cpu(gigabytes=4, hours=2),
    params:
        **script("count_read_ends"),
        settings=section("read_filter"),
        subject=lambda wildcards: f"{wildcards.task} {'control ' * bool(wildcards.role)}reads",
    shell:
        "{params.script} --reads {input.reads:q} --contigs {input.contigs:q}"
        " --tracks {output.tracks:q} --account {output.account:q} --subject {params.subject:q}"
        " --settings {params.settings:q} --log {log:q}"


use rule count_read_ends as count_unstranded_read_ends with:
    output:
        tracks="results/{dataset}/tracks/{role}{task}.bw",
        account="results/{dataset}/tracks/{role}{task}.reads.tsv",
    wildcard_constraints:
        dataset=datasets_where(lambda dataset: not dataset.stranded),


rule pack_signal:
    """Pack bigWigs, ours or the user's, into the form that training reads."""
    input:
        tracks=given(paths.bigwigs),
        contigs=contigs,
        checked=checked,
    output:
        signal="results/{dataset}/signal/{role}{task}.counts",
    log:
        "logs/pack_signal/{dataset}/{role}{task}.log",
    conda:
        "../envs/genomics.yaml"
    resources:
        **on_cpu(gigabytes=4, hours=1),
    params:
        **script("pack_signal"),
        whole_numbers=lambda wildcards: as_json(not wildcards.role),
    shell:
        "{params.script} --tracks {input.tracks:q} --contigs {input.contigs:q}"
        " --signal {output.signal:q} --whole_numbers {params.whole_numbers} --log {log:q}"
