#!/usr/bin/env bash
# The body of the GitHub Action. Its inputs arrive as variables, so none of them is ever read as shell.
set -euo pipefail

coach() { node "$GITHUB_ACTION_PATH/apps/cli/dist/main.cjs" "$@"; }

# Prints the commit that the change starts from. A checkout holds one commit by default, so it may fetch more.
fork_point() {
  git merge-base --end-of-options "$1" HEAD 2>/dev/null && return
  local history=()
  [ "$(git rev-parse --is-shallow-repository)" = false ] || history=(--unshallow)
  git fetch --quiet --no-tags "${history[@]}" --end-of-options origin "$1" "$(git rev-parse HEAD)" &&
    git merge-base FETCH_HEAD HEAD
}

# A new branch has forty zeros for a base, and a force push may have one that is gone.
base=
if [ -n "${INPUT_BASE//0/}" ]; then
  base=$(fork_point "$INPUT_BASE") || echo "The base commit can't be found, so every skill is taken."
fi

check=(check --format github)
[ "$INPUT_STRICT" != true ] || check+=(--strict)
evaluate=(eval --yes --model "$INPUT_MODEL" --max-cost "$INPUT_MAX_COST" --summary "$RUNNER_TEMP/skills-coach.md")
[ -z "$INPUT_AGENT" ] || evaluate+=(--agent "$INPUT_AGENT")

if [ -n "$base" ]; then
  if git diff --quiet "$base" HEAD -- "$INPUT_PATH"; then
    echo "Nothing changed in the skills' folder."
    exit 0
  fi
  check+=(--changed-since "$base")
  evaluate+=(--changed-since "$base")
fi

status=0
coach "${check[@]}" -- "$INPUT_PATH" || status=$?
if [ -n "$INPUT_MODEL" ]; then
  rm -f "$RUNNER_TEMP/skills-coach.md"
  coach "${evaluate[@]}" -- "$INPUT_PATH" || status=$?
  [ ! -f "$RUNNER_TEMP/skills-coach.md" ] || cat "$RUNNER_TEMP/skills-coach.md" >> "$GITHUB_STEP_SUMMARY"
fi
exit "$status"
