name: Statecraft
description: Screenshots every state of a web app, gates the merge, and says on the pull request what is new, known and fixed.

inputs:
  args:
    description: The arguments of `statecraft scan`. Quotes group words, and nothing is expanded.
    default: --fail-on-new
  working-directory:
    description: The folder to scan in, from the workspace.
    default: .
  name:
    description: Tells several scans of one workflow apart. Each name has its own comment, cache and artifact.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request, true or false.
    default: "true"
  token:
    description: The token that writes the comment. The scan does not get it.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: 0 if the gate passed, 1 if it failed, and more if the scan did not finish.
    value: ${{ steps.scan.outputs.exit-code || '2' }}
  report:
    description: The path of the single-file report. Empty if the scan did not finish.
    value: ${{ steps.scan.outputs.report }}
  report-url:
    description: The address of the uploaded report. Empty if there is none.
    value: ${{ steps.upload.outputs.artifact-url }}

# Only bad inputs and the scan can fail the action. Inputs reach scripts as variables, so no shell reads them as code.
runs:
  using: composite
  steps:
    - id: prepare
      name: Check the inputs
      run: npx --no -- statecraft github prepare --name="$NAME" --comment="$COMMENT"
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        STATECRAFT_ARGS: ${{ inputs.args }}
        NAME: ${{ inputs.name }}
        COMMENT: ${{ inputs.comment }}

    # If the download fails, the scan takes the runner's own Chrome.
    - name: Install the browser
      if: ${{ !env.STATECRAFT_BROWSER }}
      run: npx --no -- statecraft install
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      continue-on-error: true

    - name: Restore the cache
      if: ${{ steps.prepare.outputs.cache-paths }}
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.cache-paths }}
        key: ${{ steps.prepare.outputs.cache-key }}
        restore-keys: ${{ steps.prepare.outputs.cache-prefix }}
      continue-on-error: true

    - id: scan
      name: Scan
      run: npx --no -- statecraft github scan --name="$STATECRAFT_NAME"
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        STATECRAFT_ARGS: ${{ inputs.args }}
        STATECRAFT_NAME: ${{ inputs.name }}

    - id: upload
      name: Upload the report
      if: ${{ !cancelled() && steps.scan.outputs.report }}
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.scan.outputs.report }}
        archive: false
      continue-on-error: true

    - name: Write the summary, the annotations and the comment
      if: ${{ !cancelled() }}
      run: npx --no -- statecraft github --name="$NAME" --comment="$COMMENT" --exit-code="$EXIT_CODE" --report-url="$REPORT_URL"
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NAME: ${{ inputs.name }}
        COMMENT: ${{ inputs.comment }}
        EXIT_CODE: ${{ steps.scan.outputs.exit-code || '2' }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}
        GITHUB_TOKEN: ${{ inputs.token }}
      continue-on-error: true

    - name: Save the cache
      if: ${{ !cancelled() && steps.scan.outputs.report && steps.prepare.outputs.cache-paths }}
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.cache-paths }}
        key: ${{ steps.prepare.outputs.cache-key }}
      continue-on-error: true
