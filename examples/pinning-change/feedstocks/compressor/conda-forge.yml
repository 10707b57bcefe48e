provider:
  win_64: null
