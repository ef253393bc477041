name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The image's steps run under Node 24, and all else under the oldest version supported.
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: echo "NODE_24=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
          cache: npm
      - run: .ci/run
