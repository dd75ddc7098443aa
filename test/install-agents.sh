#!/usr/bin/env bash
# Installs the agent CLIs that the contract tests drive into .tools/agents, with the Node that OpenClaw needs.
set -euo pipefail
mkdir -p "$(dirname "$0")/../.tools/agents"
cd "$(dirname "$0")/../.tools/agents"

cat > package.json <<END
{
  "private": true,
  "allowScripts": { "@anthropic-ai/claude-code": true, "openclaw": true },
  "dependencies": {
    "@anthropic-ai/claude-code": "2.1.358",
    "@openai/codex": "0.177.4",
    "openclaw": "2026.9.6"
  }
}
END
mkdir -p ../node && echo '{}' > ../node/package.json
npm install --prefix ../node --no-audit --no-fund --loglevel error "node24@npm:node-$(node -p 'process.platform + "-" + process.arch')@24"
PATH="$PWD/../node/node_modules/node24/bin:$PATH" npm install --no-audit --no-fund --loglevel error
