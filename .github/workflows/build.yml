name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian 12's libraries, with conda-forge's Python, need no later glibc than Qt does.
    container: debian:12
    timeout-minutes: 90
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates fonts-dejavu-core git
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: build
          create-args: --channel conda-forge python=3.13
      - name: Test, lint and build
        run: .ci/run --glibc 2.34
      - name: Build the single file
        run: python3 packaging/bootstrap.py build --onefile
      - name: Install, run and remove the package
        run: |
          apt-get install -qq ./dist/*.deb
          xvfb-run --auto-servernum /usr/bin/activation-lab self-test --window
          apt-get purge -qq activation-lab
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            dist/*.tar.gz
            dist/*.deb
          if-no-files-found: error

  others:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, runner: windows-latest }
          - { name: macos-apple-silicon, runner: macos-latest }
          - { name: macos-intel, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - name: Test
        run: python packaging/bootstrap.py test
      - name: Build the app and its installer
        run: python packaging/bootstrap.py build --installer
      - name: Build the single file
        run: python packaging/bootstrap.py build --onefile
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            dist/*.zip
            dist/*-setup.exe
            dist/*.dmg
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Attach the downloads and their checksums to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum activation-lab-* >SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" activation-lab-* SHA256SUMS.txt --clobber
