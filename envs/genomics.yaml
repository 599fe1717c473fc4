channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - figwig[fast]==0.3.2
      - numba==0.68.1
      - numpy==2.4.6
      - pybigwig==0.3.30
      - pybwa==2.3.2
      - pydantic==2.14.4
      - pysam==0.24.1
      - xopen==2.1.0
