name: Test on Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Windows'
        run: choco install sqlite --no-progress
      - run: cargo test --locked
      - run: cargo build --release --locked -p handler
      - run: npm ci --prefix tests
      # Those that need neither the page nor a browser.
      - run: node --test tests/{agents,clients,mcp,protocol,show,tokens}.test.js
