"""A job that is still to be run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    rule: str
    wildcards: dict[str, str]

    @property
    def trains(self) -> int:
        """The number of seeds: the rule is `train`, or `train_seeds_<first>_to_<last>`."""
        words = self.rule.split("_")
        if words[0] != "train":
            return 0
        return int(words[4]) - int(words[2]) + 1 if words[1:] else 1
