"""Where a dataset's files are, and which of them each stage reads."""

from typing import Any

from seqprior.config import derived
from seqprior.config.schema import Dataset, Source
from seqprior.config.supply import DOWNLOADS, called_peaks, short_name
from seqprior.settings import ModelKind

RUN_FOLDER = "results/{dataset}/models/{model}/{prior}/seed{seed}"


def genome_file(dataset: Dataset, file: str) -> str:
    """Datasets with one genome file share what is made from it."""
    return f"resources/genomes/{short_name(dataset.genome)}/{file}"


def contigs(dataset: Dataset) -> str:
    return genome_file(dataset, "contigs.tsv")


def source(dataset: Dataset, task: str, role: str = "") -> Source:
    """A task's own reads or signal if `role` is empty, and otherwise its control's."""
    return (dataset.tasks[task].control or Source()) if role else dataset.tasks[task]


def reads(dataset: Dataset, task: str, role: str = "") -> list[str]:
    return list(source(dataset, task, role).reads or ())


def peak_control(dataset: Dataset, task: str) -> list[str]:
    """A DNase control is naked DNA, which shows the enzyme's bias and not the background."""
    return reads(dataset, task, "control/") if dataset.peak_calling.assay == "chip" else []


def counted_tracks(dataset: Dataset, stem: str) -> list[str]:
    strands = [".plus", ".minus"] if dataset.stranded else [""]
    return [f"results/{dataset.name}/tracks/{stem}{strand}.bw" for strand in strands]


def bigwigs(dataset: Dataset, task: str, role: str) -> list[str]:
    return list(source(dataset, task, role).bigwigs) or counted_tracks(dataset, role + task)


def peaks(dataset: Dataset, task: str | None = None) -> list[str]:
    """One task's confident peaks, or every task's."""
    return [str(entry.peaks) for name, entry in dataset.tasks.items() if task in (None, name)]


def layout_files(dataset: Dataset, model: ModelKind) -> list[str]:
    tasks = derived.layout(dataset, model)["tasks"]
    return [task[key] for task in tasks for key in ("peaks", "relaxed_peaks") if task[key]]


def sources(dataset: Dataset, model: ModelKind) -> dict[str, Any]:
    """An `examples.batches.Sources`."""
    folder = f"results/{dataset.name}"
    files = {
        "sequence": genome_file(dataset, "sequence.u8"),
        "examples": f"{folder}/examples/{model}.npz",
    }
    if model == "binary":
        return files
    owners = [derived.control_owner(dataset, task) for task in dataset.tasks]
    return {
        **files,
        "signal": [f"{folder}/signal/{task}.counts" for task in dataset.tasks],
        "control": [owner and f"{folder}/signal/control/{owner}.counts" for owner in owners],
        "strands": dataset.strands,
        "outputs": dataset.profile.outputs,
    }


def source_files(dataset: Dataset, model: ModelKind) -> list[str]:
    files = sources(dataset, model)
    signal = files.get("signal", []) + files.get("control", [])
    return [files["sequence"], files["examples"], *dict.fromkeys(filter(None, signal))]


def derived_weight(dataset: Dataset, model: ModelKind, prior: str) -> list[str]:
    if derived.fixed_weight(dataset, model, prior) is not None:
        return []
    return [f"results/{dataset.name}/models/{model}/{prior}/weight.txt"]


def run_folders(dataset: Dataset, model: ModelKind, prior: str) -> list[str]:
    return [
        RUN_FOLDER.format(dataset=dataset.name, model=model, prior=prior, seed=seed)
        for seed in range(dataset.seeds)
    ]


def reference_model(dataset: Dataset, model: ModelKind, prior: str) -> str:
    return f"{run_folders(dataset, model, derived.reference_condition(dataset, prior))[0]}/model.pt"


def runs(dataset: Dataset) -> list[dict[str, Any]]:
    """A list of `metrics.tables.Runs`."""
    return [
        {"model": model, "prior": prior, "folders": run_folders(dataset, model, prior)}
        for model, prior in derived.conditions(dataset)
    ]


def report_parts(dataset: Dataset) -> list[str]:
    folder = f"results/{dataset.name}"
    parts = [f"{folder}/examples/{model}.tsv" for model in dataset.models]
    for model, prior in derived.conditions(dataset):
        parts += derived_weight(dataset, model, prior)
        for task in dataset.tasks:
            parts += [f"{folder}/motifs/{model}.{prior}.{task}.{end}" for end in ("meme", "json")]
    for stem in derived.counted(dataset):
        parts += [f"{folder}/tracks/{stem}.reads.tsv", *counted_tracks(dataset, stem)]
    return parts


def results(dataset: Dataset) -> list[str]:
    """The ends of a dataset's workflow."""
    annotations = [f"annotations/{name}.bed" for name in dataset.annotations]
    return [f"results/{dataset.name}/{file}" for file in ("report.html", *annotations)]


def gate(dataset: Dataset) -> str:
    """An empty file, which says that the dataset has once passed its checks on this genome."""
    return f"results/{dataset.name}/checks/{short_name(dataset.genome)}.ok"


def given_files(dataset: Dataset) -> dict[str, Any]:
    """A `prepare.checks.Given`: the inputs that no heavy job has to make."""
    made = f"results/{dataset.name}/alignments/", f"results/{dataset.name}/peaks/"
    all_reads = [file for one in dataset.sources() for file in one.reads or ()]
    beds = [file for model in dataset.models for file in layout_files(dataset, model)]
    # Training does not use annotations, so it does not wait for a server to deliver one.
    annotations = (file for files in dataset.annotations.values() for file in files)
    beds += [file for file in annotations if not file.startswith(f"{DOWNLOADS}/")]
    return {
        "contigs": contigs(dataset),
        "reads": [file for file in dict.fromkeys(all_reads) if not file.startswith(made)],
        "bigwigs": list(dict.fromkeys(file for one in dataset.sources() for file in one.bigwigs)),
        "peaks": [file for file in dict.fromkeys(beds) if not file.startswith(made)],
        "splits": derived.splits(dataset),
    }


def checked_files(dataset: Dataset) -> list[str]:
    """What the checks wait for. Making the examples checks the splits, unless peaks are called."""
    given = given_files(dataset)
    files = [given["contigs"], *given["reads"], *given["bigwigs"], *given["peaks"]]
    if any(task.peaks == called_peaks(dataset, name) for name, task in dataset.tasks.items()):
        return files
    return files + [f"results/{dataset.name}/examples/{model}.npz" for model in dataset.models]
