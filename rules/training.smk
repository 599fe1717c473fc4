rule choose_weight:
    """Derive a prior's weight, by the paper's rule, from seed 0 of another condition."""
    input:
        reference=reference_model,
        sources=source_files,
    output:
        weight="results/{dataset}/models/{model}/{prior}/weight.txt",
    params:
        sources=setting(sources),
        sampling=setting(sampling),
        penalty=setting(penalty),
    log:
        "logs/choose_weight/{dataset}/{model}.{prior}.log",
    conda:
        "../envs/models.yaml"
    shell:
        "{RUN}/choose_weight.py --reference {input.reference:q} --sources {params.sources:q}"
        " --sampling {params.sampling:q} --penalty {params.penalty:q} --weight {output.weight:q}"
        " --log {log:q}"


rule train:
    """Train one seed, and keep its best epoch."""
    input:
        sources=source_files,
        weight=lambda wildcards: derived_weight(wildcards.dataset, wildcards.model, wildcards.prior),
        checked=checked,
    output:
        model=RUN_FOLDER + "/model.pt",
        history=RUN_FOLDER + "/history.tsv",
    params:
        sources=setting(sources),
        recipe=setting(lambda dataset, wildcards: derived.recipe(dataset, wildcards.model)),
        penalty=setting(penalty),
    threads: model_threads
    log:
        "logs/train/{dataset}/{model}.{prior}.seed{seed}.log",
    conda:
        "../envs/models.yaml"
    shell:
        "{RUN}/train.py --sources {params.sources:q} --recipe {params.recipe:q}"
        " --penalty {params.penalty:q} --weight {input.weight:q} --models {output.model:q}"
        " --log {log:q}"


# With `seeds_per_gpu` above 1, one job trains several seeds.
for pack, names in seed_packs().items():

    use rule train as train_seeds with:
        name:
            f"train_seeds_{pack[0]}_to_{pack[-1]}"
        output:
            model=expand(RUN_FOLDER + "/model.pt", seed=pack, allow_missing=True),
            history=expand(RUN_FOLDER + "/history.tsv", seed=pack, allow_missing=True),
        wildcard_constraints:
            dataset=one_of(names),
        threads: len(pack)
        log:
            f"logs/train/{{dataset}}/{{model}}.{{prior}}.seeds{pack[0]}-{pack[-1]}.log",

    workflow.ruleorder(f"train_seeds_{pack[0]}_to_{pack[-1]}", "train")


rule evaluate:
    """Score a model's predictions on the test split."""
    input:
        model=RUN_FOLDER + "/model.pt",
        sources=source_files,
    output:
        table=RUN_FOLDER + "/performance.tsv",
        profiles=RUN_FOLDER + "/profiles.npz",
    params:
        sources=setting(sources),
        sampling=setting(sampling),
    log:
        "logs/evaluate/{dataset}/{model}.{prior}.seed{seed}.log",
    conda:
        "../envs/models.yaml"
    shell:
        "{RUN}/evaluate.py --checkpoint {input.model:q} --sources {params.sources:q}"
        " --sampling {params.sampling:q} --table {output.table:q} --profiles {output.profiles:q}"
        " --log {log:q}"
