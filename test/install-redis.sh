#!/usr/bin/env bash
# Installs the server that the queue's tests start on loopback, and the tool that makes their TLS certificate.
set -euo pipefail

missing=()
command -v valkey-server >/dev/null || command -v redis-server >/dev/null || missing+=(redis-server)
command -v openssl >/dev/null || missing+=(openssl)
[ ${#missing[@]} -gt 0 ] || exit 0

sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
