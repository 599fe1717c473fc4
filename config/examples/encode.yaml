# SPI1 in GM12878. The genome comes from UCSC, and the reads, control and peaks from ENCODE.
datasets:
  pu1:
    genome: hg38
    tasks:
      SPI1: {encode: ENCSR000BGQ}
seeds: 3
