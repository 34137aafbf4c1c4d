name: Build the page
description: Leaves the static site in dist/.

runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ~/.cache/handler
        key: tools-${{ hashFiles('Cargo.lock') }}
    - uses: mamba-org/setup-micromamba@v2
    - run: ./dev build
      shell: bash
