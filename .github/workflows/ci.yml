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
    timeout-minutes: 90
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

  # The job above needs Linux programs. This one runs the controls, and the tests of what differs between systems.
  platforms:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        node: [20, 24]
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: node dist/leak-sweep.js doctor --name "Halvorsen Maritime"
      - run: npx vitest run test/corpus.test.ts test/wiring test/gate/signing.test.ts test/gate/stored.test.ts
      - run: npx vitest run --mode git test/wiring
