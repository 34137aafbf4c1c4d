name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/page
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  package:
    needs: page
    strategy:
      matrix:
        # The older Ubuntu links against an older C library, so its program runs on more systems.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: cargo build --release --locked -p handler
        env:
          HANDLER_PAGE_DIR: ${{ github.workspace }}/dist
      - run: npm ci --prefix tests
      - run: node scripts/package.js
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: packages

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
