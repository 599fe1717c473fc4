"""The state of an unfinished run, so that a job which was stopped loses one epoch at most."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from seqprior.files import whole

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    """`key` spells out all that the run depends on. What another run left is not resumed."""

    path: Path
    key: str

    def save(self, **state: Any) -> None:
        with whole(self.path) as partial:
            torch.save({"key": self.key, **state}, partial)

    def load(self) -> dict[str, Any] | None:
        if not self.path.exists():
            return None
        state = torch.load(self.path, map_location="cpu", weights_only=True)
        if state["key"] != self.key:
            log.info("Starting afresh: the data, settings or code changed since the run stopped.")
            return None
        return state
