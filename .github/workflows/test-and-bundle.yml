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
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: abbrev-curator-${{ runner.os }}
          path: abbrev-curator-*.tar.gz
