- id: docvitals
  name: docvitals
  description: Audit .planning directories, plan documents and Obsidian vaults
  entry: docvitals check --allow-empty
  language: rust
  # Deleting or renaming any file can break a document that did not change.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: docvitals-commit
  name: docvitals (what this commit breaks)
  description: Report only the faults in documents that the commit brings in
  # pre-commit sets unstaged changes aside, so the tracked files are the commit.
  entry: docvitals check --allow-empty --since HEAD --tracked-only
  language: rust
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
