# Every address that the workflow knows. To use a mirror or a local copy, give the same name another
# value under `addresses` in a file of your own (docs/data.md).

addresses:
  encode: https://www.encodeproject.org
  ucsc: https://hgdownload.soe.ucsc.edu/goldenPath
  ena: https://www.ebi.ac.uk/ena/portal/api
  ena_files: https://ftp.sra.ebi.ac.uk

  # Sizes are in bytes, as other users report them, and serve only `snakemake plan`.
  hg38:
    at: ucsc:hg38/bigZips/hg38.fa.gz
    md5: 1c9dcaddfa41027f17cd8f7a82c7293b
    size: 983659424
  mm10:
    at: ucsc:mm10/bigZips/mm10.fa.gz
    md5: db005b65828db31735f384e4c5787be5
    size: 870000000

  # Avsec et al. 2021: ChIP-seq and ChIP-nexus of Nanog, Oct4 and Sox2.
  bpnet:
    at: https://zenodo.org/record/3371216/files/data.tar.gz
    size: 30800000000

  # Vierstra et al. 2020: DNase footprints.
  footprints: https://resources.altius.org/~jvierstra/projects/footprinting.2020/per.dataset

  # Kelley et al. 2016: Basset's weights, in Kipoi's conversion to PyTorch.
  basset:
    at: https://zenodo.org/record/1466068/files/pretrained_model_reloaded_th.pth
    md5: 4878981d84499eb575abd0f3b45570d3
