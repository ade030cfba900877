# Keeps every download as an artifact of the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  native:
    needs: tests
    strategy:
      matrix:
        # The oldest systems on offer, since what is built on one runs on later ones.
        os: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup default 1.95
      - run: release/archives
      - run: release/wheel
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.os }}
          path: dist

  csharp:
    needs: native
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: "8"
      - uses: actions/download-artifact@v4
        with:
          pattern: native-*
          merge-multiple: true
          path: dist
      - run: rustup default 1.95
      # A later SDK would not build for .NET Standard 2.1, which is what Unity takes.
      - run: dotnet new globaljson --sdk-version 8.0.100 --roll-forward latestFeature
      - run: release/csharp
      - uses: actions/upload-artifact@v4
        with:
          name: csharp
          path: |
            dist/*.nupkg
            dist/mazewright-unity-*.zip

  web:
    needs: tests
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup default 1.95
      - run: release/npm
      - run: release/site
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist
