# `snakemake --profile slurm`. Your site's names come from the environment (docs/cluster.md):
#   SEQPRIOR_ACCOUNT, SEQPRIOR_CPU_PARTITION and SEQPRIOR_GPU_PARTITION
# The rules state their own memory, time and GPUs: see rules/common/resources.smk.
__use_yte__: true
__definitions__:
  - from os import environ
  - from shutil import which

executor: slurm
jobs: 100
local-cores: 4
retries: 2
keep-going: true
latency-wait: 60

# Without conda, or with SEQPRIOR_CONDA=no, jobs use the Python that runs Snakemake.
?if which("conda") and environ.get("SEQPRIOR_CONDA") != "no":
  software-deployment-method: [conda]

default-resources:
  mem_mb: 2000 * attempt
  runtime: 60 * attempt
  disk_mb: 1000
  ?if environ.get("SEQPRIOR_ACCOUNT"):
    slurm_account: ?repr(environ["SEQPRIOR_ACCOUNT"])
  ?if environ.get("SEQPRIOR_CPU_PARTITION"):
    slurm_partition: ?repr(environ["SEQPRIOR_CPU_PARTITION"])
