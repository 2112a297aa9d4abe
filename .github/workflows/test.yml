# The tests that need a virtual sound device, browsers or model servers are run by .ci/run, on Debian.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
        include:
          - os: macos-15-intel
            python: "3.13"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      UV_PYTHON: ${{ matrix.python }}
      TEST: ${{ startsWith(matrix.os, 'windows') && 'scripts/test.cmd' || 'scripts/test' }}
      # CI makes a skip a failure, and Windows skips the tests of sh, fork and file modes.
      CI: ${{ !startsWith(matrix.os, 'windows') && 'true' || '' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Lint, check types and run the quick tests
        run: '"$TEST" --fast'
      - name: Speak a Duel, and hear it
        if: ${{ !cancelled() }}
        run: '"$TEST" tests/test_for_real.py::test_a_recording_is_replayed'
      # These choose their own Pythons, so once for each system is enough.
      - name: Install as a stranger does, and play a Duel
        if: ${{ !cancelled() && matrix.python == '3.14' }}
        run: '"$TEST" -m installing tests/test_fresh_installs.py'
