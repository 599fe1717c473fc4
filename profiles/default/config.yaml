# Snakemake loads this unasked, and each key here replaces the same key of any other profile.
cores: all
rerun-incomplete: true
