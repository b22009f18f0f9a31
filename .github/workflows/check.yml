name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4.2.2
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2.0.5
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-2022, python: .venv/Scripts/python }
          - { system: macos-15, python: .venv/bin/python }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4.2.2
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5.6.0
        with:
          python-version: "3.11"
      - run: python launch.py --install dev
      - run: ${{ matrix.python }} -m pytest -q -n auto --dist loadgroup

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4.2.2
      - uses: actions/setup-python@v5.6.0
        with:
          python-version: "3.11"
      - run: docker build --tag escalator .
      - run: python launch.py --install dev
      - run: .venv/bin/python -m tests.image escalator
