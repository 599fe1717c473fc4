channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - h5py==3.16.0
      - numpy==2.4.6
      - pydantic==2.14.4
      - torch==2.13.0
      - tqdm==4.70.2
