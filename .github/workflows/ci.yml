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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
        with:
          node: ${{ matrix.node }}
      - id: actionlint
        uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: actionlint
          create-args: --override-channels -c conda-forge actionlint
          init-shell: none
      - run: echo "$ACTIONLINT_ENV/bin" >> "$GITHUB_PATH"
        env:
          ACTIONLINT_ENV: ${{ steps.actionlint.outputs.environment-path }}
      - if: inputs.tarball
        uses: actions/download-artifact@v8
        with:
          name: ${{ inputs.tarball }}
          path: ${{ runner.temp }}/package
      - if: inputs.tarball
        run: echo "STATECRAFT_TARBALL=$RUNNER_TEMP/package/statecraft-ui.tgz" >> "$GITHUB_ENV"
      - run: bash .ci/run
      - run: npm run test:package

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm test

  long-suites:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        suite: [frameworks, stress, workflows]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm run test:${{ matrix.suite }}

  # The other jobs drive the runner's own Firefox. These are Playwright's builds.
  browsers:
    strategy:
      fail-fast: false
      matrix:
        browser: [firefox, webkit]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npx playwright install-deps ${{ matrix.browser }}
      - run: npm run build && node dist/src/bin.js install ${{ matrix.browser }}
      - run: npm test -- other-browser
        env:
          STATECRAFT_TEST_BROWSER: ${{ matrix.browser }}

  release-smoke:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npm run demo
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: example-report
          path: example/.statecraft/
          include-hidden-files: true
          overwrite: true
          retention-days: 3
