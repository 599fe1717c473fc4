"""A digest of the code that a script can reach, so that an edit reruns only the jobs it affects.

It follows names through imports, one top-level definition at a time, and runs nothing. Comments,
docstrings, layout and file dates do not count.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = "seqprior"
#: No result depends on these.
_IGNORED = {f"{_PACKAGE}.{name}" for name in ("__version__", "device", "errors", "job")}
#: Files of these kinds count for every module in or above their folder, within a subpackage.
_DATA = {".css", ".html", ".js", ".json", ".mplstyle", ".tsv", ".txt", ".yaml"}
_ALWAYS = ""

Definitions = dict[str, list[ast.AST]]


def _plain(node: Any) -> Any:
    """Unlike `ast.dump`, this leaves out empty fields, which new Python versions add."""
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return node
    values = ((name, value) for name, value in ast.iter_fields(node) if value not in (None, []))
    return type(node).__name__, [(name, _plain(value)) for name, value in values]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, ast.AST]]:
    """The names that a top-level statement defines. One that defines none always counts."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name, statement
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            yield name, statement
        case ast.ImportFrom(module=module, names=aliases):
            for alias in aliases:
                yield alias.asname or alias.name, ast.ImportFrom(module, [alias], 0)
        case ast.Import(names=aliases):
            for alias in aliases:
                yield alias.asname or alias.name.partition(".")[0], ast.Import([alias])
        case _ if not _is_docstring(statement):
            yield _ALWAYS, statement


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)


class Sources:
    """The library's code under `root`, the folder that holds the package."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._definitions = cache(self._read)
        self._definition = cache(self._follow)
        self.fingerprint = cache(self._fingerprint)

    def _file(self, module: str) -> Path | None:
        stem = self.root.joinpath(*module.split("."))
        if not stem.parent.is_dir():
            return None
        # The listing keeps `Scores` apart from scores.py where file names ignore case.
        names = {path.name for path in stem.parent.iterdir()}
        files = {f"{stem.name}.py": stem.with_suffix(".py"), stem.name: stem / "__init__.py"}
        return next(
            (file for name, file in files.items() if name in names and file.is_file()), None
        )

    def _read(self, file: Path) -> Definitions:
        definitions: Definitions = defaultdict(list, {_ALWAYS: []})
        for statement in ast.parse(file.read_bytes(), file).body:
            for name, node in _bindings(statement):
                definitions[name].append(node)
        return dict(definitions)

    def _targets(self, dotted: str) -> list[tuple[Path, str]]:
        """The definitions that an import of this name gives access to."""
        module, _, name = dotted.rpartition(".")
        if dotted.partition(".")[0] != _PACKAGE or {dotted, module} & _IGNORED:
            return []
        if file := self._file(dotted):
            return [(file, name) for name in self._definitions(file)]
        file = self._file(module)
        return [(file, name), (file, _ALWAYS)] if file else []

    def _follow(self, file: Path, name: str) -> tuple[str, list[tuple[Path, str]]]:
        """A definition's code, and the definitions that it uses."""
        definitions = self._definitions(file)
        nodes, used = definitions.get(name, []), []
        for node in (inner for outer in nodes for inner in ast.walk(outer)):
            if isinstance(node, ast.Name) and node.id in definitions:
                used.append((file, node.id))
            used += [target for dotted in _imported(node) for target in self._targets(dotted)]
        return ascii(_plain(nodes)), used

    def _fingerprint(self, script: Path) -> str:
        reached, waiting = set(), [(script, _ALWAYS)]
        while waiting:
            if (target := waiting.pop()) not in reached:
                reached.add(target)
                waiting += self._definition(*target)[1]
        parts = {self._definition(*target)[0].encode() for target in reached}
        for folder in {file.parent for file, _ in reached} - {script.parent, self.root / _PACKAGE}:
            data = (file for file in folder.rglob("[!.]*") if file.suffix in _DATA)
            parts |= {file.read_bytes().replace(b"\r\n", b"\n") for file in data}
        return hashlib.sha256(b"\0".join(sorted(parts))).hexdigest()[:16]
