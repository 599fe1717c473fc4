# The method's settings, at the paper's values. README.md in this folder explains each.
# Override them in a file of your own: at its top level, or inside one dataset.

priors: [none, fourier]
seeds: 30
seeds_per_gpu: 1

conditions:
  none: {prior: none}
  fourier:
    prior: fourier
    weight: auto
    spectrum: {cutoff: null, softness: 0.2, sigma: 3, count_dc: true}
  l2: {prior: l2, weight: 0.0001}
  smoothness: {prior: smoothness, weight: auto}
  sparsity: {prior: sparsity, weight: auto}

alignment:
  read_length: null
  drop_duplicates: false

read_filter:
  exclude_flags: 780
  min_mapq: 30

peak_calling:
  assay: chip
  fragment: 150
  relaxed_p: 0.01
  confident_q: 0.01
  max_peaks: 300000

labels:
  bin_width: 200
  stride: 200
  max_ambiguous_peaks: 150000

binary:
  length: 1000
  filters: 64
  widths: [15, 15, 13]
  pool: 40
  dense: [50, 15]

profile:
  outputs: 1000
  filters: 64
  layers: 7
  first_width: 21
  head_width: 75
  count_weight: 20
  weighting: prob

batches:
  binary_positives: 64
  binary_negatives: 64
  profile_positives: 32
  profile_negatives: 32
  jitter: 128
  reverse_complement: true

training:
  max_epochs: 20
  learning_rate: 0.001
  patience: 3
  min_improvement: 0.001
  mixed_precision: true

attribution:
  method: deepshap
  references: 10
  sample: 1000
  stability_sample: 100
  shard_size: 25000

discovery:
  min_regions: 1000
  max_regions: 50000
  window: 21
  flank: 10
  seqlet_fdr: 0.01
  trim_to: 30
  added_flank: 10
  min_cluster_size: 60
  max_seqlets: 20000
  leiden_runs: 2

motif_filters:
  background_gc: 0.46
  binary_min_seqlets: 750
  binary_min_seqlets_per_region: 0.1
  core_width: 6
  min_core_information: 0.6
  trim_fraction: 0.2
  max_width: 20
  homopolymer_fraction: 0.9
  called_fraction: 0.1

# Where and how to run. These, and the table in addresses.yaml, are for the top level only.

device: auto

downloads:
  parallel: 4
  requests_per_second: 5
  attempts: 8
  first_wait: 2
