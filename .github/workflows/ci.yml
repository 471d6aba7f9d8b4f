name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  lint-and-web:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - run: npm pack ./web/package
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: |
            web/dist
            taquin-*.tgz

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build with the rust-version of Cargo.toml
        run: |
          oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$oldest" --profile minimal
          cargo "+$oldest" build --locked --workspace

  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo test --locked
      - run: cargo build --locked --release
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out wheels
          manylinux: auto
      - run: pip install wheels/*.whl distributed pytest
      - run: pytest
      - uses: actions/upload-artifact@v7
        with:
          name: taquin-${{ matrix.os }}
          path: |
            target/release/taquin
            target/release/taquin.exe
            wheels/*.whl
