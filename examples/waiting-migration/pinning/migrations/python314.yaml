migrator_ts: 1760000000
__migrator:
  operation: key_add
  primary_key: python
python:
  - "3.14"
