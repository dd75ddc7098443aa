packages:
  - apps/*
  - packages/*

allowBuilds:
  esbuild: false
  msgpackr-extract: false

# One version of each shared library. Later majors of execa and openai drop Node 20.
catalog:
  execa: ^9.6.1
  fastest-levenshtein: ^1.0.16
  p-limit: ^7.3.3
  picomatch: ^4.0.7
  yaml: ^2.9.1
  zod: ^4.6.7
