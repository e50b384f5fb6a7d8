name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs the glibc that it was made with, so it is made on an older system than the runner's.
          - { name: linux, runner: ubuntu-latest, container: "python:3.11-slim-bookworm" }
          - { name: windows, runner: windows-latest, container: "" }
          - { name: macos, runner: macos-latest, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - if: matrix.name == 'linux'
        name: Test, lint, build and self-test
        run: .ci/run
      - if: matrix.name != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.name != 'linux'
        name: Test
        run: python packaging/bootstrap.py test
      - if: matrix.name != 'linux'
        name: Build and self-test
        run: python packaging/bootstrap.py build
      - name: Build and self-test the single file
        run: python packaging/bootstrap.py build --onefile
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: archives
          merge-multiple: true
      - name: Attach the archives to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/* --clobber
