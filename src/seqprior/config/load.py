"""From the layers of config to checked datasets whose files exist."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from seqprior import settings
from seqprior.config.schema import Condition, Config, Dataset, Source, Strands, Task
from seqprior.errors import InputError

Layer = Mapping[str, Any]
Model = TypeVar("Model", bound=BaseModel)

_KEYS = {key for model in (Config, Dataset, Task, Strands, Condition) for key in model.model_fields}
_KEYS |= {
    f.name for section in vars(settings).values() if is_dataclass(section) for f in fields(section)
}


def read_layer(path: Path) -> Layer:
    return yaml.safe_load(path.read_bytes())


def _merged(lower: Any, upper: Any) -> Any:
    if not (isinstance(lower, Mapping) and isinstance(upper, Mapping)):
        # A section whose lines are all commented out changes nothing.
        return lower if upper is None and isinstance(lower, Mapping) else upper
    return {**lower, **{key: _merged(lower.get(key), value) for key, value in upper.items()}}


def _complaint(error: Any, where: tuple[str, ...]) -> str:
    # Pydantic adds the members of a union to the path, and the user wrote none of those.
    inner = {"str", "Strands", "[key]", "constrained-float", "literal['auto']"}
    path = [str(key) for key in (*where, *error["loc"]) if key not in inner]
    problem = error["msg"].removeprefix("Value error, ")
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        near = get_close_matches(path[-1].lower(), sorted(_KEYS - {path[-1]}), 1, 0.7)
        problem = "unknown key" + (f"; did you mean {near[0]!r}?" if near else "")
    elif error["type"] not in ("missing", "value_error"):
        problem += f", but is {error['input']!r}"
    return f"  {'.'.join(path)}: {problem}"


def _validated(model: type[Model], values: Layer, *where: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        complaints = dict.fromkeys(_complaint(one, where) for one in error.errors())
        lines = ["The config is not valid (config/README.md lists every setting):", *complaints]
        raise InputError("\n".join(lines)) from None


def load_datasets(*layers: Layer) -> dict[str, Dataset]:
    """Later layers override earlier ones, and a dataset's own settings override the top level."""
    merged = reduce(_merged, layers)
    entries = _validated(Config, merged).datasets
    shared = {key: value for key, value in merged.items() if key != "datasets"}
    return {
        name: _validated(Dataset, _merged(shared, entry), "datasets", name)
        for name, entry in entries.items()
    }


def find_files(name: str, dataset: Dataset, folders: Sequence[Path]) -> None:
    """Point the dataset at its files: in the working directory, or else in one of `folders`."""

    def found(file: str, key: str) -> str:
        places = [folder / Path(file).expanduser() for folder in (Path(), *folders)]
        for place in places:
            if place.is_file():
                # A leading dash would read as an option on a command line.
                return str(place.absolute() if str(place).startswith("-") else place)
        tried = " or ".join(dict.fromkeys(str(place.absolute()) for place in places))
        raise InputError(f"datasets.{name}.{key}: there is no file {file} (looked for {tried}).")

    def find_source(source: Source, key: str) -> None:
        if source.reads:
            source.reads = tuple(found(file, key) for file in source.reads)
        elif isinstance(source.signal, Strands):
            plus, minus = (found(file, key) for file in source.bigwigs)
            source.signal = Strands(plus=plus, minus=minus)
        elif source.signal:
            source.signal = found(source.signal, key)

    dataset.genome = found(dataset.genome, "genome")
    for task_name, task in dataset.tasks.items():
        key = f"tasks.{task_name}"
        find_source(task, f"{key}.{'reads' if task.reads else 'signal'}")
        task.peaks = found(task.peaks, f"{key}.peaks")
        if task.relaxed_peaks:
            task.relaxed_peaks = found(task.relaxed_peaks, f"{key}.relaxed_peaks")
        if task.control:
            find_source(task.control, f"{key}.control")
