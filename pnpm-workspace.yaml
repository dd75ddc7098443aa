packages:
  - apps/*
  - packages/*

# Tests, examples and benchmarks import our packages from the root. The root's package.json can't list them:
# npm reads that file in an install from git, and knows neither `workspace:` nor `catalog:`.
publicHoistPattern:
  - "@skills-coach/*"

allowBuilds:
  esbuild: false
  msgpackr-extract: false

# One version of each shared library.
catalog:
  execa: ^10.2.1
  fastest-levenshtein: ^1.0.16
  p-limit: ^7.3.3
  picomatch: ^4.0.7
  yaml: ^2.9.1
  zod: ^4.7.4
