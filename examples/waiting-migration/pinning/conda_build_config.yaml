python:
  - "3.13"
channel_sources:
  - conda-forge
