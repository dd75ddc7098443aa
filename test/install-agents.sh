#!/usr/bin/env bash
# Installs the agent CLIs that the contract tests drive into .tools/agents.
set -euo pipefail
mkdir -p "$(dirname "$0")/../.tools/agents"
cd "$(dirname "$0")/../.tools/agents"

cat > package.json <<END
{
  "private": true,
  "allowScripts": { "@anthropic-ai/claude-code": true, "openclaw": true },
  "dependencies": {
    "@anthropic-ai/claude-code": "2.1.361",
    "@openai/codex": "0.183.0",
    "openclaw": "2026.9.6"
  }
}
END
npm install --no-audit --no-fund --loglevel error
