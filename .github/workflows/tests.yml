name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    # Debian, because Ubuntu has Chromium and Firefox only as snaps.
    container: rust:1.95-bookworm
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # The library's doc tests read the manual through a link.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo test --locked
