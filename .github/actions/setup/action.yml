name: Set up
description: Node, the dependencies, and Playwright's headless Chromium.

inputs:
  node:
    description: The Node version.
    default: "24"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: ${{ inputs.node }}
        package-manager-cache: false
    - run: npm ci --ignore-scripts
      shell: bash
    - run: npx playwright install --with-deps --only-shell chromium
      shell: bash
