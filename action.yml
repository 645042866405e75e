name: docvitals
description: Audit .planning directories, plan documents and Obsidian vaults, and annotate what is wrong
branding:
  icon: activity
  color: green

inputs:
  paths:
    description: Folders or files to check, one a line
    default: .
  since:
    description: Report only what is new since the branch left this revision; the checkout needs the history that holds it
    default: ""
  fail-on:
    description: The least severity that fails the step, one of critical, major, minor and info; by default the config's, else major
    default: ""
  args:
    description: More flags for `docvitals check`, split at white space, such as `--strict --require-complete`
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF
    default: ""
  working-directory:
    description: Where the paths and the SARIF file's name start
    default: .

outputs:
  exit-status:
    description: 0 nothing at or above the gate, 1 findings at or above it, 2 could not check
    value: ${{ steps.check.outputs.exit-status }}

runs:
  using: composite
  steps:
    - name: Identify the source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src -type f -exec cksum {} + | LC_ALL=C sort | git hash-object --stdin)
        echo "key=docvitals-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$hash" >> "$GITHUB_OUTPUT"
        echo "root=$RUNNER_TEMP/docvitals-$hash" >> "$GITHUB_OUTPUT"

    - name: Restore the program
      id: restore
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.root }}

    - name: Build the program
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        INSTALL_ROOT: ${{ steps.source.outputs.root }}
      run: |
        # From here, the audited project's toolchain file and Cargo settings do not apply.
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path . --root "$INSTALL_ROOT"

    # Saved now, because findings fail the job and a failed job saves nothing at its end.
    - name: Save the program
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.root }}

    - name: Check the documents
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INSTALL_ROOT: ${{ steps.source.outputs.root }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -d '' -a arguments <<< "$INPUT_ARGS" || true
        if [[ -n $INPUT_SINCE ]]; then arguments+=("--since=$INPUT_SINCE"); fi
        if [[ -n $INPUT_FAIL_ON ]]; then arguments+=("--fail-on=$INPUT_FAIL_ON"); fi
        arguments+=(--)
        while read -r path; do
          if [[ -n $path ]]; then arguments+=("$path"); fi
        done <<< "$INPUT_PATHS"

        status=0
        errors=$(mktemp "$RUNNER_TEMP/docvitals-stderr.XXXXXX")
        "$INSTALL_ROOT/bin/docvitals" check --format github "${arguments[@]}" 2> "$errors" || status=$?
        # The runner obeys commands on stderr too, and an error may quote the audited files.
        sed 's/##\[/## [/g; s/^/docvitals: /' "$errors"
        echo "exit-status=$status" >> "$GITHUB_OUTPUT"

        if [[ -n $INPUT_SARIF_FILE ]]; then
          mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
          # Its status and its errors are those of the run above.
          "$INSTALL_ROOT/bin/docvitals" check --format sarif "${arguments[@]}" > "$INPUT_SARIF_FILE" 2> "$errors" ||
            [[ $? == "$status" ]]
        fi
        exit "$status"
