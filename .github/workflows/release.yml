name: Release

# Changesets keeps a pull request of version bumps open. Merging it publishes the packages whose version rose.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          registry-url: https://registry.npmjs.org
      - run: pnpm install --frozen-lockfile && pnpm run build
      - uses: changesets/action@v2
        with:
          publish-script: pnpm exec changeset publish
          commit-message: Version the packages
          pr-title: Version the packages
          pr-base-branch: main
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
