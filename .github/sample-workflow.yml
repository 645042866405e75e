# Copy this to .github/workflows/ in a project that has docvitals as a submodule at .github/actions/docvitals.
name: Documents

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  docvitals:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write # for the upload only
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # `since`, staleness and coverage are read from the history
          submodules: true
          persist-credentials: false
      - id: docvitals
        uses: ./.github/actions/docvitals
        with:
          # A pull request answers only for what it breaks. A push has no base, so all findings are reported.
          since: ${{ github.base_ref && format('origin/{0}', github.base_ref) }}
          fail-on: ${{ github.base_ref && 'minor' }}
          sarif-file: docvitals.sarif
      - name: Upload to code scanning
        if: ${{ !cancelled() && contains(fromJSON('["0", "1"]'), steps.docvitals.outputs.exit-status) }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: docvitals.sarif
          category: docvitals
