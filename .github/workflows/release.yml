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
        include:
          # With musl the program is static, and runs on a Linux of any age.
          - os: ubuntu-latest
            targets: x86_64-unknown-linux-musl
            arch: x64
          - os: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            arch: universal
          - os: windows-latest
            targets: x86_64-pc-windows-msvc
            arch: x64
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: scripts/release.sh ${{ matrix.targets }}
        shell: bash
        env:
          HANDLER_PAGE_DIR: ${{ github.workspace }}/dist
      - run: npm ci --prefix tests
      - run: node scripts/package.js
        env:
          HANDLER_ARCH: ${{ matrix.arch }}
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
