datasets:
  reb1:
    genome: reb1-chipexo-yeast/genome.fa.gz
    test_chroms: [chrIV]
    validation_chroms: [chrXV]
    models: [profile]
    tasks:
      Reb1: {reads: [reb1-chipexo-yeast/reb1.bam], peaks: reb1-chipexo-yeast/reb1.narrowPeak.gz}
seeds: 3
discovery: {max_seqlets: 2500}  # TF-MoDISco's time grows with the square of this.
