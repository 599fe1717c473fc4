# These run on the machine that runs Snakemake, because compute nodes often have no network.


# `download` takes one file, and `download_<address>_archive` all that is needed out of an archive.
for name, files, logged_as in download_rules():

    rule:
        """Download, or link to a local copy."""
        name:
            name
        output:
            files,
        log:
            f"logs/download/{logged_as}.log",
        wildcard_constraints:
            file=one_of(
                file.removeprefix(f"{DOWNLOADS}/")
                for file, remote in SUPPLY.downloads.items()
                if not remote.member
            ),
        localrule: True
        conda:
            "../envs/downloads.yaml"
        resources:
            downloads=1,
        params:
            **downloader("download"),
            files=remotes,
            archive=lambda wildcards, output: f"{Path(*Path(output[0]).parts[:3])}.archive",
        shell:
            "{params.script} --files {params.files:q} --archive {params.archive:q}"
            " --settings {params.settings:q} --log {log:q}"


rule resolve_experiment:
    """List the files of an ENCODE experiment and its control. An existing manifest is kept."""
    output:
        manifest="manifests/{accession}.{assembly}.tsv",
    log:
        "logs/resolve_experiment/{accession}.{assembly}.log",
    wildcard_constraints:
        accession=EXPERIMENT,
    localrule: True
    conda:
        "../envs/downloads.yaml"
    resources:
        downloads=1,
    params:
        **downloader("resolve_experiment"),
        needed=lambda wildcards, output: as_json(
            SUPPLY.experiments.get(Path(output.manifest).stem, [])
        ),
    shell:
        "{params.script} --accession {wildcards.accession} --assembly {wildcards.assembly:q}"
        " --needed {params.needed:q} --manifest {output.manifest:q}"
        " --addresses {params.addresses:q} --settings {params.settings:q} --log {log:q}"


rule resolve_run:
    """List the FASTQ files of a sequencing run. An existing manifest is kept."""
    output:
        manifest="manifests/{accession}.tsv",
    log:
        "logs/resolve_run/{accession}.log",
    wildcard_constraints:
        accession=RUN,
    localrule: True
    conda:
        "../envs/downloads.yaml"
    resources:
        downloads=1,
    params:
        **downloader("resolve_run"),
    shell:
        "{params.script} --accession {wildcards.accession} --manifest {output.manifest:q}"
        " --addresses {params.addresses:q} --settings {params.settings:q} --log {log:q}"


rule download_reads:
    """Download a manifest's reads or control. Only the manifest knows how many files those are."""
    input:
        manifest="manifests/{experiment}.tsv",
    output:
        folder=directory("resources/experiments/{experiment}/{part,reads|control}"),
    log:
        "logs/download_reads/{experiment}.{part}.log",
    localrule: True
    conda:
        "../envs/downloads.yaml"
    resources:
        downloads=1,
    params:
        **downloader("download_reads"),
    shell:
        "{params.script} --manifest {input.manifest:q} --role {wildcards.part}"
        " --folder {output.folder:q} --addresses {params.addresses:q}"
        " --settings {params.settings:q} --log {log:q}"


rule download_peaks:
    """Download a manifest's confident and relaxed peaks."""
    input:
        manifest="manifests/{experiment}.tsv",
    output:
        peaks="resources/experiments/{experiment}/peaks.bed.gz",
        relaxed_peaks="resources/experiments/{experiment}/relaxed_peaks.bed.gz",
    log:
        "logs/download_peaks/{experiment}.log",
    localrule: True
    conda:
        "../envs/downloads.yaml"
    resources:
        downloads=1,
    params:
        **downloader("download_peaks"),
    shell:
        "{params.script} --manifest {input.manifest:q} --peaks {output.peaks:q}"
        " --relaxed_peaks {output.relaxed_peaks:q} --addresses {params.addresses:q}"
        " --settings {params.settings:q} --log {log:q}"
