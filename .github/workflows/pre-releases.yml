# Says whether the adapters still fit the SDKs' coming releases.
name: Pre-releases

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  conformance:
    name: ${{ matrix.sdk }} ${{ matrix.repository && 'main' || 'pre-release' }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { sdk: qiskit, package: qiskit }
          - { sdk: cirq, package: cirq-core, tests: tests/lifting/test_cirq.py }
          - { sdk: pyquil, package: pyquil, tests: tests/lifting/test_pyquil.py }
          - { sdk: pennylane, package: pennylane }
          # Not every one of its development builds is published.
          - { sdk: pennylane, repository: PennyLaneAI/pennylane }
    env:
      SDK: ${{ matrix.sdk }}
      PACKAGE: ${{ matrix.package }}
      TESTS: ${{ matrix.tests }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Find the newest version, pre-releases included
        if: matrix.package
        run: |
          pin=$(echo "$PACKAGE" | ./run uv pip compile - --quiet --no-deps --no-header --no-annotate --prerelease=allow)
          echo "RELEASE=${pin#*==}" >>"$GITHUB_ENV"
      - name: Check out the main branch
        if: matrix.repository
        uses: actions/checkout@v4
        with:
          repository: ${{ matrix.repository }}
          path: sdk
          persist-credentials: false
      - name: Run the conformance suite, the corpus and every route
        run: ./run python benchmarks/supported_releases.py "$SDK@${RELEASE:-./sdk}"
      - name: Test the lifter
        if: matrix.tests
        run: |
          ./run uv pip install --python .venv/bin/python "$PACKAGE==$RELEASE"
          ./run pytest "$TESTS"
