name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian has Chromium as an ordinary package, and Ubuntu does not.
    container:
      image: python:3.11-bookworm
      options: --privileged  # or bubblewrap cannot make namespaces, and the isolation test fails
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          bash .ci/run

  # The reader's route: install the package, take a copy of the notebooks, and run a lecture and a lab.
  reader:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - shell: bash
        run: |
          python -m pip install . nbclient ipykernel
          cd "$RUNNER_TEMP"
          lecturekit notebooks mine
          jupyter-execute mine/notebooks/02_bayes_classifier/02_bayes_risk_and_doubt.ipynb
          jupyter-execute mine/notebooks/labs/02_penguin_species.ipynb
