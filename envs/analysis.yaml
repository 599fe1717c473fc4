channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - h5py==3.16.0
      - jinja2==3.1.6
      - logomaker==0.8.7
      - matplotlib==3.11.2
      - modisco==2.5.2
      - numpy==2.4.6
      - pandas==3.1.2
      - pydantic==2.14.4
      - scipy==1.17.1
      - xopen==2.1.0
