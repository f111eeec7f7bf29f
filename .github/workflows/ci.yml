name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      tarball:
        description: The artifact that holds the tarball to test. Without it, one is packed.
        type: string
        required: true

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          node: ${{ matrix.node }}
      - name: Install actionlint
        run: |
          "$CONDA/bin/conda" create -qy -p "$RUNNER_TEMP/actionlint" --override-channels -c conda-forge actionlint
          echo "$RUNNER_TEMP/actionlint/bin" >> "$GITHUB_PATH"
      - if: inputs.tarball
        uses: actions/download-artifact@v5
        with:
          name: ${{ inputs.tarball }}
          path: ${{ runner.temp }}/package
      - if: inputs.tarball
        run: echo "STATECRAFT_TARBALL=$RUNNER_TEMP/package/statecraft-ui.tgz" >> "$GITHUB_ENV"
      - run: bash .ci/run

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm test

  release-smoke:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm run demo
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: example-report
          path: example/.statecraft/
          include-hidden-files: true
          overwrite: true
          retention-days: 3
