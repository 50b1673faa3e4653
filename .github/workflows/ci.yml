name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
        node: [20, 24]
        include:
          - { os: ubuntu-latest, node: 22 }
          - { os: ubuntu-latest, node: 26 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm test

  sanitizers:
    strategy:
      fail-fast: false
      matrix:
        step: [native, sanitized]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run tools build ${{ matrix.step }}

  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run tools build lint wasm platforms package
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: unboxed-vector-*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: prebuilds
          path: prebuilds

  # Nothing is compiled here, and there is no WebAssembly to fall back on, so these test the prebuilds.
  prebuilds:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest, windows-11-arm]
        container: [""]
        include:
          - { os: ubuntu-latest, container: "node:24-alpine" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        if: matrix.container == ''
        with:
          node-version: 24
          cache: npm
      - uses: actions/download-artifact@v4
        with:
          name: prebuilds
          path: prebuilds
      - run: npm ci --ignore-scripts
      - run: npm test
