# `check_inputs` serves the user's new datasets, and `check_inputs_of_<name>` one of a study's.
for name, datasets, gates in check_rules():

    rule:
        """Hold back the heavy jobs until every dataset's files agree with its genome."""
        name:
            name
        input:
            [file for dataset in datasets for file in paths.checked_files(dataset)],
        output:
            touch(gates),
        log:
            f"logs/check_inputs/{STUDIES.group(datasets[0].name)}.log",
        localrule: True
        conda:
            "../envs/genomics.yaml"
        params:
            **command("check_inputs"),
            datasets=files_to_check(datasets),
        shell:
            "{params.script} --datasets {params.datasets:q} --log {log:q}"
