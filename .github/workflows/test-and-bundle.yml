name: Test and bundle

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
        include:
          # A bundle needs the glibc that it was built with, so Linux builds in an older system.
          - { system: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { system: windows-latest }
          - { system: macos-latest }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      # The tests that need the reference data skip, since it is not in the repository.
      - run: python packaging/bootstrap.py test
      - run: python packaging/bootstrap.py bundle
      - name: Extract with the bundle
        run: dist/abbrev-curator/abbrev extract resources/examples.jsonl | grep -c long_form
      # An artifact loses file modes and links, which an archive keeps.
      - name: Pack the bundle
        run: tar -C dist -czf "abbrev-curator-$RUNNER_OS.tar.gz" .
      - uses: actions/upload-artifact@v7
        with:
          name: abbrev-curator-${{ runner.os }}
          path: abbrev-curator-*.tar.gz
