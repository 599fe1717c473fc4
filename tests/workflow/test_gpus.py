"""Sharing a workstation's GPUs. The GPUs here are only names."""

import re
import subprocess
import sys

import pytest
from driver import TINY, snakemake, write_config

from seqprior.device import use_device, visible_gpus
from seqprior.errors import InputError

CLAIM = (
    "import sys, pathlib; from seqprior.device import claim_gpu;"
    "print(claim_gpu(['a', 'b'], pathlib.Path(sys.argv[1])), flush=True); sys.stdin.read()"
)


def test_jobs_spread_over_the_gpus_and_a_killed_one_frees_its_place(tmp_path):
    def start():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "-c", CLAIM, tmp_path], **pipes))
        return started[-1].stdout.readline().strip()

    started = []
    try:
        assert [start(), start(), start()] == ["a", "b", "a"]
        started[0].kill()
        started[0].wait()
        assert [start(), start()] == ["a", "b"]
    finally:
        for process in started:
            process.communicate()


@pytest.mark.parametrize(("listed", "gpus"), [("", []), ("-1", []), ("2,0", ["2", "0"])])
def test_cuda_visible_devices_is_obeyed(monkeypatch, listed, gpus):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", listed)
    assert visible_gpus() == gpus


def test_only_a_job_that_insists_fails_without_a_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    use_device("any")
    with pytest.raises(InputError, match=r"asked for a GPU, but it was given none.*device=cpu"):
        use_device("gpu")


def test_the_local_profile_limits_the_jobs_on_each_gpu(experiment, tmp_path):
    config = write_config(tmp_path / "my.yaml", TINY, {"datasets": {"mine": experiment.dataset()}})
    env = {"CUDA_VISIBLE_DEVICES": "0,1", "SEQPRIOR_JOBS_PER_GPU": "3"}
    arguments = ["--profile", "profiles/local", "--until", "pack_genome", "--configfile", config]
    resources = snakemake(tmp_path, *arguments, env=env).partition("Provided resources:")[2]
    assert re.search(r"gpu=\D*6\b", resources.splitlines()[0])
