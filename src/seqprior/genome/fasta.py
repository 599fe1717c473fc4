"""From a FASTA file, plain or compressed, to the packed sequence."""

from collections.abc import Iterator
from pathlib import Path

from seqprior.bases import encode
from seqprior.errors import InputError
from seqprior.files import whole
from seqprior.genome.contigs import Contigs
from seqprior.genome.text import read_chunks

_IUPAC = b"ACGTURYSWKMBDHVNXacgturyswkmbdhvnx-"


def _pieces(fasta: Path) -> Iterator[tuple[str | None, str]]:
    """Stretches of sequence text, each with the header that comes just before it, if one does."""
    for chunk in read_chunks(fasta):
        continued, *records = f"\n{chunk}".split("\n>")
        yield None, continued
        for record in records:
            header, _, text = record.partition("\n")
            yield header, text


def pack_genome(fasta: Path, sequence: Path, contigs: Path) -> None:
    lengths: dict[str, int] = {}
    name = None
    with whole(sequence) as partial, partial.open("wb") as out:
        for header, text in _pieces(fasta):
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
                letter = strangers.decode()[0]
                raise InputError(f"{fasta}: contig {name!r} holds {letter!r}, not a DNA letter.")
            lengths[name] += out.write(encode(letters).data)
        if not any(lengths.values()):
            raise InputError(f"{fasta} holds no sequence.")
    with whole(contigs) as partial:
        Contigs({name: length for name, length in lengths.items() if length}).write(partial)
