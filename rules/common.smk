# The checked config, and the functions that hand each rule its files and its settings.

import hashlib
import re
import shlex
import sys
from pathlib import Path

from pydantic_core import to_json
from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod

ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "src"))

from seqprior.config import derived
from seqprior.config.load import find_files, load_datasets, read_layer
from seqprior.errors import InputError

USES_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
# `{RUN}/name.py` runs a script. Snakemake tracks that text, so moving the checkout reruns nothing.
RUN = "PYTHONPATH={} {} {}".format(
    *map(shlex.quote, [f"{ROOT}/src", "python" if USES_CONDA else sys.executable, f"{ROOT}/scripts"])
)


def load_studies():
    """The user's datasets, and the demo's."""
    defaults = read_layer(ROOT / "config/config.yaml")
    overrides = {key: value for key, value in config.items() if key != "datasets"}
    try:
        own = load_datasets(defaults, config)
        for name, dataset in own.items():
            find_files(name, dataset, [Path(file).parent for file in workflow.configfiles])
        demo_layer = read_layer(ROOT / "config/studies/demo.yaml")
        demo = load_datasets(defaults | {"datasets": {}}, demo_layer, overrides)
    except InputError as error:
        raise WorkflowError(str(error)) from None
    return {"demo": demo, "own": own}


def genome_name(fasta):
    """Datasets with one genome file share its packed form."""
    stem = re.sub(r"\W", "_", Path(fasta).name.split(".")[0])
    return f"{stem}-{hashlib.sha256(fasta.encode()).hexdigest()[:8]}"


def one_of(names):
    return "|".join(map(re.escape, sorted(set(names)))) or "(?!)"


STUDIES = load_studies()
DATASETS = STUDIES["demo"] | STUDIES["own"]
GENOMES = {genome_name(dataset.genome): dataset.genome for dataset in DATASETS.values()}
RUN_FOLDER = "results/{dataset}/models/{model}/{prior}/seed{seed}"


wildcard_constraints:
    dataset=one_of(DATASETS),
    task=one_of(task for dataset in DATASETS.values() for task in dataset.tasks),
    prior=one_of(name for dataset in DATASETS.values() for name in dataset.conditions),
    model="binary|profile",
    role="|control/",
    seed=r"\d+",


def as_json(value):
    return to_json(value).decode()


def setting(pick):
    """A parameter that holds, as JSON, what `pick(dataset, wildcards)` returns."""
    return lambda wildcards: as_json(pick(DATASETS[wildcards.dataset], wildcards))


def section(name, *keys):
    """A section of the dataset's settings, or only these of its keys."""

    def pick(dataset, wildcards):
        values = vars(getattr(dataset, name))
        return {key: values[key] for key in keys or values}

    return setting(pick)


def own_reports(wildcards):
    if not STUDIES["own"]:
        raise WorkflowError("There are no datasets. Run `snakemake --configfile my.yaml`, or `snakemake demo`.")
    return [f"results/{name}/report.html" for name in STUDIES["own"]]


def packed_genome(name, file):
    return f"resources/genomes/{genome_name(DATASETS[name].genome)}/{file}"


def contigs(wildcards):
    return packed_genome(wildcards.dataset, "contigs.tsv")


def checked(wildcards):
    """Heavy jobs wait for the checks, but are not rerun because of them."""
    study = "own" if wildcards.dataset in STUDIES["own"] else "demo"
    return ancient(f"resources/checks/{study}.ok")


def headers(wildcards):
    return [
        {
            "contigs": packed_genome(name, "contigs.tsv"),
            "reads": [file for source in dataset.sources() for file in source.reads or ()],
            "bigwigs": [file for source in dataset.sources() for file in source.bigwigs],
        }
        for name, dataset in STUDIES[wildcards.study].items()
    ]


def peak_files(wildcards):
    return [task.peaks for task in DATASETS[wildcards.dataset].tasks.values()]


def layout_files(wildcards):
    tasks = derived.layout(DATASETS[wildcards.dataset], wildcards.model)["tasks"]
    return [task[key] for task in tasks for key in ("peaks", "relaxed_peaks") if task[key]]


def source(wildcards):
    task = DATASETS[wildcards.dataset].tasks[wildcards.task]
    return task.control if wildcards.role else task


def counted_tracks(dataset, stem):
    strands = [".plus", ".minus"] if DATASETS[dataset].stranded else [""]
    return [f"results/{dataset}/tracks/{stem}{strand}.bw" for strand in strands]


def bigwigs(wildcards):
    return source(wildcards).bigwigs or counted_tracks(wildcards.dataset, wildcards.role + wildcards.task)


def sources(dataset, wildcards):
    """An `examples.batches.Sources`."""
    folder = f"results/{wildcards.dataset}"
    files = {
        "sequence": packed_genome(wildcards.dataset, "sequence.u8"),
        "examples": f"{folder}/examples/{wildcards.model}.npz",
    }
    if wildcards.model == "binary":
        return files
    owners = [derived.control_owner(dataset, task) for task in dataset.tasks]
    return files | {
        "signal": [f"{folder}/signal/{task}.counts" for task in dataset.tasks],
        "control": [owner and f"{folder}/signal/control/{owner}.counts" for owner in owners],
        "strands": dataset.strands,
        "outputs": dataset.profile.outputs,
    }


def source_files(wildcards):
    files = sources(DATASETS[wildcards.dataset], wildcards)
    signal = files.get("signal", []) + files.get("control", [])
    return [files["sequence"], files["examples"], *dict.fromkeys(filter(None, signal))]


def sampling(dataset, wildcards):
    return dataset.batches.of(wildcards.model)


def penalty(dataset, wildcards):
    return derived.penalty(dataset, wildcards.model, wildcards.prior)


def derived_weight(name, model, prior):
    if derived.fixed_weight(DATASETS[name], model, prior) is not None:
        return []
    return [f"results/{name}/models/{model}/{prior}/weight.txt"]


def reference_model(wildcards):
    prior = derived.reference_condition(DATASETS[wildcards.dataset], wildcards.prior)
    return f"results/{wildcards.dataset}/models/{wildcards.model}/{prior}/seed0/model.pt"


def model_threads(wildcards):
    """Reduced models gain little from a second thread."""
    return 4 if getattr(DATASETS[wildcards.dataset], wildcards.model).filters >= 48 else 1


def conditions(wildcards):
    """The pairs of model and prior that the wildcards leave open."""
    dataset = DATASETS[wildcards.dataset]
    if wildcards.get("model"):
        return [(wildcards.model, wildcards.prior)]
    return [(model, prior) for model in dataset.models for prior in dataset.priors]


def run_folders(name, model, prior):
    seeds = range(DATASETS[name].seeds)
    return [RUN_FOLDER.format(dataset=name, model=model, prior=prior, seed=seed) for seed in seeds]


def of_every_run(*files):
    return lambda wildcards: [
        f"{folder}/{file}"
        for condition in conditions(wildcards)
        for folder in run_folders(wildcards.dataset, *condition)
        for file in files
    ]


def runs(dataset, wildcards):
    """A list of `metrics.tables.Runs`."""
    return [
        {"model": model, "prior": prior, "folders": run_folders(wildcards.dataset, model, prior)}
        for model, prior in conditions(wildcards)
    ]


def seed_packs():
    """Each group of seeds that train together, with the datasets that have it."""
    packs = {}
    for name, dataset in DATASETS.items():
        for pack in derived.seed_packs(dataset):
            packs.setdefault(pack, []).append(name)
    return packs


def report_parts(wildcards):
    name, dataset = wildcards.dataset, DATASETS[wildcards.dataset]
    parts = [f"results/{name}/examples/{model}.tsv" for model in dataset.models]
    for model, prior in conditions(wildcards):
        parts += derived_weight(name, model, prior)
        for task in dataset.tasks:
            parts += multiext(f"results/{name}/motifs/{model}.{prior}.{task}", ".meme", ".json")
    stems = [task for task, entry in dataset.tasks.items() if entry.reads]
    for task, entry in dataset.tasks.items():
        if derived.control_owner(dataset, task) == task and entry.control.reads:
            stems.append(f"control/{task}")
    for stem in stems:
        parts += [f"results/{name}/tracks/{stem}.reads.tsv", *counted_tracks(name, stem)]
    return parts


def study(dataset, wildcards):
    """A `report.page.Study`."""
    weights = {".".join(pair): derived.fixed_weight(dataset, *pair) for pair in conditions(wildcards)}
    return {
        "name": wildcards.dataset,
        "tasks": list(dataset.tasks),
        "models": dataset.models,
        "priors": dataset.priors,
        "seeds": dataset.seeds,
        "weights": {key: weight for key, weight in weights.items() if weight is not None},
        "background_gc": dataset.motif_filters.background_gc,
        "simulated": dataset.simulated,
        "reduced": derived.is_reduced(dataset),
    }
