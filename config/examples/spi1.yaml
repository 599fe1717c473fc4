# SPI1 peaks on two human chromosomes, so the splits are regions. A binary model needs no reads.
datasets:
  spi1:
    genome: hg19-chr20-chrX/genome.fa.gz
    test_chroms: ["chr20:0-20,000,000"]
    validation_chroms: ["chrX:0-15,000,000"]
    tasks:
      SPI1:
        peaks: hg19-chr20-chrX/peaks/GM12878.SPI1.narrowPeak.gz
        relaxed_peaks: hg19-chr20-chrX/peaks/GM12878.SPI1.relaxed.narrowPeak.gz
seeds: 3
