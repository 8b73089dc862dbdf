name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: Swatinem/rust-cache@v2
      - name: Every check and test
        if: runner.os == 'Linux'
        run: |
          # Some tests make network namespaces, which Ubuntu keeps from ordinary users.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run
      # The tests of the real binaries need Linux tools.
      - name: Lints and Rust tests
        if: runner.os != 'Linux'
        run: |
          cargo clippy --workspace --all-targets --locked -- -D warnings
          cargo test --workspace --locked
      - name: Bundle
        run: scripts/package
      - uses: actions/upload-artifact@v5
        with:
          name: switchboard-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe
