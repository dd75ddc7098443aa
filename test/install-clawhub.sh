#!/usr/bin/env bash
# Installs the clawhub CLI that self-qa's tests drive into .tools/clawhub.
set -euo pipefail
mkdir -p "$(dirname "$0")/../.tools/clawhub"
cd "$(dirname "$0")/../.tools/clawhub"

echo '{ "private": true, "dependencies": { "clawhub": "0.23.3" } }' > package.json
npm install --no-audit --no-fund --loglevel error
