rule index_genome:
    """Build BWA's index, for a group of datasets that has FASTQ files and passed its checks."""
    input:
        sequence=rules.pack_genome.output.sequence,
        contigs=rules.pack_genome.output.contigs,
        checked=ancient("resources/genomes/{genome}/{group}.ok"),
    output:
        index_folder=directory("resources/genomes/{genome}/bwa.{group}"),
    log:
        "logs/index_genome/{genome}.{group}.log",
    conda:
        "../envs/genomics.yaml"
    resources:
        **on_cpu(gigabytes=12, hours=4),
    params:
        **script("index_genome"),
    shell:
        "{params.script} --sequence {input.sequence:q} --contigs {input.contigs:q}"
        " --index {output.index_folder:q} --log {log:q}"


rule align_reads:
    """Align a FASTQ file, or those of one sequencing run."""
    input:
        fastq=lambda wildcards: SUPPLY.alignments[
            f"results/{wildcards.dataset}/alignments/{wildcards.name}.bam"
        ],
        index_folder=given(
            lambda dataset: paths.genome_file(dataset, f"bwa.{STUDIES.group(dataset.name)}")
        ),
        checked=checked,
    output:
        bam="results/{dataset}/alignments/{name}.bam",
    log:
        "logs/align_reads/{dataset}/{name}.log",
    conda:
        "../envs/genomics.yaml"
    threads: 8
    resources:
        **on_cpu(gigabytes=12, hours=12),
    params:
        **script("align_reads"),
        settings=section("alignment"),
    shell:
        "{params.script} --fastq {input.fastq:q} --index {input.index_folder:q}"
        " --bam {output.bam:q} --settings {params.settings:q} --threads {threads} --log {log:q}"


rule call_peaks:
    """Call peaks with MACS3, for a task that has none."""
    input:
        reads=given(paths.reads),
        control=given(paths.peak_control),
        contigs=contigs,
        checked=checked,
    output:
        peaks="results/{dataset}/peaks/{task}.narrowPeak",
        relaxed_peaks="results/{dataset}/peaks/relaxed/{task}.narrowPeak",
    log:
        "logs/call_peaks/{dataset}/{task}.log",
    conda:
        "../envs/peaks.yaml"
    resources:
        **on_cpu(gigabytes=12, hours=4),
    params:
        **script("call_peaks"),
        read_filter=section("read_filter"),
        settings=section("peak_calling"),
    shell:
        "{params.script} --reads {input.reads:q} --control {input.control:q}"
        " --contigs {input.contigs:q} --read_filter {params.read_filter:q}"
        " --settings {params.settings:q} --peaks {output.peaks:q}"
        " --relaxed_peaks {output.relaxed_peaks:q} --log {log:q}"


rule merge_annotation:
    """Pool an annotation's files into one set of intervals."""
    input:
        files=given(lambda dataset, name: list(dataset.annotations[name])),
        contigs=contigs,
    output:
        bed="results/{dataset}/annotations/{name}.bed",
    log:
        "logs/merge_annotation/{dataset}/{name}.log",
    localrule: True
    conda:
        "../envs/genomics.yaml"
    params:
        **script("merge_annotation"),
    shell:
        "{params.script} --files {input.files:q} --contigs {input.contigs:q} --bed {output.bed:q}"
        " --log {log:q}"
