name: Skills Coach
description: Checks the agent skills that a change touched, and can run their evals.

inputs:
  path:
    description: The folder that holds the skills.
    default: .
  base:
    description: The commit or ref to compare with. If empty, every skill is taken.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  strict:
    description: Fail on warnings too.
    default: "false"
  model:
    description: Also run the skills' evals on this model, such as anthropic/NAME. Pass its key in `env`.
    default: ""
  agent:
    description: What performs the evals.
    default: ""
  max-cost:
    description: Stop the evals at this many US dollars.
    default: "10"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 26
        package-manager-cache: false
    - name: Build Skills Coach
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build-cli.mjs"
    - name: Set up the sandbox
      if: inputs.model != '' && runner.os == 'Linux'
      shell: bash
      # Ubuntu lets a program make the sandbox's user namespace only if a profile or this setting allows it.
      run: |
        command -v bwrap || { sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap; }
        bwrap --unshare-all --ro-bind / / true || sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
    - name: Check and evaluate the skills
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_AGENT: ${{ inputs.agent }}
        INPUT_MAX_COST: ${{ inputs.max-cost }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
