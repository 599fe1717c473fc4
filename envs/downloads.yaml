channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - certifi
      - pycurl==7.49.1
      - pydantic==2.14.4
      - tenacity==9.2.1
