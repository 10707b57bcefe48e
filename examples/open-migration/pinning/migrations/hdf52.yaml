migrator_ts: 1760000000
__migrator:
  wait_for_migrators:
    - python314
hdf5:
  - 2
