#!/usr/bin/env bash
# Installs what the tests of `auto` drive: gh, and the checkers of job files, actionlint and systemd-analyze.
set -euo pipefail
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools/github"
export PATH="$tools/bin:$PATH"

if ! { command -v gh && command -v actionlint; } >/dev/null; then
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$tools" -c conda-forge gh 'actionlint>=1.7.12'
  else
    # GitHub's runners have gh and Go.
    GOBIN="$tools/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  fi
fi

if ! command -v systemd-analyze >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends systemd
fi
