name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12 # The download runs on systems as old as the one that built it.
    timeout-minutes: 45
    steps:
      # Without git, the checkout is a bare archive. The rest is for setup-micromamba.
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run --no-wine
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: dist/*.tar.gz
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.13"
      - run: uv sync --frozen --group build
      - run: uv run --no-sync pytest --quiet -rs --numprocesses 3 -m 'not (release or engines or wine)'
      - run: uv run --no-sync python packaging/desktop/freeze.py
      - run: uv run --no-sync pytest --quiet -rs -m release tests/packaging
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Attach the downloads, if they are of the tag's version
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum blackbox-"${GITHUB_REF_NAME#v}"-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes blackbox-* SHA256SUMS
