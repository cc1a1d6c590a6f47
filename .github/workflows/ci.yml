name: ci

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install
      - run: .ci/run --all

  binaries:
    strategy:
      fail-fast: false
      matrix:
        # A binary needs a glibc as new as its builder's, so these are the oldest Ubuntu images
        # that are not being retired.
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install
      - run: cargo build --release --locked
      - name: The vector back end agrees with dancing links
        run: |
          target/release/ludograph sudoku solve datasets/sudoku/minimal.txt -o sliced.csv
          target/release/ludograph sudoku solve datasets/sudoku/minimal.txt --algorithm dlx -o dlx.csv
          cmp sliced.csv dlx.csv
      - run: tar czf ludograph.tar.gz LICENSE -C target/release ludograph
      - uses: actions/upload-artifact@v7
        with:
          name: ludograph-${{ matrix.platform }}
          path: ludograph.tar.gz
