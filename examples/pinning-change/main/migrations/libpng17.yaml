migrator_ts: 1760000000
__migrator:
  kind: version
libpng:
  - 1.7
