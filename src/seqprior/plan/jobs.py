"""A job that is still to be run."""

import re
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


def listed_jobs(dry_run: str) -> list[Job]:
    """The jobs in what a dry run printed."""
    jobs = []
    for name, block in re.findall(r"(?m)^(?:local)?rule (\w+):\n((?:    .*\n)+)", dry_run):
        line = "".join(re.findall(r"(?m)^    wildcards: (.*)", block))
        jobs.append(Job(name, dict(re.findall(r"(\w+)=(.*?)(?=, \w+=|$)", line))))
    return jobs
