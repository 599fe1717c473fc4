# Reb1 ChIP-exo in yeast. Paths are relative to the working directory, or else to this file.
datasets:
  reb1:
    genome: reb1-chipexo-yeast/genome.fa.gz
    test_chroms: [chrIV]
    validation_chroms: [chrXV]
    models: [profile]
    tasks:
      Reb1: {reads: [reb1-chipexo-yeast/reb1.bam], peaks: reb1-chipexo-yeast/reb1.narrowPeak.gz}
seeds: 3
