"""From a FASTA file, plain or compressed, to the packed sequence."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from seqprior.bases import encode
from seqprior.errors import InputError
from seqprior.files import whole
from seqprior.genome.contigs import Contigs
from seqprior.genome.text import text_file

_CHUNK = 2**22
_IUPAC = b"ACGTURYSWKMBDHVNXacgturyswkmbdhvnx-"


def _pieces(file: TextIO) -> Iterator[tuple[str | None, str]]:
    """Stretches of sequence text, each with the header that comes just before it, if one does."""
    while chunk := file.read(_CHUNK) + file.readline():
        continued, *records = f"\n{chunk}".split("\n>")
        yield None, continued
        for record in records:
            header, _, text = record.partition("\n")
            yield header, text


def pack_genome(fasta: Path, sequence: Path, contigs: Path) -> None:
    lengths: dict[str, int] = {}
    name = None
    with text_file(fasta) as file, whole(sequence) as partial, partial.open("wb") as out:
        for header, text in _pieces(file):
            if header is not None:
                name = (header.split() or [""])[0]
                if name in lengths or not name:
                    raise InputError(f"{fasta}: the name in '>{header}' is empty or used twice.")
                lengths[name] = 0
            letters = text.encode().translate(None, b" \t\n")
            if not letters:
                continue
            if name is None:
                raise InputError(f"{fasta} is not a FASTA file: it does not start with '>name'.")
            if strangers := letters.translate(None, _IUPAC):
                raise InputError(
                    f"{fasta}: contig {name!r} holds {chr(strangers[0])!r}, which is no DNA letter."
                )
            lengths[name] += out.write(encode(letters).data)
        if not any(lengths.values()):
            raise InputError(f"{fasta} holds no sequence.")
    with whole(contigs) as partial:
        Contigs({name: length for name, length in lengths.items() if length}).write(partial)
