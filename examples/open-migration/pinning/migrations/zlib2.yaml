migrator_ts: 1765000000
zlib:
  - 2
