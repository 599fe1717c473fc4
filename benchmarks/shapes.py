"""The paper's models and batches."""

from dataclasses import dataclass, replace

from seqprior.settings import Architecture, Batches, Binary, ModelKind, Penalty, Profile, Sampling

REFERENCES = 10


@dataclass(frozen=True)
class Shape:
    kind: ModelKind
    tasks: int
    filters: int
    strands: int
    sampling: Sampling

    @property
    def length(self) -> int:
        return Binary().length if self.kind == "binary" else Profile().length

    @property
    def outputs(self) -> int:
        return 0 if self.kind == "binary" else Profile().outputs

    @property
    def positives(self) -> int:
        """The positive rows of a batch, with their reverse complements."""
        return 2 * self.sampling.positives

    @property
    def rows(self) -> int:
        return self.positives + 2 * self.sampling.negatives

    @property
    def architecture(self) -> Architecture:
        """Its arguments suit the plain models too."""
        strands = {"strands": self.strands} if self.kind == "profile" else {}
        return Architecture(self.kind, {"tasks": self.tasks, "filters": self.filters, **strands})

    def small(self) -> "Shape":
        """The same model, with a batch of a few rows."""
        negatives = min(self.sampling.negatives, 2)
        return replace(self, sampling=replace(self.sampling, positives=2, negatives=negatives))


def standard(kind: ModelKind) -> Shape:
    return Shape(kind, 4, 64, 2, Batches().of(kind))


def k562(kind: ModelKind) -> Shape:
    return Shape(kind, 1, 256, 1, Batches(profile_positives=64, profile_negatives=0).of(kind))


def penalty(prior: bool) -> Penalty:
    return Penalty("fourier", 1.0) if prior else Penalty()
