name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-go@v6
        with:
          go-version-file: test/engines/tools/go.mod
          cache: false
      - uses: actions/cache@v4
        with:
          path: .cache/engines
          key: engines-${{ runner.os }}-${{ hashFiles('scripts/install-engines.js', 'test/engines/tools/go.*') }}
      - run: .ci/run
