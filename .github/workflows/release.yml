name: Release

on:
  release:
    types: [published]

concurrency:
  group: release-${{ github.repository }}
  cancel-in-progress: false

permissions: {}

jobs:
  pack:
    if: ${{ !github.event.release.prerelease }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: node scripts/release.ts verify
      - run: npm ci --ignore-scripts
      - name: Name the repository, which provenance checks
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack && mv statecraft-ui-*.tgz statecraft-ui.tgz
      - uses: actions/upload-artifact@v7
        with:
          name: tarball
          path: statecraft-ui.tgz
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  gates:
    needs: pack
    permissions:
      contents: read
    uses: ./.github/workflows/ci.yml
    with:
      tarball: tarball

  publish:
    needs: [pack, gates]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: npm-publish
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - name: Check that the tag has not moved while the gates ran
        run: node scripts/release.ts verify
      - run: node scripts/release.ts publish statecraft-ui.tgz --provenance
