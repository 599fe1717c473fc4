# Snakemake loads this unasked, and each key here replaces the same key of any other profile.
cores: all
rerun-incomplete: true
# Without software-env, or a run with conda followed by one without would retrain every model.
rerun-triggers: [mtime, params, input, code]
