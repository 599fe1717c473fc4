"""What motif discovery found, with a logo for each pattern."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from seqprior.motifs.motif import Motif
from seqprior.plots.logos import motif_figure


def read_discovery(path: Path, gc: float) -> dict[str, Any]:
    """A motif summary's JSON, in which each pattern has gained a `consensus` and a `figure`."""
    discovery = json.loads(path.read_text("utf-8"))
    for pattern in discovery["kept"] + discovery["discarded"]:
        frequencies = np.array(pattern["frequencies"], float)
        contributions = np.array(pattern["contributions"], float)
        motif = Motif(pattern["name"], frequencies, contributions, pattern["seqlets"])
        pattern.update(consensus=motif.consensus, figure=motif_figure(motif, gc))
    return discovery
