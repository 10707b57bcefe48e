migrator_ts: 1755739493
__migrator:
  operation: key_add
  primary_key: python
python:
  - 3.14.* *_cp314
