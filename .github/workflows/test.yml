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
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v4
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          bash .ci/run
