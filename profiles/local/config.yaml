# `snakemake --profile profiles/local`: a workstation, whose memory and GPUs the jobs share.
# Each job takes the GPU that has the fewest. SEQPRIOR_JOBS_PER_GPU is how many one GPU may have.
__use_yte__: true
__definitions__:
  - from os import environ
  - from psutil import virtual_memory
  - from seqprior.device import visible_gpus

keep-going: true

resources:
  mem_mb: ?virtual_memory().total // 10**6
  ?if visible_gpus():
    gpu: ?len(visible_gpus()) * int(environ.get("SEQPRIOR_JOBS_PER_GPU", 2))
