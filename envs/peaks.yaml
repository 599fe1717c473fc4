# MACS3 has no wheels: building this environment needs a C compiler.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - macs3==3.0.4
      - numpy==2.4.6
      - pydantic==2.14.4
      - pysam==0.24.1
